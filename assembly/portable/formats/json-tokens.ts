// The smallest parts of JSON: https://www.rfc-editor.org/rfc/rfc8259. In JSON, `nextMark` stops at quotes, backslashes
// and LFs.
import { byteAt, nextMark, wordAt } from '../../twins/primitives'
import { BACKSLASH, CR, DASH, DOT, LF, NINE, PLUS_SIGN, SPACE, TAB, ZERO } from '../ascii'
import { isDigit, isLetter } from '../characters'

// Four letters of a keyword, as the little-endian integer that `wordAt` reads.
export const NULL = 0x6c6c756e
const TRUE = 0x65757274
const FALS = 0x736c6166
const INFI = 0x69666e49
const NITY = 0x7974696e
const NAN = 0x4e614e

// @inline
export function isSpace(byte: i32): boolean {
  if (byte >= SPACE) return byte === SPACE
  return byte === LF || byte === TAB ? true : byte === CR
}

/** Given the first mark within a string, finds its closing quote, or the LF that cuts it short. */
export function pastEscapes(at: i32): i32 {
  while (byteAt(at) === BACKSLASH) at = byteAt(at + 1) === LF ? at + 1 : nextMark(at + 2)
  return at
}

/** The end of what may be a number or a word. */
// @inline
export function scalarEnd(at: i32): i32 {
  while (isDigit(byteAt(at)) || isLetter(byteAt(at)) ? true : isSignOrDot(byteAt(at))) at++
  return at
}

// @inline
function isSignOrDot(byte: i32): boolean {
  return byte === DOT || byte === DASH ? true : byte === PLUS_SIGN
}

// @inline
export function isNull(from: i32, to: i32): boolean {
  return to - from === 4 && wordAt(from) === NULL
}

export function isBoolean(from: i32, to: i32): boolean {
  if (to - from === 4) return wordAt(from) === TRUE
  return to - from === 5 && (wordAt(from) === FALS ? byteAt(from + 4) === 0x65 : false)
}

/**
 * Whether the text is a keyword. `NaN` and `Infinity` count, since Python writes them and copying them does no harm.
 */
export function isWord(from: i32, to: i32): boolean {
  if (isNull(from, to) || isBoolean(from, to)) return true
  if (to - from === 3) return (wordAt(from) & 0xffffff) === NAN
  if (byteAt(from) === DASH) from++
  return to - from === 8 && (wordAt(from) === INFI ? wordAt(from + 4) === NITY : false)
}

export function isNumber(at: i32, to: i32): boolean {
  if (byteAt(at) === DASH) at++
  at = byteAt(at) === ZERO ? at + 1 : pastDigits(at)
  if (at > 0 && byteAt(at) === DOT) at = pastDigits(at + 1)
  if (at > 0 && (byteAt(at) | 0x20) === 0x65) {
    const hasSign = byteAt(at + 1) === PLUS_SIGN || byteAt(at + 1) === DASH
    at = pastDigits(at + (hasSign ? 2 : 1))
  }
  return at === to
}

/** A loose test, enough for a number that is only copied: it has a number's characters and ends in a digit. */
// @inline
export function isLikeNumber(from: i32, to: i32): boolean {
  for (let at = from; at < to; at++) if (byteAt(at) > NINE && (byteAt(at) | 0x20) !== 0x65) return false
  return to > from && isDigit(byteAt(to - 1))
}

/** The end of a run of digits, or 0 if there is no digit. */
// @inline
function pastDigits(from: i32): i32 {
  let at = from
  while (isDigit(byteAt(at))) at++
  return at > from ? at : 0
}
