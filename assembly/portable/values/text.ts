// Finds the URLs in a text. A URL is a request's target, what starts with `scheme://`, or a word that holds `?name=`.
import { byteAt, find, findEither, findUrlSign, pastLast, setWord, wordAt } from '../../twins/primitives'
import { APOSTROPHE, LF, QUOTE } from '../bytes/ascii'
import { isLetter, isLetterOrDigit, isOneOf, letters } from '../bytes/characters'
import { endOf, setSpan, startOf } from '../bytes/frames'
import { escapedQuoteBefore, followsMark, withoutPunctuation, wordEndInText, wordStart } from './extent'
import { Request, Sign, Text } from './frames'
import { findRequest } from './request'
import { authorityStart, readSign } from './signs'
import { spaceAround, spaceEnd } from './space'
import { Spelling } from './spelling'
import { isInScheme } from './url'

// @inline
export function openText(from: i32, to: i32, isQuoted: boolean, text: i32): void {
  setSpan(text + Text.Line, from, from - 1)
  setWord(text + Text.End, to)
  setWord(text + Text.IsQuoted, isQuoted ? 1 : 0)
  setWord(text + Text.Resume, from)
  setWord(text + Text.Pending, 0)
}

/** Goes on with the line that starts at `from`. */
export function enterLine(from: i32, text: i32): void {
  const isQuoted = wordAt(text + Text.IsQuoted) !== 0
  const quote = findEither(from, wordAt(text + Text.End), QUOTE, LF)
  const to = find(quote, wordAt(text + Text.End), LF)
  setSpan(text + Text.Line, from, to)
  setWord(text + Text.Quote, isQuoted ? from - 1 : quote)
  setWord(text + Text.Resume, from)
  const last = to > from && byteAt(to - 1) === letters('\r') ? to - 1 : to
  if (!findRequest(from, last, isQuoted, text + Text.Pending)) setWord(text + Text.Pending, 0)
}

export function nextUrl(text: i32): boolean {
  while (!nextUrlInLine(text)) {
    const next = endOf(text + Text.Line) + 1
    if (next >= wordAt(text + Text.End)) return false
    enterLine(next, text)
  }
  return true
}

export function nextUrlInLine(text: i32): boolean {
  const request = text + Text.Pending
  // A target that the last URL has run into is part of that URL.
  const hasRequest = startOf(request) > 0 && wordAt(text + Text.Resume) <= startOf(request + Request.Target)
  const limit = hasRequest ? startOf(request) : endOf(text + Text.Line)
  for (let at = findUrlSign(wordAt(text + Text.Resume), limit); at < limit; at = findUrlSign(at + 1, limit))
    if (byteAt(at) === letters('?') ? readAroundQuery(at, text) : readAroundScheme(at, text)) return true
  setWord(text + Text.Resume, limit)
  if (!hasRequest) return false
  const end = endOf(request + Request.Target)
  const wordEnd = wordAt(request + Request.WordEnd)
  setSpan(text, startOf(request + Request.Target), end)
  setWord(text + Text.WordEnd, wordEnd)
  setWord(text + Text.Method, wordAt(request + Request.Method))
  setWord(text + Text.Spelling, wordAt(request + Request.Spelling))
  setWord(text + Text.Resume, endOf(request))
  setWord(request, 0)
  return true
}

// @inline
export function isJsonAt(at: i32, text: i32): boolean {
  return wordAt(text + Text.Quote) < at
}

function readAroundScheme(colon: i32, text: i32): boolean {
  const from = wordAt(text + Text.Resume)
  const to = endOf(text + Text.Line)
  const sign = text + Text.Size
  const authority = authorityStart(colon, to, sign)
  if (authority === 0 || wordAt(sign + Sign.Depth) > 0) return false
  let start = colon
  while (start > from && isInScheme(byteAt(start - 1))) start--
  if (start > from && isOneOf(byteAt(start - 1), letters('\\%[;')))
    start = pastEscape(from, start - 1, colon, text)
  while (start < colon && !isLetter(byteAt(start))) start++
  if (start >= colon || !takeForUrl(start, authority, text)) return false

  // A path that holds a URL with a query is a word with `?name=` itself, as in an archive's links.
  const isInPath = start > from && byteAt(start - 1) === letters('/')
  if (isInPath && find(authority, endOf(text), letters('?')) < endOf(text))
    readWord(from, start, authority, text)
  return true
}

/** The letters of an escape or a colour code are no part of a scheme that follows it. */
function pastEscape(from: i32, at: i32, to: i32, text: i32): i32 {
  const space = spaceAround(from, at, to, isJsonAt(at, text))
  if (space > at) return space
  readSign(at, to, text + Text.Size)
  return endOf(text + Text.Size)
}

function readAroundQuery(mark: i32, text: i32): boolean {
  const from = wordAt(text + Text.Resume)
  const to = endOf(text + Text.Line)
  const sign = text + Text.Size
  let hasAmpersand = false
  let at = mark + 1
  for (; at < to; at = endOf(sign)) {
    const code = readSign(at, to, sign)
    if (isLetterOrDigit(code) || wordAt(sign + Sign.Depth) > 0) continue
    if (code === letters('=')) break
    if (code === letters('?') || code === QUOTE || spaceEnd(at, to, isJsonAt(at, text)) > at) return false
    if (code === letters('&')) hasAmpersand = true
  }
  if (at >= to || at === mark + 1 || isInEncodedWord(from, mark)) return false
  // In `q=what is it?&n=1`, the `?` ends a question. Only after a path may a name without a value come first.
  if (hasAmpersand && !followsPath(from, mark)) return false
  if (readWord(from, mark, at, text)) return true
  setWord(text + Text.Resume, mark + 1)
  return false
}

/** Mail writes a header beyond ASCII as `=?UTF-8?B?w6k=?=`: https://www.rfc-editor.org/rfc/rfc2047#section-2 */
function isInEncodedWord(from: i32, mark: i32): boolean {
  if (byteAt(mark - 2) !== letters('?') || !isOneOf(byteAt(mark - 1), letters('BbQq'))) return false
  const charset = pastLast(from, mark - 2, letters('?'))
  return charset - 2 >= from && byteAt(charset - 2) === letters('=')
}

function followsPath(from: i32, at: i32): boolean {
  while (at > from && !isOneOf(byteAt(at - 1), letters('/? ='))) at--
  return at > from && byteAt(at - 1) === letters('/')
}

/** Reads the word that reaches from before `at` to past `inner`. A path may hold marks, so one is looked for first. */
function readWord(from: i32, at: i32, inner: i32, text: i32): boolean {
  const isJson = isJsonAt(at, text)
  const nearest = wordStart(from, at, isJson, 0)
  let start = nearest
  while (!isOneOf(byteAt(start), letters('/\\')) && followsMark(from, start))
    start = wordStart(from, start - 1, isJson, 0)
  const isPath = start < nearest && isOneOf(byteAt(start), letters('/\\'))
  return (isPath && takeForUrl(start, inner, text)) || takeForUrl(nearest, inner, text)
}

/** Takes the word at `start` for a URL, if it reaches past `inner`. */
function takeForUrl(start: i32, inner: i32, text: i32): boolean {
  const from = startOf(text + Text.Line)
  const to = endOf(text + Text.Line)
  const isJson = isJsonAt(start, text)
  const wordEnd = wordEndInText(from, start, to, isJson)
  const end = wordEnd > inner ? withoutPunctuation(from, start, wordEnd, to) : inner
  if (end <= inner) return false
  setSpan(text, start, end)
  setWord(text + Text.WordEnd, wordEnd)
  setWord(text + Text.Method, 0)
  // Scripts have the same escapes between single quotes, and so has a text that escapes its quotes.
  const isString =
    isJson || (start > from && byteAt(start - 1) === APOSTROPHE) || escapedQuoteBefore(from, start) !== 0
  setWord(text + Text.Spelling, isString ? Spelling.QuotedText : Spelling.Markup)
  setWord(text + Text.Resume, wordEnd)
  return true
}
