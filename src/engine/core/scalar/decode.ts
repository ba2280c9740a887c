import { HEX_VALUES, lanesEqual, PERCENT, PLUS_SIGN, SPACE } from '../../ascii.ts'
import { Fault } from '../../fault.ts'
import { PLUS } from '../../flags.ts'
import type { Memory } from '../../memory.ts'
import { GUARDED, MEMBER, type Rule } from '../../rule.ts'

/** Unescapes bytes without regard to UTF-8. */
export function decodeBytes(
  { bytes, view }: Memory,
  start: number,
  to: number,
  target: number,
  rule: Rule,
): number | Fault {
  const { members, flags } = rule
  const hex = HEX_VALUES
  let from = start
  let out = target
  while (from < to) {
    // Four bytes are copied at once, and count up to the first `%` among them.
    let word = view.getInt32(from, true)
    if ((word & 0xff) !== PERCENT) {
      if (flags & PLUS) word ^= Math.imul(lanesEqual(word, PLUS_SIGN) >>> 7, PLUS_SIGN ^ SPACE)
      view.setInt32(out, word, true)
      const percents = lanesEqual(word, PERCENT)
      const plain = percents === 0 ? 4 : 3 - (Math.clz32(percents & -percents) >> 3)
      from = (from + plain) | 0
      out = (out + plain) | 0
      continue
    }
    const value = from + 2 < to ? (hex[(word >> 8) & 0xff] << 4) | hex[(word >> 16) & 0xff] : -1
    if (value < 0 || members[value] === MEMBER) {
      if (value < 0 && rule.refusesStrays) return new Fault(from - start)
      bytes[out++] = PERCENT
      from++
    } else {
      if (members[value] === GUARDED) return new Fault(from - start)
      bytes[out] = value
      out = (out + 1) | 0
      from = (from + 3) | 0
    }
  }
  return out - target - (from - to)
}
