import { CR, hexPair, LF, lanesEqual, PERCENT } from '../../ascii.ts'
import { KEEP_ESCAPES, LINES } from '../../flags.ts'
import type { Memory } from '../../memory.ts'
import type { Rule } from '../../rule.ts'

/** Escapes bytes. One table entry and one store serve any byte. */
export function encodeBytes(
  { bytes, view }: Memory,
  from: number,
  to: number,
  target: number,
  rule: Rule,
): number {
  const { expansions, flags } = rule
  const contextual = flags & (LINES | KEEP_ESCAPES)
  const special = flags & KEEP_ESCAPES ? PERCENT : CR
  let out = target
  while (from < to) {
    const word = view.getInt32(from, true)
    if (from + 4 <= to && !(contextual && lanesEqual(word, CR) | lanesEqual(word, special))) {
      const a = expansions[word & 0xff]
      const b = expansions[(word >> 8) & 0xff]
      const c = expansions[(word >> 16) & 0xff]
      const d = expansions[word >>> 24]
      view.setInt32(out, a, true)
      out = (out + (a >> 24)) | 0
      view.setInt32(out, b, true)
      out = (out + (b >> 24)) | 0
      view.setInt32(out, c, true)
      out = (out + (c >> 24)) | 0
      view.setInt32(out, d, true)
      out = (out + (d >> 24)) | 0
      from = (from + 4) | 0
      continue
    }

    const byte = bytes[from++]
    const mayBeKept = byte === PERCENT && flags & KEEP_ESCAPES && from + 1 < to
    if (byte === CR && flags & LINES && from < to && bytes[from] === LF) {
      bytes[out++] = CR
    } else if (mayBeKept && hexPair(bytes[from], bytes[from + 1]) >= 0) {
      bytes[out++] = PERCENT
      bytes[out++] = bytes[from++]
      bytes[out++] = bytes[from++]
    } else {
      view.setInt32(out, expansions[byte], true)
      out += expansions[byte] >> 24
    }
  }
  return out - target
}
