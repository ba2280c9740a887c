// The TypeScript engine's twins of the vector loops over sound text.
import { RULE_EXPANSIONS, UNSOUND } from '../../../assembly/portable/layout.ts'
import { CR, HEX_VALUES, hexPair, LF, lanesEqual, PERCENT } from '../ascii.ts'
import { DISPLAY, GUARD, KEEP_ESCAPES, KEEP_SET, LINES, LITERAL, PLUS, UTF8 } from '../flags.ts'
import { bytes, view } from './memory.ts'
import { firstLane, plusToSpace } from './search.ts'

/** One table entry and one store serve any byte. */
export function encodeBytes(from: number, to: number, out: number, rule: number, flags: number): number {
  const expansions = rule + RULE_EXPANSIONS
  const contextual = flags & (LINES | KEEP_ESCAPES)
  const dependent = flags & KEEP_ESCAPES ? PERCENT : CR
  while (from < to) {
    const word = view.getInt32(from, true)
    if (from + 4 <= to && !(contextual && lanesEqual(word, CR) | lanesEqual(word, dependent))) {
      out = expand(expansions, word & 0xff, out)
      out = expand(expansions, (word >> 8) & 0xff, out)
      out = expand(expansions, (word >> 16) & 0xff, out)
      out = expand(expansions, word >>> 24, out)
      from = (from + 4) | 0
      continue
    }

    const byte = bytes[from++]
    const endsLine = byte === CR && from < to && bytes[from] === LF
    const mayBeEscape = byte === PERCENT && from + 1 < to
    if (flags & LINES && endsLine) {
      bytes[out++] = CR
    } else if (flags & KEEP_ESCAPES && mayBeEscape && hexPair(bytes[from], bytes[from + 1]) >= 0) {
      bytes[out++] = PERCENT
      bytes[out++] = bytes[from++]
      bytes[out++] = bytes[from++]
    } else {
      out = expand(expansions, byte, out)
    }
  }
  return out
}

function expand(expansions: number, byte: number, out: number): number {
  const expansion = view.getInt32((expansions + (byte << 2)) | 0, true)
  view.setInt32(out, expansion, true)
  return (out + (expansion >> 24)) | 0
}

/** It takes only rules that decode every escape and check nothing, since for others the scalar kernel is as quick. */
export function decodeSound(from: number, to: number, out: number, _rule: number, flags: number): number {
  if (flags & (KEEP_SET | GUARD | UTF8 | DISPLAY | LITERAL)) return UNSOUND
  const hex = HEX_VALUES
  while (from < to) {
    const word = view.getInt32(from, true)
    if ((word & 0xff) === PERCENT) {
      const value = from + 2 < to ? (hex[(word >> 8) & 0xff] << 4) | hex[(word >> 16) & 0xff] : -1
      if (value < 0) return UNSOUND
      bytes[out] = value
      out = (out + 1) | 0
      from = (from + 3) | 0
      continue
    }
    // Four bytes are copied at once, and count up to the first `%` among them.
    view.setInt32(out, flags & PLUS ? plusToSpace(word) : word, true)
    const percents = lanesEqual(word, PERCENT)
    const plain = percents === 0 ? 4 : firstLane(percents)
    from = (from + plain) | 0
    out = (out + plain) | 0
  }
  return out - (from - to)
}
