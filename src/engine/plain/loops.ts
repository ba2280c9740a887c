// The TypeScript engine's twins of the vector loops that encode and decode.
import { RULE_EXPANSIONS, UNSOUND } from '../../../assembly/portable/bytes/layout.ts'
import { CR, HEX_VALUES, hexPair, LF, lanesEqual, PERCENT } from '../ascii.ts'
import { DISPLAY, GUARD, KEEP_ESCAPES, KEEP_SET, LINES, LITERAL, PLUS, STRICT, UTF8 } from '../flags.ts'
import { current } from './memory.ts'
import { firstLane, plusToSpace } from './search.ts'

/** Each byte is encoded by one table look-up and one store, whether or not it is escaped. */
export function encodeBytes(from: number, to: number, out: number, rule: number, flags: number): number {
  const { bytes, view, words } = current
  const table = (rule + RULE_EXPANSIONS) >> 2
  const contextual = flags & (LINES | KEEP_ESCAPES)
  const dependent = flags & KEEP_ESCAPES ? PERCENT : CR
  while (from < to) {
    const word = view.getInt32(from, true)
    if (from + 4 <= to && !(contextual && lanesEqual(word, CR) | lanesEqual(word, dependent))) {
      const a = words[table + (word & 0xff)]
      const b = words[table + ((word >> 8) & 0xff)]
      const c = words[table + ((word >> 16) & 0xff)]
      const d = words[table + (word >>> 24)]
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
    const endsLine = byte === CR && from < to && bytes[from] === LF
    const mayBeEscape = byte === PERCENT && from + 1 < to
    if (flags & LINES && endsLine) {
      bytes[out++] = CR
    } else if (flags & KEEP_ESCAPES && mayBeEscape && hexPair(bytes[from], bytes[from + 1]) >= 0) {
      bytes[out++] = PERCENT
      bytes[out++] = bytes[from++]
      bytes[out++] = bytes[from++]
    } else {
      view.setInt32(out, words[table + byte], true)
      out += words[table + byte] >> 24
    }
  }
  return out
}

/** It takes only rules that decode every escape and check nothing, since for others the scalar kernel is as quick. */
export function decodeSound(from: number, to: number, out: number, _rule: number, flags: number): number {
  if (flags & (KEEP_SET | GUARD | UTF8 | DISPLAY | LITERAL)) return UNSOUND
  const { bytes, view } = current
  const hex = HEX_VALUES
  while (from < to) {
    const word = view.getInt32(from, true)
    if ((word & 0xff) === PERCENT) {
      const value = from + 2 < to ? (hex[(word >> 8) & 0xff] << 4) | hex[(word >> 16) & 0xff] : -1
      if (value < 0 && flags & STRICT) return UNSOUND
      bytes[out] = value < 0 ? PERCENT : value
      out = (out + 1) | 0
      from = (from + (value < 0 ? 1 : 3)) | 0
      continue
    }
    // Four bytes are copied at once, but only those before the first `%` are kept.
    view.setInt32(out, flags & PLUS ? plusToSpace(word) : word, true)
    const percents = lanesEqual(word, PERCENT)
    const plain = percents === 0 ? 4 : firstLane(percents)
    from = (from + plain) | 0
    out = (out + plain) | 0
  }
  return out - (from - to)
}
