// Rows of CSV and TSV. CHOICE has an i32 for each column, which is not 0 if it is chosen.
import { DECLINED } from '../layout'
import { splat } from '../vector'
import { PADDED, QUOTING } from './flags'
import { byteAt, CR, LF, QUOTE, SPACE, TAB } from './search'
import { addSpan, BARE, choiceAt, ESCAPED, Job, LITERAL, QUOTED, Record } from './state'

@inline function marksIn(bytes: v128, separator: v128, quote: v128): i32 {
  const lineEnds = v128.or(i8x16.eq(bytes, splat(LF)), i8x16.eq(bytes, splat(CR)))
  return i8x16.bitmask(v128.or(lineEnds, v128.or(i8x16.eq(bytes, separator), i8x16.eq(bytes, quote))))
}

/**
 * Marks the separators, quotes and line ends of 32 bytes at once, and walks the marks. Returns the row's end.
 * It declines a quote anywhere but around a whole cell, doubled within such a cell, or amid a bare one.
 */
export function scanRow(from: i32): i32 {
  if (byteAt(from) == LF || byteAt(from) == CR) {
    Record.isBlank = true
    return from + 1
  }
  const separator = Job.separator
  const separators = splat(separator < 0 ? LF : separator)
  const quotes = splat(Job.traits & QUOTING ? QUOTE : LF)
  const unquoted = Job.traits & QUOTING ? BARE : LITERAL
  let start = from
  let column = 0
  let kind = unquoted
  let inQuotes = false
  let closed = 0
  for (let block = from; ; block += 32) {
    let marks = marksIn(v128.load(block), separators, quotes) | (marksIn(v128.load(block, 16), separators, quotes) << 16)
    for (; marks; marks &= marks - 1) {
      const at = block + ctz(marks)
      const byte = byteAt(at)
      if (byte == QUOTE) {
        if (inQuotes) closed = at
        else if (at == start) kind = QUOTED
        else if (kind != BARE && at == closed + 1) kind = ESCAPED
        else if (kind != BARE || byteAt(start) == SPACE) return DECLINED
        inQuotes = !inQuotes && kind != BARE
      } else if (inQuotes) {
        if (at >= Job.end || (separator == TAB && byte != TAB)) return DECLINED
      } else {
        if (kind >= QUOTED && at != closed + 1) return DECLINED
        if (choiceAt(column++)) {
          if (Job.traits & PADDED) while (start < at && byteAt(start) == SPACE) start++
          if (kind >= QUOTED) addSpan(start + 1, closed, kind)
          else addSpan(start, at, kind)
        }
        if (byte != separator) return at + 1
        start = at + 1
        kind = unquoted
      }
    }
  }
  return unreachable()
}
