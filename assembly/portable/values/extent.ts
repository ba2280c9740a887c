// Where a URL, or any other word of a text, starts and ends. `from` is where the text starts, and `to` where it ends.
import { byteAt, findBreak, hexPairAt } from '../../twins/primitives'
import { APOSTROPHE, BACKSLASH, QUOTE } from '../bytes/ascii'
import { isLetterOrDigit, isOneOf, letters, spells } from '../bytes/characters'
import { endOf } from '../bytes/frames'
import { isMark, readSign } from './signs'
import { spaceAround, spaceEnd } from './space'
import { pastBackslashes } from './spelling'

/** A quote with its backslashes, deep in JSON. */
export const LONGEST_QUOTE = 64

// @inline
function isOpeningBracket(byte: i32): boolean {
  return isOneOf(byte, letters('([{'))
}

// @inline
function isClosingBracket(byte: i32): boolean {
  return isOneOf(byte, letters(')]}'))
}

// @inline
export function isSeparator(byte: i32): boolean {
  return isOneOf(byte, letters(',;|'))
}

/** What ends a word that follows this byte, besides white space and a quote. It is 0 if nothing else does. */
export function mateOf(opener: i32): i32 {
  if (isOpeningBracket(opener)) return opener === letters('(') ? letters(')') : opener + 2
  return isSeparator(opener) || isOneOf(opener, letters("'`")) ? opener : 0
}

/**
 * Gson and .NET write `'` as `\u0027`, and nginx and scripts write `"` as `\x22`. Gives the end of such an escape, or
 * `at` if none starts there.
 */
function escapedQuoteEnd(at: i32, to: i32): i32 {
  const digits = spells(at, letters('\\u00')) ? at + 4 : spells(at, letters('\\x')) ? at + 2 : to
  const quote = digits + 2 <= to ? hexPairAt(digits, 1) : 0
  return quote === QUOTE || quote === APOSTROPHE ? digits + 2 : at
}

/** The quote whose escape ends here, or 0. */
export function escapedQuoteBefore(from: i32, at: i32): i32 {
  const start = at - (byteAt(at - 3) === letters('x') ? 4 : 6)
  return start >= from && escapedQuoteEnd(start, at) === at ? hexPairAt(at - 2, 1) : 0
}

/** Whether a word that starts here may still be a part of a longer one. */
// @inline
export function followsMark(from: i32, at: i32): boolean {
  if (at === from) return false
  return (
    byteAt(at - 1) === letters('=') ||
    mateOf(byteAt(at - 1)) !== 0 ||
    escapedQuoteBefore(from, at) === APOSTROPHE
  )
}

/**
 * Walks back from `to` to the nearest white space, quote, `=` or opening mark, and returns its end. Given the frame of
 * a `sign`, it also stops at whatever a parameter may follow.
 */
export function wordStart(from: i32, to: i32, isJson: boolean, sign: i32): i32 {
  let depth = 0
  for (let at = to - 1; at >= from; at--) {
    const byte = byteAt(at)
    if (isLetterOrDigit(byte) || isOneOf(byte, letters('_-./'))) continue
    if (byte === letters('=')) return at + 1
    if (sign !== 0 && isOneOf(byte, letters('?&#'))) return at + 1
    const space = spaceAround(from, at, to, isJson)
    if (space > at) return space
    const isLastOfRun = byte !== BACKSLASH || byteAt(at + 1) !== BACKSLASH
    if (sign !== 0 && isLastOfRun && isMark(readSign(at, to, sign))) return endOf(sign)
    const escapeEnd = escapedQuoteEnd(at, to)
    const end = escapeEnd > at ? escapeEnd : at + 1
    const mark = escapeEnd > at ? escapedQuoteBefore(at, end) : byte
    if (mark === QUOTE) return end
    if (isClosingBracket(mark)) depth++
    else if (depth === 0 && mateOf(mark) !== 0 && !(mark === APOSTROPHE && isInWord(from, at, end)))
      return end
    else if (isOpeningBracket(mark)) depth--
  }
  return from
}

/** As the apostrophe of `it's` is. */
function isInWord(from: i32, at: i32, end: i32): boolean {
  while (at > from && byteAt(at) === BACKSLASH && byteAt(at - 1) === BACKSLASH) at--
  return at > from && isLetterOrDigit(byteAt(at - 1)) && isLetterOrDigit(byteAt(end))
}

/** How many of the `count` backslashes before a quote are its own: 0, 1, 3 or 7, by how deep in JSON it lies. */
// @inline
function quoteLevel(count: i32): i32 {
  return (count ^ (count + 1)) >> 1
}

/** The end of the word at `start`, with any punctuation that follows it. */
export function wordEndInText(from: i32, start: i32, to: i32, isJson: boolean): i32 {
  const opener = start > from ? byteAt(start - 1) : 0
  const mate = mateOf(opener)
  let depth = 0
  let at = start
  while (true) {
    at = findBreak(at, to, mate === 0 ? 0 : opener, mate)
    if (at === to) break
    const byte = byteAt(at)
    const next = pastBackslashes(at, to)
    const count = next - at
    // Any backslashes before an escape's own are data.
    if (spaceEnd(at, to, isJson) > at) return next - (count & -count)
    if (count > 0 && closesEscapedQuote(from, start, at, to)) return at
    const isData = next + 1 < to && isLetterOrDigit(byteAt(next + 1)) && !precedesAttribute(opener, next, to)
    if (next < to && byteAt(next) === QUOTE) {
      if (!isData && quoteLevel(count) <= levelBefore(from, start)) return next - quoteLevel(count)
      at = next + 1
      continue
    }
    if (byte === mate && depth === 0 && (!isData || isSeparator(mate))) break
    if (byte === mate && depth > 0) depth--
    else if (byte === opener && opener !== mate) depth++
    at = count > 0 ? next : at + 1
  }
  return at
}

/** Whether the quote at `at` closes one attribute of HTML just before the next, as in `src="/a"alt="b"`. */
function precedesAttribute(opener: i32, at: i32, to: i32): boolean {
  if (byteAt(at) !== opener || !isOneOf(opener, letters('"\''))) return false
  let end = at + 1
  while (end < to && (isLetterOrDigit(byteAt(end)) || byteAt(end) === letters('-'))) end++
  const quote = pastBackslashes(end + 1, to)
  return quote < to && byteAt(end) === letters('=') && byteAt(quote) === opener
}

/** Whether the word at `start` follows an escaped quote, whose mate is at `at`. With more backslashes, that is data. */
function closesEscapedQuote(from: i32, start: i32, at: i32, to: i32): boolean {
  const quote = escapedQuoteBefore(from, start)
  const count = pastBackslashes(at, to) - at
  if (quote === 0 || (count & (count - 1)) !== 0) return false
  const end = escapedQuoteEnd(at + count - 1, to)
  return escapedQuoteBefore(at, end) === quote && (end === to || !isLetterOrDigit(byteAt(end)))
}

/** The level of the quote that a word follows. Without one, it is above any other, so that every quote ends the word. */
function levelBefore(from: i32, start: i32): i32 {
  if (start === from || byteAt(start - 1) !== QUOTE) return 0x7fffffff
  let count = 0
  while (count + 1 < LONGEST_QUOTE && start - 1 - count > from && byteAt(start - 2 - count) === BACKSLASH)
    count++
  return quoteLevel(count)
}

/** Whether the word from `start` to `end` stands between two marks that belong together. */
// @inline
function isEnclosed(from: i32, start: i32, end: i32, to: i32): boolean {
  if (start === from || end === to) return false
  if (closesEscapedQuote(from, start, end, to)) return true
  const opener = byteAt(start - 1)
  const closer = byteAt(pastBackslashes(end, to))
  if (opener === QUOTE || closer === 0) return closer === QUOTE
  return isOneOf(opener, letters('<>')) ? isOneOf(closer, letters('<>')) : closer === mateOf(opener)
}

export function mayEndSentence(byte: i32): boolean {
  const isBracket = isOpeningBracket(byte) || isClosingBracket(byte)
  return isBracket || isOneOf(byte, letters('.,;:')) || isOneOf(byte, letters("!?'"))
}

/** Leaves out the punctuation and the unmatched brackets at a word's end, which belong to the sentence. */
export function withoutPunctuation(from: i32, start: i32, end: i32, to: i32): i32 {
  if (isLetterOrDigit(byteAt(end - 1)) || isEnclosed(from, start, end, to)) return end
  let unmatched = 0
  let isCounted = false
  for (; end > start + 1; end--) {
    const last = byteAt(end - 1)
    if (isClosingBracket(last)) {
      if (!isCounted) unmatched = surplusOfClosers(start, end)
      isCounted = true
      if (unmatched-- <= 0) break
    } else if (isOpeningBracket(last)) unmatched++
    else if (!mayEndSentence(last)) break
  }
  return end
}

function surplusOfClosers(at: i32, to: i32): i32 {
  let surplus = 0
  for (; at < to; at++) surplus += isClosingBracket(byteAt(at)) ? 1 : isOpeningBracket(byteAt(at)) ? -1 : 0
  return surplus
}
