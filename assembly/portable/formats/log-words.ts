// The smallest parts of a log's line: words, and fields in quotes or brackets.
import { byteAt, find, findEither, findFar } from '../../twins/primitives'
import { BACKSLASH, CLOSE_BRACKET, COMMA, CR, DASH, LF, QUOTE, SEMICOLON, SPACE, TAB } from '../ascii'
import { addColumn } from '../records/fields'
import { NULL_MARK } from '../records/kinds'

/** The closing quote of the field that `nextQuoted` found last. */
export let quotedEnd: i32 = 0

/** As `addColumn`, but a lone `-` is a null. */
// @inline
export function addLogField(choice: i32, start: i32, end: i32, quoting: i32): i32 {
  const isDash = end - start === 1 && byteAt(start) === DASH
  return addColumn(choice, start, end, isDash ? NULL_MARK : quoting)
}

// @inline
export function skipGaps(at: i32, to: i32): i32 {
  while (at < to && isGap(byteAt(at))) at++
  return at
}

// @inline
export function wordEnd(at: i32, to: i32): i32 {
  return findEither(at, to, SPACE, TAB)
}

// @inline
export function isQuotedWord(from: i32, to: i32): boolean {
  return to - from > 1 && (byteAt(from) === QUOTE ? byteAt(to - 1) === QUOTE : false)
}

/** What stands between a log's fields. */
// @inline
export function isGap(byte: i32): boolean {
  return byte === SPACE || byte === TAB
}

/** A line break ends a word too, because a log line that is stored in a cell or a JSON string may include one. */
// @inline
function endsWord(at: i32, to: i32): boolean {
  if (at >= to || isGap(byteAt(at))) return true
  return byteAt(at) === LF || byteAt(at) === CR
}

/** Finds the closing quote for `open`, or returns `to`. It must end a word, though a comma or semicolon may follow. */
// @inline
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

/** Whether the bracket here may enclose a field. That of `[::1]:80` closes within its word, and does not. */
export function opensBrackets(at: i32, to: i32): boolean {
  const stop = findFar(at, to, CLOSE_BRACKET, SPACE, TAB)
  return stop === to || isGap(byteAt(stop)) ? true : endsWord(stop + 1, to)
}

/** Finds the closing bracket for `open`, or returns `to`. It must end a word. */
export function closingBracket(open: i32, to: i32): i32 {
  let at = find(open + 1, to, CLOSE_BRACKET)
  while (!endsWord(at + 1, to)) at = find(at + 1, to, CLOSE_BRACKET)
  return at
}

/** Finds the opening quote of the next quoted field from `at` on, or returns `to`. The line starts at `from`. */
// @inline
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
