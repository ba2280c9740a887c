// Rows of CSV and TSV. CHOICE has an i32 for each column, which is not 0 if it is chosen.
import { DECLINED } from '../layout'
import { PADDED, QUOTING } from './flags'
import { CHOICE } from './layout'
import { lowestBit, marksAt, WORD } from './marks'
import { byteAt, CR, LF, QUOTE, SPACE, TAB } from './search'
import { addSpan, BARE, choiceAt, ESCAPED, Job, LITERAL, QUOTED, Record } from './state'

@inline function addCell(start: i32, end: i32, kind: i32): void {
  if (Job.traits & PADDED) while (start < end && byteAt(start) == SPACE) start++
  addSpan(start + i32(kind >= QUOTED), end - i32(kind >= QUOTED), kind)
}

/**
 * Walks the marks, which are the separators, quotes and line ends. Returns the row's end.
 * It declines a quote anywhere but around a whole cell, doubled within such a cell, or amid a bare one.
 */
export function scanRow(from: i32): i32 {
  if (byteAt(from) == LF || byteAt(from) == CR) {
    Record.isBlank = true
    return from + 1
  }
  const separator = Job.separator
  const unquoted = Job.traits & QUOTING ? BARE : LITERAL
  const columns = Job.choices
  let start = from
  let column = 0
  let kind = unquoted
  let inQuotes = false
  let closed = 0
  for (let word = from; ; word += WORD) {
    for (let marks = marksAt(word); marks; marks &= marks - 1) {
      const at = word + lowestBit(marks)
      const byte = byteAt(at)
      if (byte == separator && kind == unquoted) {
        if (column < columns && load<i32>(CHOICE + column * 4)) addCell(start, at, kind)
        column++
        start = at + 1
      } else if (byte == QUOTE) {
        if (inQuotes) closed = at
        else if (at == start) kind = QUOTED
        else if (kind != BARE && at == closed + 1) kind = ESCAPED
        else if (kind != BARE || byteAt(start) == SPACE) return DECLINED
        inQuotes = !inQuotes && kind != BARE
      } else if (inQuotes) {
        if (at >= Job.end || (separator == TAB && byte != TAB)) return DECLINED
      } else {
        if (kind >= QUOTED && at != closed + 1) return DECLINED
        if (choiceAt(column++)) addCell(start, at, kind)
        if (byte != separator) return at + 1
        start = at + 1
        kind = unquoted
      }
    }
  }
  return unreachable()
}
