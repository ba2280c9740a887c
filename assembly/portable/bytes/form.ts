import { codeAt, putCode, setWord } from '../../twins/primitives'
import { AMPERSAND, EQUALS } from './ascii'
import { FROM_UNITS, TO_UNITS } from './flags'
import { FIELD_SLOTS, FIELDS, NO_MORE_FIELDS } from './layout'
import { decodeScalar } from './scalar'

/**
 * Decodes a form that ends in `&`, delimiters included, and lists its pieces (the text between two `&`) in FIELDS.
 * Returns the end of the output, or `~address` of a fault.
 */
export function splitForm(from: i32, to: i32, start: i32, rule: i32, flags: i32): i32 {
  const width = flags & FROM_UNITS ? 2 : 1
  const outWidth = flags & TO_UNITS ? 2 : 1
  let out = start
  let piece = 0
  let nameEnd = -1
  for (let at = from; at < to; at += width) {
    const code = codeAt(at, width)
    const endsName = code === EQUALS && nameEnd < 0
    if (code !== AMPERSAND && !endsName) continue
    out = decodeScalar(from, at, out, rule, flags)
    if (out < 0) return out
    const length = (out - start) >> (outWidth - 1)
    if (nameEnd < 0) nameEnd = length
    if (code === AMPERSAND) {
      setWord(FIELDS + piece * 8, nameEnd)
      setWord(FIELDS + piece * 8 + 4, length)
      setWord(FIELD_SLOTS + piece++ * 4, -1)
      nameEnd = -1
    }
    out = putCode(out, code, outWidth)
    from = at + width
  }
  setWord(FIELDS + piece * 8, NO_MORE_FIELDS)
  return out
}
