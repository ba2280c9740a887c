import { KEEP_ESCAPES, LINES } from '../../../assembly/layout.ts'
import { CR, hexPair, LF, PERCENT } from '../ascii.ts'
import type { Memory } from '../memory.ts'
import type { Rule } from '../rule.ts'

/** Escapes bytes, and returns the end of the output. One table entry and one store serve any byte. */
export function encodeBytes(
  { bytes, view }: Memory,
  from: number,
  to: number,
  out: number,
  rule: Rule,
): number {
  const { expansions, flags } = rule
  if (!(flags & (LINES | KEEP_ESCAPES))) {
    for (; from < to; from++) {
      const expansion = expansions[bytes[from]]
      view.setInt32(out, expansion, true)
      out = (out + (expansion >> 24)) | 0
    }
    return out
  }

  while (from < to) {
    const byte = bytes[from++]
    if (byte === CR && flags & LINES && from < to && bytes[from] === LF) {
      bytes[out++] = CR
    } else if (
      byte === PERCENT &&
      flags & KEEP_ESCAPES &&
      from + 1 < to &&
      hexPair(bytes[from], bytes[from + 1]) >= 0
    ) {
      bytes[out++] = PERCENT
      bytes[out++] = bytes[from++]
      bytes[out++] = bytes[from++]
    } else {
      view.setInt32(out, expansions[byte], true)
      out += expansions[byte] >> 24
    }
  }
  return out
}
