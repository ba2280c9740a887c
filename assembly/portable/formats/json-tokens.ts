// The smallest parts of JSON: https://www.rfc-editor.org/rfc/rfc8259. In JSON, `nextMark` stops at quotes, backslashes
// and LFs.
import { byteAt, nextMark, wordAt } from '../../twins/primitives'
import { BACKSLASH, CR, LF, SPACE, TAB } from '../bytes/ascii'
import { isDigit, isLetter, letters, smallLetterAt, spells } from '../bytes/characters'

// @inline
export function isSpace(byte: i32): boolean {
  if (byte >= SPACE) return byte === SPACE
  return byte === LF || byte === TAB || byte === CR
}

/** Given the first mark within a string, finds its closing quote, or the LF that cuts it short. */
export function pastEscapes(at: i32): i32 {
  while (byteAt(at) === BACKSLASH) at = byteAt(at + 1) === LF ? at + 1 : nextMark(at + 2)
  return at
}

/** The end of what may be a number or a word. */
// @inline
export function scalarEnd(at: i32): i32 {
  while (isDigit(byteAt(at)) || isLetter(byteAt(at)) || isSignOrDot(byteAt(at))) at++
  return at
}

// @inline
function isSignOrDot(byte: i32): boolean {
  return byte === letters('.') || byte === letters('-') || byte === letters('+')
}

// @inline
export function isNull(from: i32, to: i32): boolean {
  return to - from === 4 && spells(from, letters('null'))
}

export function isBoolean(from: i32, to: i32): boolean {
  if (to - from === 4) return spells(from, letters('true'))
  return to - from === 5 && spells(from, letters('fals')) && byteAt(from + 4) === letters('e')
}

/** Whether the text is a keyword. `NaN` and `Infinity` count, since Python writes them and copying them does no harm. */
export function isWord(from: i32, to: i32): boolean {
  if (isNull(from, to) || isBoolean(from, to)) return true
  if (to - from === 3) return spells(from, letters('NaN'))
  if (byteAt(from) === letters('-')) from++
  return to - from === 8 && spells(from, letters('Infi')) && spells(from + 4, letters('nity'))
}

/** Takes a token that `isLikeNumber` or `isWord` has passed. */
export function isNumber(at: i32, to: i32): boolean {
  if (byteAt(at) === letters('-')) at++
  if (!isDigit(byteAt(at))) return false
  at = pastFraction(byteAt(at) === letters('0') ? at + 1 : skipDigits(at))
  if (smallLetterAt(at) !== letters('e')) return at === to
  const hasSign = byteAt(at + 1) === letters('+') || byteAt(at + 1) === letters('-')
  return skipDigits(at + (hasSign ? 2 : 1)) === to
}

/** A loose test, enough for a number that is only copied: it has a number's characters and ends in a digit. */
// @inline
export function isLikeNumber(from: i32, to: i32): boolean {
  for (let at = from; at < to; at++)
    if (byteAt(at) > letters('9') && smallLetterAt(at) !== letters('e')) return false
  return isDigit(byteAt(to - 1))
}

// @inline
export function pastFraction(at: i32): i32 {
  return byteAt(at) === letters('.') && isDigit(byteAt(at + 1)) ? skipDigits(at + 1) : at
}

/** Times and ids are long, so this takes four digits at a time. */
// @inline
export function skipDigits(at: i32): i32 {
  while (areDigits(wordAt(at))) at += 4
  while (isDigit(byteAt(at))) at++
  return at
}

/** Without the bits of `0`, a digit is below 10, so it still fits four bits when 6 is added. No other byte does. */
// @inline
function areDigits(word: i32): boolean {
  const values = word ^ letters('0000')
  return ((values | (values + 0x06060606)) & ~0x0f0f0f0f) === 0
}
