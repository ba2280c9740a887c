// Server logs: https://www.w3.org/TR/WD-logfile.html and https://httpd.apache.org/docs/2.4/logs.html#combined
import { readDirective } from '../../twins/host'
import { byteAt, find, findEither, setWord, wordAt } from '../../twins/primitives'
import { CLOSE_BRACKET, DASH, HASH, LF, OPEN_BRACKET, QUOTE, SPACE, TAB } from '../ascii'
import { isDigit } from '../characters'
import {
  FAILED,
  FAULT_NOT_COMBINED,
  LOG_AGENT,
  LOG_REFERER,
  LOG_REQUEST,
  LOG_STATUS,
  LOG_TIME,
  UNFINISHED,
} from '../records/codes'
import { addColumn, startOf } from '../records/fields'
import { fail } from '../records/job'
import { BARE, BLANK_RECORD, BRACKETED, LOG_QUOTED, NULL_MARK, UNQUOTABLE } from '../records/kinds'
import {
  CHOICE,
  FIELD_SIZE,
  FOUND_FIELDS,
  FOUND_FIELDS_END,
  JOB_NAME_COUNT,
  NAMED_CHOICE,
  RECORD_KIND,
} from '../records/layout'
import {
  closingBracket,
  closingQuote,
  findQuotedRequest,
  isGap,
  nextQuoted,
  quotedEnd,
  startsWord,
} from '../request'
import { withoutCr } from './lines'

const BYTE_ORDER_MARK = 0xbfbbef

export function scanLogLine(from: i32, end: i32, ended: boolean): i32 {
  const lf = find(from, end, LF)
  if (lf === end && !ended) return UNFINISHED
  const to = lf < end ? withoutCr(from, lf) : end
  const next = lf < end ? lf + 1 : end
  // `cat` leaves the byte order mark of each file in place.
  const first = (wordAt(from) & 0xffffff) === BYTE_ORDER_MARK ? from + 3 : from
  if (from === to || byteAt(first) === HASH) {
    setWord(RECORD_KIND, BLANK_RECORD)
    const mayBeDirective = from < to && (byteAt(first + 1) | 0x20) === 0x66
    return mayBeDirective && readDirective(first, to) === FAILED ? FAILED : next
  }
  if (wordAt(CHOICE) >= 0) findColumns(from, to)
  if (wordAt(NAMED_CHOICE) >= 0 && findNamed(from, to) === FAILED) return FAILED
  if (wordAt(FOUND_FIELDS_END) > FOUND_FIELDS + FIELD_SIZE) sortFields()
  return next
}

// @inline
function add(choice: i32, start: i32, end: i32, quoting: i32): i32 {
  const isDash = end - start === 1 && byteAt(start) === DASH
  return addColumn(choice, start, end, isDash ? NULL_MARK : quoting)
}

/** Puts the fields in the order of the line. They are few, and nearly in order already. */
function sortFields(): void {
  for (let last = FOUND_FIELDS + FIELD_SIZE; last < wordAt(FOUND_FIELDS_END); last += FIELD_SIZE) {
    for (
      let field = last;
      field > FOUND_FIELDS && startOf(field) < startOf(field - FIELD_SIZE);
      field -= FIELD_SIZE
    ) {
      for (let at = field; at < field + FIELD_SIZE; at += 4) {
        const word = wordAt(at)
        setWord(at, wordAt(at - FIELD_SIZE))
        setWord(at - FIELD_SIZE, word)
      }
    }
  }
}

function findColumns(from: i32, to: i32): void {
  if (isTabbed(from, to)) splitAtTabs(from, to)
  else splitAtGaps(from, to, hasWordForEachName(from, to))
}

/** Whether a line's first tab stands outside quotes. */
function isTabbed(from: i32, to: i32): boolean {
  const tab = find(from, to, TAB)
  if (tab === to) return false
  if (find(from, tab, QUOTE) === tab) return true
  let open = nextQuoted(from, from, to)
  while (quotedEnd < tab) open = nextQuoted(from, quotedEnd + 1, to)
  return open > tab
}

function splitAtTabs(at: i32, to: i32): void {
  for (let column = 0, choice = CHOICE; at <= to && wordAt(choice) >= 0; column++) {
    const end = find(at, to, TAB)
    if (column === wordAt(choice)) choice = add(choice, at, end, UNQUOTABLE)
    at = end + 1
  }
}

/** IIS quotes nothing, and a client can start a value with a quote or a bracket. Then the count of words tells. */
function hasWordForEachName(from: i32, to: i32): boolean {
  if (wordAt(JOB_NAME_COUNT) === 0 || findEither(from, to, QUOTE, OPEN_BRACKET) === to) return false
  let words = 0
  for (let at = skipGaps(from, to); at < to; at = skipGaps(wordEnd(at, to), to)) words++
  return words === wordAt(JOB_NAME_COUNT)
}

/** Unless `byWords`, a field in quotes or brackets may hold gaps. */
function splitAtGaps(at: i32, to: i32, byWords: boolean): void {
  // A search that has failed once would fail again, so a line takes linear time.
  let quotesClose = !byWords
  let bracketsClose = !byWords
  for (let column = 0, choice = CHOICE; wordAt(choice) >= 0; column++) {
    at = skipGaps(at, to)
    if (at === to) break
    const first = byteAt(at)
    let close = to
    if (first === QUOTE && quotesClose) {
      close = closingQuote(at, to)
      quotesClose = close < to
    } else if (first === OPEN_BRACKET && bracketsClose) {
      close = closingBracket(at, to)
      bracketsClose = close < to
    }
    const end = wordEnd(close < to ? close : at, to)
    if (column === wordAt(choice)) {
      const last = byteAt(end - 1)
      const isQuotedWord = byWords && last === QUOTE
      if (isQuotedWord && end - at > 1) close = end - 1
      if (first === QUOTE && close < to) choice = add(choice, at + 1, close, LOG_QUOTED)
      else choice = add(choice, at, end, first === OPEN_BRACKET && last === CLOSE_BRACKET ? BRACKETED : BARE)
    }
    at = end
  }
}

// @inline
function skipGaps(at: i32, to: i32): i32 {
  while (at < to && isGap(byteAt(at))) at++
  return at
}

// @inline
function wordEnd(at: i32, to: i32): i32 {
  return findEither(at, to, SPACE, TAB)
}

/** Finds the fields that are known by their place: `[time] "request" status size "referer" "agent"`. */
function findNamed(from: i32, to: i32): i32 {
  let choice = NAMED_CHOICE
  if (wordAt(choice) === LOG_TIME) choice = findTime(choice, from, to)
  if (wordAt(choice) < 0) return 0
  let open = findQuotedRequest(from, to)
  const isRequest = open < to
  if (!isRequest) open = firstQuoted(from, to)
  if (open === to) return 0
  const close = quotedEnd
  if (wordAt(choice) === LOG_REQUEST) choice = add(choice, open + 1, close, LOG_QUOTED)
  // After a comma, the request stands in a sentence, as in nginx's error log.
  if (wordAt(choice) < 0 || !isGap(byteAt(close + 1))) return 0

  const status = skipGaps(close + 1, to)
  const statusEnd = wordEnd(status, to)
  if (wordAt(choice) === LOG_STATUS)
    choice = status < to ? add(choice, status, statusEnd, BARE) : skip(choice)
  if (wordAt(choice) < 0) return 0

  const size = skipGaps(statusEnd, to)
  const sizeEnd = wordEnd(size, to)
  const referer = nextQuoted(from, close + 1, to)
  if (referer === to) return 0
  const hasNumbers = isNumber(status, statusEnd) && isNumber(size, sizeEnd)
  if (!hasNumbers || referer !== skipGaps(sizeEnd, to))
    return isRequest ? fail(FAULT_NOT_COMBINED, referer) : 0
  const refererEnd = quotedEnd
  if (wordAt(choice) === LOG_REFERER) choice = add(choice, referer + 1, refererEnd, LOG_QUOTED)
  if (wordAt(choice) !== LOG_AGENT) return 0
  const agent = nextQuoted(from, refererEnd + 1, to)
  if (agent === to) return 0
  if (agent !== skipGaps(refererEnd + 1, to)) return isRequest ? fail(FAULT_NOT_COMBINED, agent) : 0
  return add(choice, agent + 1, quotedEnd, LOG_QUOTED)
}

/** The next entry of a choice that is for another field. */
function skip(choice: i32): i32 {
  const name = wordAt(choice)
  while (wordAt(choice) === name) choice += 8
  return choice
}

/** The time is the first field in brackets. */
function findTime(choice: i32, from: i32, to: i32): i32 {
  let quotesClose = true
  for (
    let at = findEither(from, to, QUOTE, OPEN_BRACKET);
    at < to;
    at = findEither(at + 1, to, QUOTE, OPEN_BRACKET)
  ) {
    if (!startsWord(from, at)) continue
    if (byteAt(at) === OPEN_BRACKET) {
      const close = closingBracket(at, to)
      return close < to ? add(choice, at, close + 1, BRACKETED) : skip(choice)
    }
    const close: i32 = quotesClose ? closingQuote(at, to) : to
    quotesClose = close < to
    if (quotesClose) at = close
  }
  return skip(choice)
}

/** Apache writes an empty user name as `""`, just before the time. That does not count. */
function firstQuoted(from: i32, to: i32): i32 {
  const open = nextQuoted(from, from, to)
  const isEmptyUser = quotedEnd === open + 1 && byteAt(skipGaps(open + 2, to)) === OPEN_BRACKET
  return isEmptyUser ? nextQuoted(from, open + 2, to) : open
}

/** Digits, or the `-` that stands for none. */
function isNumber(from: i32, to: i32): boolean {
  let at = from
  while (at < to && isDigit(byteAt(at))) at++
  return at > from ? at === to : to - from === 1 && byteAt(from) === DASH
}
