// The request line of HTTP, alone or in a line of a log.
// https://www.rfc-editor.org/rfc/rfc9112#section-3
import { byteAt, findEither, wordAt } from '../twins/primitives'
import {
  CLOSE_BRACKET,
  COLON,
  DASH,
  DOT,
  EQUALS,
  OPEN_BRACKET,
  PLUS_SIGN,
  QUESTION_MARK,
  SLASH,
  SPACE,
} from './ascii'
import { isCapital, isDigit, isLetter } from './characters'
import { isGap, nextQuoted, quotedEnd } from './formats/log-words'

/** As in `[01/Jan/2026:09:00:00 +0000]`. */
export const USUAL_TIME_LENGTH = 28

// Four bytes of text each: `HTTP`, `eque` and `st: `.
const HTTP = 0x50545448
const EQUE = 0x65757165
const ST_COLON = 0x203a7473

/** The target of the request line that was recognised last. */
export let targetStart: i32 = 0
export let targetEnd: i32 = 0

/** A method, spaces and a target. Without a version, the method must be in capitals and the target clearly a URL. */
export function isRequestLine(from: i32, to: i32): boolean {
  if (!isLetter(byteAt(from))) return false
  let end = versionStart(from, to)
  const hasVersion = end < to
  const lowerCase = hasVersion ? 0x20 : 0
  let at = from
  while (at < to && (isCapital(byteAt(at) & ~lowerCase) || byteAt(at) === DASH)) at++
  if (at === to || byteAt(at) !== SPACE) return false
  while (at < end && byteAt(at) === SPACE) at++
  while (end > at && byteAt(end - 1) === SPACE) end--
  targetStart = at
  targetEnd = end
  return at > from && (hasVersion || startsLikeUrl(at, end))
}

/** If the text ends in a version such as ` HTTP/1.1` or ` HTTP/2`, where that starts. Otherwise `to`. */
// @inline
function versionStart(from: i32, to: i32): i32 {
  const hasMinor = byteAt(to - 2) === DOT && isDigit(byteAt(to - 3))
  const at = to - (hasMinor ? 9 : 7)
  if (at < from || !isDigit(byteAt(to - 1))) return to
  const isNamed = wordAt(at + 1) === HTTP && byteAt(at + 5) === SLASH
  return isNamed && byteAt(at) === SPACE ? at : to
}

/** Whether a text starts with `/`, `?` or `scheme://`. */
function startsLikeUrl(from: i32, to: i32): boolean {
  return from < to && startsUrl(from, schemeEnd(from, to), to)
}

/** The same for a text that is not empty, where `colon` is the result of `schemeEnd`. */
// @inline
export function startsUrl(from: i32, colon: i32, to: i32): boolean {
  return colon > from
    ? startsAuthority(colon + 1, to)
    : byteAt(from) === SLASH || byteAt(from) === QUESTION_MARK
}

// @inline
export function startsAuthority(at: i32, to: i32): boolean {
  return at + 2 <= to && (byteAt(at) | (byteAt(at + 1) << 8)) === SLASH * 0x101
}

/** The colon after a text's scheme, or `from` if it has no scheme. */
// @inline
export function schemeEnd(from: i32, to: i32): i32 {
  // In a form a `=` comes before any `:`, so this search avoids checking its first name byte by byte.
  const colon = isLetter(byteAt(from)) ? findEither(from, to, COLON, EQUALS) : to
  if (colon === to || byteAt(colon) !== COLON) return from
  for (let at = from + 1; at < colon; at++) if (!isInScheme(byteAt(at))) return from
  return colon
}

// @inline
function isInScheme(byte: i32): boolean {
  if (isLetter(byte) || isDigit(byte)) return true
  return byte === PLUS_SIGN || byte === DASH ? true : byte === DOT
}

/** Whether a time of the usual shape and a space precede a quote, as in an access log. */
// @inline
export function followsUsualTime(from: i32, open: i32): boolean {
  const at = open - 1 - USUAL_TIME_LENGTH
  if (at < from) return false
  const isBracketed = byteAt(at) === OPEN_BRACKET && byteAt(open - 2) === CLOSE_BRACKET
  const hasSlashes = byteAt(at + 3) === SLASH && byteAt(at + 7) === SLASH
  return isBracketed && hasSlashes && isGap(byteAt(open - 1))
}

/** Whether `request: ` precedes a quote, as in nginx's error log, which escapes nothing. */
// @inline
export function isInErrorLog(from: i32, open: i32): boolean {
  return open - from >= 9 && (wordAt(open - 4) === ST_COLON ? wordAt(open - 8) === EQUE : false)
}

/** The opening quote of the first quoted field that is a request line, or `to` if there is none. */
export function findQuotedRequest(from: i32, to: i32): i32 {
  let open = from
  for (let at = from; ; at = quotedEnd + 1) {
    open = nextQuoted(from, at, to)
    if (open === to || isRequestLine(open + 1, quotedEnd)) break
  }
  return open
}
