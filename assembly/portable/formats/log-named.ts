// The fields of a log that are known by their place: `[time] "request" status size "referer" "agent"`.
// https://httpd.apache.org/docs/2.4/logs.html#combined
import { byteAt, findEither, wordAt } from '../../twins/primitives'
import { DASH, OPEN_BRACKET, QUOTE } from '../ascii'
import { isDigit } from '../characters'
import {
  FAULT_NO_STATUS,
  FAULT_NOT_COMBINED,
  LOG_AGENT,
  LOG_REFERER,
  LOG_REQUEST,
  LOG_STATUS,
  LOG_TIME,
} from '../records/codes'
import { fail } from '../records/job'
import { BARE, BRACKETED, LOG_QUOTED, QUOTED } from '../records/kinds'
import { NAMED_CHOICE } from '../records/layout'
import { findQuotedRequest, followsUsualTime, isInErrorLog, USUAL_TIME_LENGTH } from '../request'
import {
  addLogField as add,
  closingBracket,
  closingQuote,
  isGap,
  isQuotedWord,
  nextQuoted,
  opensBrackets,
  quotedEnd,
  skipGaps,
  startsWord,
  wordEnd,
} from './log-words'

/**
 * Lists the chosen fields. Returns FAILED if a request line is followed by another layout. A line without a request is
 * no fault: it only lacks the fields.
 */
// @inline
export function findNamed(from: i32, to: i32): i32 {
  let open = findQuotedRequest(from, to)
  const isRequest = open < to
  if (!isRequest) open = firstQuoted(from, to)
  const close = quotedEnd
  let choice = NAMED_CHOICE
  if (wordAt(choice) === LOG_TIME) choice = findTime(choice, from, to, open)
  if (open === to) return 0
  if (wordAt(choice) === LOG_REQUEST)
    choice = add(choice, open + 1, close, isInErrorLog(from, open) ? QUOTED : LOG_QUOTED)
  if (wordAt(choice) < 0) return 0
  // After a comma, the request stands in a sentence, as in nginx's error log.
  const status = isGap(byteAt(close + 1)) ? skipGaps(close + 1, to) : to
  if (status === to) return 0

  const statusEnd = wordEnd(status, to)
  const hasStatus = isNumber(status, statusEnd)
  if (wordAt(choice) === LOG_STATUS) {
    if (!hasStatus) return isRequest ? fail(FAULT_NO_STATUS, status) : 0
    const isQuoted = byteAt(status) === QUOTE
    choice = isQuoted ? add(choice, status + 1, statusEnd - 1, QUOTED) : add(choice, status, statusEnd, BARE)
    if (wordAt(choice) < 0) return 0
  }

  const size = skipGaps(statusEnd, to)
  const sizeEnd = wordEnd(size, to)
  const hasNumbers = hasStatus && isNumber(size, sizeEnd)
  let at = hasNumbers ? sizeEnd : close + 1
  for (let name = LOG_REFERER; name <= LOG_AGENT && wordAt(choice) >= 0; name++) {
    const quote = nextQuoted(from, at, to)
    if (quote === to) break
    if (!hasNumbers || quote !== skipGaps(at, to)) return isRequest ? fail(FAULT_NOT_COMBINED, quote) : 0
    if (wordAt(choice) === name) choice = add(choice, quote + 1, quotedEnd, LOG_QUOTED)
    at = quotedEnd + 1
  }
  return 0
}

/** Skips the entries of NAMED_CHOICE that ask for the same field as this one. */
function skip(choice: i32): i32 {
  const name = wordAt(choice)
  while (wordAt(choice) === name) choice += 8
  return choice
}

/**
 * The time is the first field in brackets. But a visitor can put brackets in a user name, so a time of the usual shape
 * just before the request takes priority.
 */
function findTime(choice: i32, from: i32, to: i32, request: i32): i32 {
  if (followsUsualTime(from, request))
    return add(choice, request - 1 - USUAL_TIME_LENGTH, request - 1, BRACKETED)
  let quotesClose = true
  for (
    let at = findEither(from, to, QUOTE, OPEN_BRACKET);
    at < to;
    at = findEither(at + 1, to, QUOTE, OPEN_BRACKET)
  ) {
    if (!startsWord(from, at)) continue
    if (byteAt(at) === OPEN_BRACKET) {
      if (!opensBrackets(at, to)) continue
      const close = closingBracket(at, to)
      return close < to ? add(choice, at, close + 1, BRACKETED) : skip(choice)
    }
    const close: i32 = quotesClose ? closingQuote(at, to) : to
    quotesClose = close < to
    if (quotesClose) at = close
  }
  return skip(choice)
}

/** Finds the first quoted field. It skips the `""` that Apache writes for an empty user name, just before the time. */
function firstQuoted(from: i32, to: i32): i32 {
  const open = nextQuoted(from, from, to)
  const isEmptyUser = quotedEnd === open + 1 && byteAt(skipGaps(open + 2, to)) === OPEN_BRACKET
  return isEmptyUser ? nextQuoted(from, open + 2, to) : open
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
  return at > from ? at === to : to - from === 1 && byteAt(from) === DASH
}
