// Lines, and the fields of a log's lines. CHOICE has the bits of `request`, `referer` and `agent`, then of each column.
import { DECLINED } from '../layout'
import { DIRECTED } from './flags'
import { BACKSLASH, byteAt, CR, find, findBefore, LF, QUOTE, SPACE, TAB } from './search'
import { addSpan, BARE, choiceAt, Job, LITERAL, QUOTED, Record } from './state'

const ALIASES = 3

@inline function withoutCr(from: i32, lf: i32): i32 {
  return lf > from && byteAt(lf - 1) == CR ? lf - 1 : lf
}

/** The whole line is the value. */
export function scanLine(from: i32): i32 {
  const separator = Job.separator
  const end = findBefore(from, Job.end, separator, separator)
  addSpan(from, separator == LF ? withoutCr(from, end) : end, LITERAL)
  return end + 1
}

/** Declines comments and directives, and any quote or bracket that does not enclose a whole field. */
export function scanLog(from: i32): i32 {
  if (byteAt(from) == 0x23) return DECLINED
  let lf = find(from, LF, TAB, TAB)
  const hasTabs = byteAt(lf) == TAB
  if (hasTabs) lf = find(lf, LF, LF, LF)
  const to = withoutCr(from, lf)
  Record.isBlank = to == from
  return (hasTabs ? splitAtTabs(from, to) : splitAtSpaces(from, to)) ? lf + 1 : DECLINED
}

@inline function choose(bits: i32, from: i32, to: i32, kind: i32): void {
  Record.found |= bits
  if (bits) addSpan(from, to, kind)
}

function splitAtTabs(at: i32, to: i32): bool {
  if (choiceAt(0) | choiceAt(1) | choiceAt(2)) return false
  for (let column = ALIASES; column < Job.choices && at <= to; column++) {
    const end = findBefore(at, to, TAB, TAB)
    choose(choiceAt(column), at, end, LITERAL)
    at = end + 1
  }
  return true
}

function splitAtSpaces(at: i32, to: i32): bool {
  const aliases = choiceAt(2) ? 3 : choiceAt(1) ? 2 : choiceAt(0) ? 1 : 0
  let quotedFields = 0
  let hasTime = false
  for (let column = ALIASES; column < Job.choices || quotedFields < aliases; column++) {
    while (byteAt(at) == SPACE) at++
    if (at >= to) break
    const first = byteAt(at)
    if (first != QUOTE && first != 0x5b) {
      const end = findBefore(at, to, SPACE, SPACE)
      choose(choiceAt(column), at, end, BARE)
      at = end
      continue
    }

    if (Job.traits & DIRECTED) return false
    let close = findBefore(at + 1, to, first == QUOTE ? QUOTE : 0x5d, first == QUOTE ? BACKSLASH : 0x5d)
    while (close < to && byteAt(close) == BACKSLASH) close = findBefore(close + 2, to, QUOTE, BACKSLASH)
    if (close == to || (close + 1 < to && byteAt(close + 1) != SPACE)) return false
    if (first == QUOTE) {
      if (aliases > 1 && !hasTime) return false
      choose(choiceAt(column) | (quotedFields < ALIASES ? choiceAt(quotedFields) : 0), at + 1, close, QUOTED)
      quotedFields++
    } else {
      if (choiceAt(column)) return false
      hasTime = true
    }
    at = close + 1
  }
  return true
}
