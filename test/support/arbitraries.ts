import fc from 'fast-check'

const joined = (piece) => fc.array(piece, { maxLength: 60, size: 'max' }).map((pieces) => pieces.join(''))

const character = fc.oneof(
  fc.constantFrom(...'aF09 +/&=%\n\r~*éÿя中\u202e\ufeff😀'),
  fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
)
const escaped = character.map(encodeURIComponent)
const damage = fc.constantFrom(
  '%',
  '%4',
  '%zz',
  '%C3',
  '%A9',
  '%E2%82',
  '%F0%9F%98',
  '%ED%A0%80',
  '%C0%AF',
  '%ff',
)
const loneSurrogate = fc.constantFrom('\ud83d', '\ude00')
const mostly = (usual, rare) => fc.oneof({ arbitrary: usual, weight: 15 }, { arbitrary: rare, weight: 1 })

export const wellFormedText = joined(character)
export const anyText = joined(mostly(character, loneSurrogate))
export const encodedText = joined(mostly(fc.oneof(character, escaped, escaped), damage))
export const anyEncodedText = joined(
  mostly(fc.oneof(character, escaped, escaped), fc.oneof(damage, loneSurrogate)),
)
export const chunkSizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 })
