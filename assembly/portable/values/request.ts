// The request line of HTTP, alone or in a line of a log: https://www.rfc-editor.org/rfc/rfc9112#section-3
import { byteAt } from '../../twins/primitives'
import { QUOTE, SPACE } from '../bytes/ascii'
import { isCapital, isDigit, isLetter, letters, spells } from '../bytes/characters'
import { setSpan } from '../bytes/frames'
import { schemeEnd, startsUrl } from './url'
import { closingQuote, isGap, openingQuote } from './words'

/** A request's frame starts with the span of its whole line. */
export const enum Request {
  Target = 8,
  Size = Target + 8,
}

/** As in `[01/Jan/2026:09:00:00 +0000]`. */
export const USUAL_TIME_LENGTH = 28

/** A method, spaces and a target. Without a version, the method must be in capitals and the target clearly a URL. */
export function readRequest(from: i32, to: i32, request: i32): boolean {
  if (!isLetter(byteAt(from))) return false
  let end = versionStart(from, to)
  const hasVersion = end < to
  const lowerCase = hasVersion ? 0x20 : 0
  let at = from
  while (at < to && (isCapital(byteAt(at) & ~lowerCase) || byteAt(at) === letters('-'))) at++
  if (at === to || byteAt(at) !== SPACE) return false
  while (at < end && byteAt(at) === SPACE) at++
  while (end > at && byteAt(end - 1) === SPACE) end--
  setSpan(request, from, to)
  setSpan(request + Request.Target, at, end)
  return hasVersion || (at < end && startsUrl(at, schemeEnd(at, end), end))
}

/** If the text ends in a version such as ` HTTP/1.1` or ` HTTP/2`, where that starts. Otherwise `to`. */
// @inline
function versionStart(from: i32, to: i32): i32 {
  const hasMinor = byteAt(to - 2) === letters('.') && isDigit(byteAt(to - 3))
  const at = to - (hasMinor ? 9 : 7)
  if (at < from || !isDigit(byteAt(to - 1))) return to
  return spells(at, letters(' HTT')) && spells(at + 4, letters('P/')) ? at : to
}

/** Reads the first quoted field that is a request line, if there is one. */
export function findQuotedRequest(from: i32, to: i32, request: i32): boolean {
  for (let close = from - 1; close < to; ) {
    const open = openingQuote(from, close + 1, to)
    close = closingQuote(open, to)
    if (close < to && readRequest(open + 1, close, request)) return true
  }
  return false
}

/** Whether a time of the usual shape and a space precede a quote, as in an access log. */
// @inline
export function followsUsualTime(from: i32, open: i32): boolean {
  const at = open - 1 - USUAL_TIME_LENGTH
  if (at < from || byteAt(open) !== QUOTE) return false
  const isBracketed = byteAt(at) === letters('[') && byteAt(open - 2) === letters(']')
  const hasSlashes = byteAt(at + 3) === letters('/') && byteAt(at + 7) === letters('/')
  return isBracketed && hasSlashes && isGap(byteAt(open - 1))
}

/** Whether `request: ` precedes a quote, as in nginx's error log, which escapes nothing. */
// @inline
export function isInErrorLog(from: i32, open: i32): boolean {
  return (
    open - from >= 9 &&
    spells(open - 3, letters('t: ')) &&
    spells(open - 6, letters('ues')) &&
    spells(open - 9, letters('req'))
  )
}
