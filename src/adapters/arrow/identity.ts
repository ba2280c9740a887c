// Arrow's writer knows a dictionary by its id and by the objects that hold it, never by its contents.
import { copyOf, toVector } from './chunks.ts'
import type { Chunk, DictionaryType, Vector } from './shapes.ts'

/** Far above the ids that Arrow assigns in sequence, and within the 32 bits that its older releases write. */
const FIRST_ID = 2 ** 30

/**
 * The same type with another id, so that the result can share a table with its source. The id is a hash of the source's
 * id and the conversion. If each call made a new id, a writer would silently stop at the second batch.
 */
export function convertedType(type: DictionaryType, name: string): DictionaryType {
  let hash = 0x811c9dc5
  for (const character of `${type.id} ${name}`) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193)
  const Dictionary = type.constructor as new (...args: unknown[]) => DictionaryType
  return new Dictionary(type.dictionary, type.indices, FIRST_ID + (hash >>> 2), type.isOrdered)
}

/** Makes `set` throw on a chunk of a dictionary that several results share. */
export function readOnly(chunk: Chunk): Chunk {
  return beforeSet(chunk, () => {
    throw new TypeError(
      'Other results share this dictionary; call set on the converted vector, before slicing it',
    )
  })
}

/** `set` writes into the dictionary, so the chunks of one result first get a copy of their own. */
export function copyOnWrite(like: Vector, chunks: Chunk[]): Chunk[] {
  let isShared = true
  function detach(): void {
    if (!isShared) return
    isShared = false
    const copies = new Map<Vector, Vector>()
    for (const chunk of chunks) {
      const shared = chunk.dictionary as Vector
      chunk.dictionary = copies.get(shared) ?? toVector(like, shared.data.map(copyOf))
      copies.set(shared, chunk.dictionary)
    }
  }
  return chunks.map((chunk) => beforeSet(chunk, detach))
}

function beforeSet(chunk: Chunk, action: () => void): Chunk {
  const { setValid } = chunk
  return Object.defineProperty(chunk, 'setValid', {
    value(row: number, isValid: boolean) {
      action()
      return setValid.call(chunk, row, isValid)
    },
  })
}
