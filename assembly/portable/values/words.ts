// The smallest parts of a line: words, and fields in quotes or brackets.
import { byteAt, find, findEither, findFar } from '../../twins/primitives'
import { BACKSLASH, CR, LF, QUOTE, SPACE, TAB } from '../bytes/ascii'
import { letters, spells } from '../bytes/characters'

/** What stands between words. */
// @inline
export function isGap(byte: i32): boolean {
  return byte === SPACE || byte === TAB
}

// @inline
export function isLineEnd(byte: i32): boolean {
  return byte === LF || byte === CR
}

// @inline
export function skipGaps(at: i32, to: i32): i32 {
  while (at < to && isGap(byteAt(at))) at++
  return at
}

// @inline
export function pastByteOrderMark(at: i32): i32 {
  return spells(at, letters('\xef\xbb\xbf')) ? at + 3 : at
}

// @inline
export function wordEnd(at: i32, to: i32): i32 {
  return findEither(at, to, SPACE, TAB)
}

// @inline
export function startsWord(from: i32, at: i32): boolean {
  return at === from || isGap(byteAt(at - 1))
}

/** A line break ends a word too, because a line that is stored in a cell or a JSON string may include one. */
// @inline
function endsWord(at: i32, to: i32): boolean {
  return at >= to || isGap(byteAt(at)) || isLineEnd(byteAt(at))
}

// @inline
export function isQuotedWord(from: i32, to: i32): boolean {
  return to - from > 1 && byteAt(from) === QUOTE && byteAt(to - 1) === QUOTE
}

/** The next quote from `at` on that starts a word, or `to`. The line starts at `from`. */
// @inline
export function openingQuote(from: i32, at: i32, to: i32): i32 {
  at = find(at, to, QUOTE)
  while (at < to && !startsWord(from, at)) at = find(at + 1, to, QUOTE)
  return at
}

/** Finds the closing quote for `open`, or returns `to`. It must end a word, though a comma or semicolon may follow. */
// @inline
export function closingQuote(open: i32, to: i32): i32 {
  let at = open + 1
  while (true) {
    at = findEither(at, to, QUOTE, BACKSLASH)
    if (at === to) break
    const next = byteAt(at + 1)
    const isPunctuated = next === letters(',') || next === letters(';')
    if (byteAt(at) === BACKSLASH) at++
    else if (endsWord(at + (isPunctuated ? 2 : 1), to)) break
    at++
  }
  return at
}

/** Whether the bracket here may enclose a field. That of `[::1]:80` closes within its word, and does not. */
export function opensBrackets(at: i32, to: i32): boolean {
  const stop = findFar(at, to, letters(']'), SPACE, TAB)
  return isGap(byteAt(stop)) || endsWord(stop + 1, to)
}

/** Finds the closing bracket for `open`, or returns `to`. It must end a word. */
export function closingBracket(open: i32, to: i32): i32 {
  let at = find(open + 1, to, letters(']'))
  while (!endsWord(at + 1, to)) at = find(at + 1, to, letters(']'))
  return at
}
