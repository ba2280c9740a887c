// The fields of a log that are known by their place: `[time] "request" status size "referer" "agent"`.
// https://httpd.apache.org/docs/2.4/logs.html#combined
import { byteAt, findEither, wordAt } from '../../twins/primitives'
import { QUOTE } from '../bytes/ascii'
import { isDigit, letters } from '../bytes/characters'
import { Fault, fail } from '../bytes/faults'
import { endOf, startOf } from '../bytes/frames'
import { findQuotedRequest, followsUsualTime, isInErrorLog, USUAL_TIME_LENGTH } from '../values/request'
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
import { addColumn } from './fields'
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
 * Lists the chosen fields. Returns FAILED if a request line is followed by another layout. A line without a request is
 * no fault: it only lacks the fields.
 */
// @inline
export function findNamed(from: i32, to: i32, request: i32): i32 {
  const isRequest = findQuotedRequest(from, to, request)
  const open = isRequest ? startOf(request) - 1 : firstQuote(from, to)
  const close = isRequest ? endOf(request) : closingQuote(open, to)
  let choice = NAMED_CHOICE
  if (wordAt(choice) === LogField.Time) choice = findTime(choice, from, to, close < to ? open : to)
  if (close === to) return 0
  if (wordAt(choice) === LogField.Request)
    choice = addLogField(
      choice,
      open + 1,
      close,
      isInErrorLog(from, open) ? Quoting.Quoted : Quoting.ServerEscaped,
    )
  if (wordAt(choice) < 0) return 0
  // After a comma, the request stands in a sentence, as in nginx's error log.
  const status = isGap(byteAt(close + 1)) ? skipGaps(close + 1, to) : to
  if (status === to) return 0

  const statusEnd = wordEnd(status, to)
  const hasStatus = isNumber(status, statusEnd)
  if (wordAt(choice) === LogField.Status) {
    if (!hasStatus) return isRequest ? fail(Fault.NoStatus, status) : 0
    if (byteAt(status) === QUOTE) choice = addLogField(choice, status + 1, statusEnd - 1, Quoting.Quoted)
    else choice = addLogField(choice, status, statusEnd, Quoting.Bare)
    if (wordAt(choice) < 0) return 0
  }

  const size = skipGaps(statusEnd, to)
  const sizeEnd = wordEnd(size, to)
  const hasNumbers = hasStatus && isNumber(size, sizeEnd)
  let at = hasNumbers ? sizeEnd : close + 1
  for (let name: i32 = LogField.Referer; name <= LogField.Agent && wordAt(choice) >= 0; name++) {
    const quote = openingQuote(from, at, to)
    const end = closingQuote(quote, to)
    if (end === to) break
    if (!hasNumbers || quote !== skipGaps(at, to)) return isRequest ? fail(Fault.NotCombined, quote) : 0
    if (wordAt(choice) === name) choice = addLogField(choice, quote + 1, end, Quoting.ServerEscaped)
    at = end + 1
  }
  return 0
}

/**
 * The time is the first field in brackets. But a visitor can put brackets in a user name, so a time of the usual shape
 * just before the request takes priority.
 */
function findTime(choice: i32, from: i32, to: i32, request: i32): i32 {
  if (followsUsualTime(from, request))
    return addColumn(choice, request - 1 - USUAL_TIME_LENGTH, request - 1, Quoting.Bracketed)
  let quotesClose = true
  for (let at = from; at < to; at = findEither(at + 1, to, QUOTE, letters('['))) {
    if (!startsWord(from, at)) continue
    if (byteAt(at) === letters('[') && opensBrackets(at, to)) {
      const close = closingBracket(at, to)
      if (close < to) return addColumn(choice, at, close + 1, Quoting.Bracketed)
      break
    }
    if (byteAt(at) !== QUOTE || !quotesClose) continue
    const close = closingQuote(at, to)
    quotesClose = close < to
    if (quotesClose) at = close
  }
  while (wordAt(choice) === LogField.Time) choice += ENTRY_SIZE
  return choice
}

/** Finds the first opening quote. It skips the `""` that Apache writes for an empty user name, just before the time. */
function firstQuote(from: i32, to: i32): i32 {
  const open = openingQuote(from, from, to)
  const isEmptyUser = closingQuote(open, to) === open + 1 && byteAt(skipGaps(open + 2, to)) === letters('[')
  return isEmptyUser ? openingQuote(from, open + 2, to) : open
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
