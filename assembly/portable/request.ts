// The request line of HTTP, and the quoted fields of a log among which it stands.
// https://www.rfc-editor.org/rfc/rfc9112#section-3
import { byteAt, find, findEither, wordAt } from '../twins/primitives'
import {
  BACKSLASH,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  CR,
  DASH,
  DOT,
  LF,
  PLUS_SIGN,
  QUESTION_MARK,
  QUOTE,
  SEMICOLON,
  SLASH,
  SPACE,
  TAB,
} from './ascii'
import { isCapital, isDigit, isLetter } from './characters'

/** `HTTP` as a word. */
const HTTP = 0x50545448

/** The target of the request line that was recognised last. A space and the method precede it. */
export let targetStart: i32 = 0
export let targetEnd: i32 = 0
/** The closing quote of the field that `nextQuoted` found last. */
export let quotedEnd: i32 = 0

/** A method, a space and a target. It needs a version unless the target is clearly a URL. */
export function isRequestLine(from: i32, to: i32): boolean {
  let at = from
  if (!isCapital(byteAt(at))) return false
  while (at < to && (isCapital(byteAt(at)) || byteAt(at) === DASH)) at++
  if (at === to || byteAt(at) !== SPACE) return false
  const version = versionStart(at, to)
  targetStart = version > at ? at + 1 : at
  targetEnd = version
  return version < to || startsLikeUrl(at + 1, to)
}

/** Where the ` HTTP/1.1` or ` HTTP/2` starts that ends a text; failing that, its end. */
// @inline
function versionStart(from: i32, to: i32): i32 {
  const hasMinor = byteAt(to - 2) === DOT && isDigit(byteAt(to - 3))
  const at = to - (hasMinor ? 9 : 7)
  if (at < from || !isDigit(byteAt(to - 1))) return to
  const isNamed = wordAt(at + 1) === HTTP && byteAt(at + 5) === SLASH
  return isNamed && byteAt(at) === SPACE ? at : to
}

/** Whether a text starts with `/`, `?` or `scheme://`. */
export function startsLikeUrl(from: i32, to: i32): boolean {
  if (from === to) return false
  if (byteAt(from) === SLASH || byteAt(from) === QUESTION_MARK) return true
  const colon = schemeEnd(from, to)
  return colon > from && startsAuthority(colon + 1, to)
}

// @inline
export function startsAuthority(at: i32, to: i32): boolean {
  return at + 2 <= to && (byteAt(at) | (byteAt(at + 1) << 8)) === SLASH * 0x101
}

/** The colon after a text's scheme; failing that, its start. */
export function schemeEnd(from: i32, to: i32): i32 {
  if (!isLetter(byteAt(from))) return from
  let at = from
  while (at < to && isInScheme(byteAt(at))) at++
  return at < to && byteAt(at) === COLON ? at : from
}

// @inline
function isInScheme(byte: i32): boolean {
  if (isLetter(byte) || isDigit(byte)) return true
  return byte === PLUS_SIGN || byte === DASH ? true : byte === DOT
}

/** What stands between a log's fields. */
// @inline
export function isGap(byte: i32): boolean {
  return byte === SPACE || byte === TAB
}

/** A value that holds a log's line may hold its line end too. */
// @inline
function endsWord(at: i32, to: i32): boolean {
  if (at >= to || isGap(byteAt(at))) return true
  return byteAt(at) === LF || byteAt(at) === CR
}

/** The quote that closes the one at `open`: it ends a word, but for a comma or a semicolon. Failing that, `to`. */
export function closingQuote(open: i32, to: i32): i32 {
  let at = open + 1
  while (true) {
    at = findEither(at, to, QUOTE, BACKSLASH)
    if (at === to) break
    const next = byteAt(at + 1)
    const isPunctuated = next === COMMA || next === SEMICOLON
    if (byteAt(at) === BACKSLASH) at++
    else if (endsWord(at + (isPunctuated ? 2 : 1), to)) break
    at++
  }
  return at
}

/** The same for a bracket. */
export function closingBracket(open: i32, to: i32): i32 {
  let at = find(open + 1, to, CLOSE_BRACKET)
  while (!endsWord(at + 1, to)) at = find(at + 1, to, CLOSE_BRACKET)
  return at
}

/** The opening quote of the first quoted field from `at` on, in a line that starts at `from`. Failing that, `to`. */
export function nextQuoted(from: i32, at: i32, to: i32): i32 {
  at = find(at, to, QUOTE)
  while (at < to && !startsWord(from, at)) at = find(at + 1, to, QUOTE)
  quotedEnd = at < to ? closingQuote(at, to) : to
  return quotedEnd < to ? at : to
}

// @inline
export function startsWord(from: i32, at: i32): boolean {
  return at === from || isGap(byteAt(at - 1))
}

/** The opening quote of the first quoted field that is a request line; failing that, `to`. */
export function findQuotedRequest(from: i32, to: i32): i32 {
  let open = nextQuoted(from, from, to)
  while (open < to && !isRequestLine(open + 1, quotedEnd)) open = nextQuoted(from, quotedEnd + 1, to)
  return open
}
