// The request line of HTTP, alone or in a line of a log: https://www.rfc-editor.org/rfc/rfc9112#section-3
import { byteAt, find, findBreak, setWord, wordAt } from '../../twins/primitives'
import { APOSTROPHE, BACKSLASH, ESC, QUOTE, SPACE } from '../bytes/ascii'
import { isCapital, isDigit, isLetter, isOneOf, letters, spells } from '../bytes/characters'
import { setSpan } from '../bytes/frames'
import { withoutPunctuation, wordEndInText, wordStart } from './extent'
import { Request, Sign } from './frames'
import { authorityStart, readSign } from './signs'
import { beforeColours, pastColours, spaceEnd } from './space'
import { pastBackslashes, Spelling } from './spelling'
import { isInScheme, methodEnd } from './url'
import { closingQuote, isGap, openingQuote, wordEnd } from './words'

/** As in `[01/Jan/2026:09:00:00 +0000]`. */
export const USUAL_TIME_LENGTH = 28
/** As in `[01/Jan/2026:09:00:00.123]`. */
const HAPROXY_TIME_LENGTH = 26
/** How many quotes in a target may look like its end. The limit keeps the time linear. */
const MOST_RAW_QUOTES = 16

/** Finds the request of a line. With `isQuoted`, the line itself stands in a log's quotes. */
// @inline
export function findRequest(from: i32, to: i32, isQuoted: boolean, request: i32): boolean {
  if (!readRequest(from, to, request)) return findRequestWithin(from, to, isQuoted, request)
  setWord(request + Request.Spelling, isQuoted ? Spelling.Server : Spelling.Plain)
  return true
}

// @inline
export function findRequestWithin(from: i32, to: i32, isQuoted: boolean, request: i32): boolean {
  const first = openingQuote(from, from, to)
  for (let open = first, close = first; open < to; open = openingQuote(from, close + 1, to)) {
    close = closingQuote(open, to)
    if (close === to) break
    if (!readRequest(open + 1, closingRequestQuote(open, close, to), request)) continue
    setWord(request + Request.Spelling, spellingOfField(from, open))
    return true
  }
  // In an access log, no other field is taken for a request that is malformed.
  const isAccessLog = first < to && followsUsualTime(from, first)
  return findLooseRequest(
    from,
    isAccessLog ? first : from,
    isAccessLog ? closingQuote(first, to) : to,
    to,
    isQuoted,
    request,
  )
}

/** Reads a text that is a method, a target and a version, perhaps in colour. */
// @inline
export function readRequest(from: i32, to: i32, request: i32): boolean {
  const method = pastColours(from, to)
  if (!isLetter(byteAt(method))) return false
  const last = method > from ? beforeColours(method, to) : to
  let end = versionStart(method, last)
  if (end === last) return false
  const gap = methodEnd(method, end)
  let at = gap
  while (at < end && byteAt(at) === SPACE) at++
  while (end > at && byteAt(end - 1) === SPACE) end--
  if (at === gap || at === end) return false
  if (byteAt(at) !== letters('/') && !isOddRequest(method, gap, at, end, request)) return false
  setRequest(request, from, to, method, at, end, 0)
  return true
}

/** Whether a target that is no path makes a request, and not a sentence such as `We use HTTP/2`. */
function isOddRequest(method: i32, gap: i32, target: i32, end: i32, frame: i32): boolean {
  if (isMethod(method, gap) || startsTarget(target, end, frame)) return true
  while (isCapital(byteAt(method)) || byteAt(method) === letters('-')) method++
  return method === gap && wordEnd(target, end) === end
}

// @inline
function setRequest(request: i32, from: i32, to: i32, method: i32, target: i32, end: i32, word: i32): void {
  setSpan(request, from, to)
  setWord(request + Request.Method, method)
  setSpan(request + Request.Target, target, end)
  setWord(request + Request.WordEnd, word)
}

/** If the text ends in a version such as ` HTTP/1.1` or ` HTTP/2`, where that starts. Otherwise `to`. */
// @inline
function versionStart(from: i32, to: i32): i32 {
  const hasMinor = byteAt(to - 2) === letters('.') && isDigit(byteAt(to - 3))
  const at = to - (hasMinor ? 9 : 7)
  if (!spells(at, letters(' HTT')) || at < from) return to
  return spells(at + 4, letters('P/')) && isDigit(byteAt(to - 1)) ? at : to
}

/** Some servers leave a quote in a target as it is. If the one at `close` is such, this finds the quote after the version. */
// @inline
export function closingRequestQuote(open: i32, close: i32, to: i32): i32 {
  return versionStart(open, close) < close ? close : pastRawQuotes(open, close, to)
}

function pastRawQuotes(open: i32, close: i32, to: i32): i32 {
  const hasDigits = isDigit(byteAt(close + 2)) && isDigit(byteAt(close + 3)) && isDigit(byteAt(close + 4))
  const isStatusNext = hasDigits && wordEnd(close + 2, to) === close + 5
  if (isStatusNext || !isMethod(open + 1, methodEnd(open + 1, close))) return close
  for (let at = close, tries = 0; at < to && tries < MOST_RAW_QUOTES; tries++) {
    at = closingQuote(at, to)
    if (at < to && versionStart(open, at) < at) return at
  }
  return close
}

/** Finds one of the nine methods and a target, from `at` to `limit`. */
function findLooseRequest(from: i32, at: i32, limit: i32, to: i32, isQuoted: boolean, request: i32): boolean {
  const quote = isQuoted ? from - 1 : find(from, to, QUOTE)
  for (at = findBreak(at, limit, 0, 0); at < limit; at = findBreak(at + 1, limit, 0, 0)) {
    let method = at
    while (method > from && at - method < 8 && isCapital(byteAt(method - 1))) method--
    if (!isMethod(method, at)) continue
    const target = targetAfter(at, to, quote < at)
    if (target === at || !startsTarget(target, to, request)) continue
    const isWord =
      method === from ||
      (byteAt(method - 1) !== letters('=') && wordStart(from, method, quote < method, 0) === method)
    if (!isWord) continue
    readLooseRequest(from, method, target, to, quote < target, request)
    return true
  }
  return false
}

/** Skips the gaps and colour codes after a method, and then an opening quote. */
function targetAfter(from: i32, to: i32, isJson: boolean): i32 {
  let at = from
  while (at < to && (isGap(byteAt(at)) || byteAt(at) === ESC || byteAt(at) === BACKSLASH)) {
    const end = spaceEnd(at, to, isJson)
    const isColour = byteAt(end - 1) === letters('m')
    if (end === at || (byteAt(at) === BACKSLASH && !isColour)) break
    at = end
  }
  const quote = pastBackslashes(at, to)
  return at > from && quote < to && (byteAt(quote) === QUOTE || byteAt(quote) === APOSTROPHE) ? quote + 1 : at
}

function readLooseRequest(from: i32, method: i32, target: i32, to: i32, isJson: boolean, request: i32): void {
  // A string of JSON may be a whole request, though its quotes start no word.
  let close = find(method, to, QUOTE)
  while (close < to && byteAt(close - 1) === BACKSLASH) close--
  const isString = method > from && byteAt(method - 1) === QUOTE && readRequest(method, close, request)
  if (!isString) {
    const word = wordEndInText(from, target, to, isJson)
    const end = withoutPunctuation(from, target, word, to)
    const closer = pastBackslashes(word, to)
    const version = findBreak(word + 1, to, 0, 0)
    let last = end === word && versionStart(word, version) === word ? version : end
    const opener = byteAt(target - 1)
    if (isOneOf(opener, letters('"\'')) && closer < to && byteAt(closer) === opener) last = closer + 1
    setRequest(request, method, last, method, target, end, word)
  }
  const spelling = isJson ? Spelling.QuotedText : Spelling.Markup
  setWord(request + Request.Spelling, hasHaproxyTime(from, method) ? Spelling.Hashed : spelling)
}

/** Whether a text starts with `/` or `scheme://`. */
function startsTarget(from: i32, to: i32, sign: i32): boolean {
  if (from >= to || byteAt(from) === letters('%')) return false
  if (!isLetter(byteAt(from))) return readSign(from, to, sign) === letters('/')
  let colon = from
  while (colon < to && isInScheme(byteAt(colon))) colon++
  return (
    byteAt(colon) === letters(':') && authorityStart(colon, to, sign) > 0 && wordAt(sign + Sign.Depth) === 0
  )
}

/** https://www.rfc-editor.org/rfc/rfc9110#section-9 and PATCH. */
function isMethod(from: i32, to: i32): boolean {
  switch (to - from) {
    case 3:
      return spells(from, letters('GET')) || spells(from, letters('PUT'))
    case 4:
      return spells(from, letters('POST')) || spells(from, letters('HEAD'))
    case 5:
      return (
        spellsBoth(from, letters('PAT'), letters('CH')) || spellsBoth(from, letters('TRA'), letters('CE'))
      )
    case 6:
      return spellsBoth(from, letters('DEL'), letters('ETE'))
    case 7:
      return (
        spellsBoth(from, letters('CON'), letters('NECT')) || spellsBoth(from, letters('OPT'), letters('IONS'))
      )
    default:
      return false
  }
}

/** `first` is three letters. */
// @inline
function spellsBoth(at: i32, first: i32, rest: i32): boolean {
  return spells(at, first) && spells(at + 3, rest)
}

/** How the server escapes the quoted field at `open`. nginx's error log, with its `request: `, escapes nothing. */
// @inline
export function spellingOfField(from: i32, open: i32): Spelling {
  if (followsUsualTime(from, open)) return Spelling.Server
  const isInErrorLog =
    open - from >= 9 &&
    spellsBoth(open - 9, letters('req'), letters('ues')) &&
    spells(open - 3, letters('t: '))
  if (isInErrorLog) return Spelling.Plain
  return hasHaproxyTime(from, open) ? Spelling.Hashed : Spelling.Server
}

/** Whether a time of the usual shape and a space precede a quote, as in an access log. */
// @inline
export function followsUsualTime(from: i32, open: i32): boolean {
  const at = open - 1 - USUAL_TIME_LENGTH
  return at >= from && isTime(at, USUAL_TIME_LENGTH) && isGap(byteAt(open - 1)) && byteAt(open) === QUOTE
}

/** HAProxy is known by a time with milliseconds and no zone. */
export function hasHaproxyTime(at: i32, to: i32): boolean {
  const limit = to - HAPROXY_TIME_LENGTH
  for (at = find(at, limit, letters('[')); at < limit; at = find(at + 1, limit, letters('[')))
    if (isTime(at, HAPROXY_TIME_LENGTH) && byteAt(at + 21) === letters('.')) return true
  return false
}

// @inline
function isTime(at: i32, length: i32): boolean {
  const isBracketed = byteAt(at) === letters('[') && byteAt(at + length - 1) === letters(']')
  return isBracketed && byteAt(at + 3) === letters('/') && byteAt(at + 7) === letters('/')
}
