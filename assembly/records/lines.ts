// Lines, and the fields of a log's lines. CHOICE has the bits of `request`, `referer` and `agent`, then of each column.
import { DECLINED } from '../layout'
import { DIRECTED } from './flags'
import { nextMark } from './marks'
import { BACKSLASH, byteAt, CR, findBefore, LF, QUOTE, SPACE, TAB } from './search'
import { addSpan, BARE, choiceAt, Job, LITERAL, QUOTED, Record, startRecord } from './state'

const ALIASES = 3
const OPEN_BRACKET = 0x5b

@inline function withoutCr(from: i32, end: i32): i32 {
  return byteAt(end) == LF && end > from && byteAt(end - 1) == CR ? end - 1 : end
}

/** The whole line is the value. Only its end is marked. */
export function scanLine(from: i32): i32 {
  const end = nextMark(from)
  addSpan(from, withoutCr(from, end), LITERAL)
  return end + 1
}

/** The next `a`, `b`, tab or LF. Spaces are marked only if a field is chosen by its column. */
@inline function nextOf(at: i32, a: i32, b: i32): i32 {
  at = nextMark(at)
  for (let byte = byteAt(at); byte != a && byte != b && byte > LF; byte = byteAt(at)) at = nextMark(at + 1)
  return at
}

@inline function endsLine(at: i32): bool {
  return byteAt(at) <= CR && (byteAt(at) == LF || byteAt(at) == TAB || load<u16>(at) == 0x0a0d)
}

/** Declines comments and directives, which may follow a byte order mark, and any quote or bracket that does not enclose a whole field. */
export function scanLog(from: i32): i32 {
  if (byteAt(from) == 0x23 || byteAt(from) == 0xef) return DECLINED
  Record.isBlank = byteAt(from) != TAB && endsLine(from)
  const aliases = choiceAt(2) ? 3 : choiceAt(1) ? 2 : choiceAt(0) ? 1 : 0
  let at = from
  let found = 0
  let quotedFields = 0
  let hasTime = false
  for (let column = ALIASES; column < Job.choices || quotedFields < aliases; column++) {
    if (column < Job.choices) {
      while (byteAt(at) == SPACE) at++
    } else {
      // Past the chosen columns, only the fields in quotes and brackets count.
      at = nextOf(at, QUOTE, OPEN_BRACKET)
      while (byteAt(at) > LF && at > from && byteAt(at - 1) != SPACE) at = nextOf(at + 1, QUOTE, OPEN_BRACKET)
    }
    if (endsLine(at)) break
    const first = byteAt(at)
    let bits = choiceAt(column)
    if (first != QUOTE && first != OPEN_BRACKET) {
      const end = withoutCr(at, nextOf(at, SPACE, SPACE))
      if (bits) addSpan(at, end, BARE)
      at = end
    } else {
      const closer = first == QUOTE ? QUOTE : 0x5d
      let close = nextOf(at + 1, closer, first == QUOTE ? BACKSLASH : closer)
      while (byteAt(close) == BACKSLASH && byteAt(close + 1) > CR) close = nextOf(close + 2, QUOTE, BACKSLASH)
      if (Job.traits & DIRECTED || byteAt(close) != closer || (byteAt(close + 1) != SPACE && !endsLine(close + 1))) return DECLINED
      if (first == QUOTE ? !hasTime && (aliases > 1 || close == at + 1) : bits != 0) return DECLINED
      if (first == QUOTE && quotedFields < ALIASES) bits |= choiceAt(quotedFields++)
      if (bits) addSpan(at + 1, close, QUOTED)
      hasTime = hasTime || first == OPEN_BRACKET
      at = close + 1
    }
    found |= bits
  }

  const end = Job.choices > ALIASES ? findBefore(at, Job.end, LF, TAB) : nextOf(at, LF, LF)
  if (byteAt(end) == TAB) return aliases ? DECLINED : splitAtTabs(from)
  Record.found |= found
  return end + 1
}

/** Starts the line anew. */
function splitAtTabs(at: i32): i32 {
  startRecord()
  for (let column = ALIASES; ; column++) {
    const end = nextOf(at, LF, LF)
    Record.found |= choiceAt(column)
    if (choiceAt(column)) addSpan(at, withoutCr(at, end), LITERAL)
    at = end + 1
    if (byteAt(end) == LF) break
  }
  return at
}
