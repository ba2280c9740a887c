// The fields of a log that are known by their place: `[time] "request" status size "referer" "agent"`.
// https://httpd.apache.org/docs/2.4/logs.html#combined
import { byteAt, find, findEither, findFar, wordAt } from '../../twins/primitives'
import { ESC, QUOTE, SPACE, TAB } from '../bytes/ascii'
import { isDigit, letters } from '../bytes/characters'
import { Fault, fail } from '../bytes/faults'
import { endOf, startOf } from '../bytes/frames'
import { Request } from '../values/frames'
import { findRequest, followsUsualTime, spellingOfField, USUAL_TIME_LENGTH } from '../values/request'
import { pastColours } from '../values/space'
import { Spelling } from '../values/spelling'
import {
  closingBracket,
  closingQuote,
  isGap,
  isQuotedWord,
  openingQuote,
  opensBrackets,
  skipGaps,
  startsWord,
  wordEnd,
} from '../values/words'
import { LogField } from './codes'
import { addColumn, quotingOf, setField } from './fields'
import { ENTRY_SIZE, NAMED_CHOICE, Quoting } from './layout'

/** As `addColumn`, but a lone `-` is a null. */
// @inline
export function addLogField(choice: i32, start: i32, end: i32, quoting: Quoting): i32 {
  return addColumn(choice, start, end, isDash(start, end) ? Quoting.Null : quoting)
}

// @inline
export function isDash(from: i32, to: i32): boolean {
  return to - from === 1 && byteAt(from) === letters('-')
}

/**
 * Lists the chosen fields. Returns FAILED if a quoted request line is followed by another layout. A line without a
 * request is no fault: it only lacks the fields.
 */
// @inline
export function findNamed(from: i32, to: i32, request: i32): i32 {
  const field = request + Request.Size
  const isRequest = findRequest(from, to, false, request)
  if (isRequest) delimitRequest(from, to, request, field)
  const isFound = isRequest || findMalformed(from, to, field)
  let choice = NAMED_CHOICE
  if (wordAt(choice) === LogField.Time) choice = findTime(choice, from, to, isFound ? startOf(field) - 1 : to)
  if (!isFound) return 0
  if (wordAt(choice) === LogField.Request)
    choice = addLogField(choice, startOf(field), endOf(field), quotingOf(field))
  if (wordAt(choice) < 0) return 0
  const isInText = (quotingOf(field) & (Quoting.InText | Quoting.InJsonText)) !== 0
  const isStrict = isRequest && !isInText
  return findAfterRequest(choice, from, endOf(field) + (isInText ? 0 : 1), to, isStrict)
}

/** A request in quotes takes all of them, even if the server has cut it short. */
// @inline
function delimitRequest(from: i32, to: i32, request: i32, field: i32): void {
  const start = startOf(request)
  const spelling = wordAt(request + Request.Spelling)
  const isQuoted = byteAt(start - 1) === QUOTE && startsWord(from, start - 1)
  if (!isQuoted)
    setField(
      field,
      start,
      endOf(request),
      spelling === Spelling.QuotedText ? Quoting.InJsonText : Quoting.InText,
    )
  else if (wordAt(request + Request.WordEnd) === 0)
    setField(field, start, endOf(request), quotingFor(spelling))
  else setField(field, start, closingQuote(start - 1, to), quotingFor(spellingOfField(from, start - 1)))
}

// @inline
function quotingFor(spelling: Spelling): Quoting {
  if (spelling === Spelling.Plain) return Quoting.Quoted
  return spelling === Spelling.Hashed ? Quoting.Hashed : Quoting.ServerEscaped
}

/** A quoted field straight after a bracketed one is the request, even if it is malformed. */
function findMalformed(from: i32, to: i32, field: i32): boolean {
  for (let open = openingQuote(from, from, to); open < to; ) {
    const close = closingQuote(open, to)
    if (close === to) break
    if (open - 2 > from && byteAt(open - 2) === letters(']')) {
      setField(field, open + 1, close, quotingFor(spellingOfField(from, open)))
      return true
    }
    open = openingQuote(from, close + 1, to)
  }
  return false
}

// @inline
function findAfterRequest(choice: i32, from: i32, at: i32, to: i32, isStrict: boolean): i32 {
  // After a comma, the request stands in a sentence, as in nginx's error log.
  const status = at < to && isGap(byteAt(at)) ? pastColours(skipGaps(at, to), to) : to
  if (status === to) return 0
  const statusEnd = findFar(status, to, SPACE, TAB, ESC)
  const hasStatus = isNumber(status, statusEnd)
  if (wordAt(choice) === LogField.Status) {
    if (!hasStatus) return isStrict ? fail(Fault.NoStatus, status) : 0
    if (byteAt(status) === QUOTE)
      choice = addLogField(choice, status + 1, statusEnd - 1, Quoting.ServerEscaped)
    else choice = addLogField(choice, status, statusEnd, Quoting.Bare)
    if (wordAt(choice) < 0) return 0
  }

  const size = skipGaps(statusEnd, to)
  const sizeEnd = wordEnd(size, to)
  const hasNumbers = hasStatus && isNumber(size, sizeEnd)
  if (hasNumbers) at = sizeEnd
  for (let name: i32 = LogField.Referer; wordAt(choice) >= 0; name++) {
    const next = skipGaps(at, to)
    // Traefik writes a missing referer without quotes.
    const isMissing = hasNumbers && byteAt(next) === letters('-') && wordEnd(next, to) === next + 1
    const quote = isMissing ? next - 1 : openingQuote(from, at, to)
    const end = isMissing ? next + 1 : closingQuote(quote, to)
    if (end === to && !isMissing) break
    if (!isMissing && (!hasNumbers || quote !== next)) return isStrict ? fail(Fault.NotCombined, quote) : 0
    if (wordAt(choice) === name) choice = addLogField(choice, quote + 1, end, Quoting.ServerEscaped)
    at = end + 1
  }
  return 0
}

/**
 * The time is the first field in brackets that starts with a digit and holds a `:`. But a visitor can put such a field
 * in a user name, so a time of the usual shape just before the request takes priority.
 */
function findTime(choice: i32, from: i32, to: i32, request: i32): i32 {
  if (followsUsualTime(from, request))
    return addColumn(choice, request - 1 - USUAL_TIME_LENGTH, request - 1, Quoting.Bracketed)
  let quotesClose = true
  for (let at = from; at < to; at = findEither(at + 1, to, QUOTE, letters('['))) {
    if (!startsWord(from, at)) continue
    if (byteAt(at) === letters('[') && opensBrackets(at, to)) {
      const close = closingBracket(at, to)
      if (close === to) break
      if (isDigit(byteAt(at + 1)) && find(at, close, letters(':')) < close)
        return addColumn(choice, at, close + 1, Quoting.Bracketed)
      at = close
    } else if (byteAt(at) === QUOTE && quotesClose) {
      const close = closingQuote(at, to)
      quotesClose = close < to
      if (quotesClose) at = close
    }
  }
  while (wordAt(choice) === LogField.Time) choice += ENTRY_SIZE
  return choice
}

/** Digits, or the `-` that stands for none. Some logs put every field in quotes. */
// @inline
function isNumber(from: i32, to: i32): boolean {
  if (isQuotedWord(from, to)) {
    from++
    to--
  }
  let at = from
  while (at < to && isDigit(byteAt(at))) at++
  return at > from ? at === to : isDash(from, to)
}
