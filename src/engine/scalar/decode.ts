import { LINES, PLUS, STRICT } from '../../../assembly/layout.ts'
import { CR, hexPair, LF, PERCENT, PLUS_SIGN, SPACE } from '../ascii.ts'
import type { Memory } from '../memory.ts'
import type { Rule } from '../rule.ts'

/** Unescapes bytes without regard to UTF-8, and returns the end of the output or a fault. */
export function decodeBytes({ bytes }: Memory, start: number, to: number, out: number, rule: Rule): number {
  const { members, flags } = rule
  const plus = flags & PLUS ? SPACE : PLUS_SIGN
  for (let from = start; from < to; ) {
    const byte = bytes[from]
    if (byte !== PERCENT) {
      bytes[out++] = byte === PLUS_SIGN ? plus : byte
      from++
      continue
    }
    const value = from + 2 < to ? hexPair(bytes[from + 1], bytes[from + 2]) : -1
    if (value < 0 || members[value]) {
      if (value < 0 && flags & STRICT) return ~(from - start)
      bytes[out++] = PERCENT
      from++
    } else {
      if (flags & LINES && (value === LF || value === CR)) return ~(from - start)
      bytes[out++] = value
      from += 3
    }
  }
  return out
}
