// Kinds of character, and short pieces of text.
import { byteAt, multiply, wordAt } from '../../twins/primitives'
import { letters } from './letters'

export { letters }

// @inline
export function isWithin(code: i32, lowest: i32, highest: i32): boolean {
  return ((code - lowest) | (highest - code)) >= 0
}

// @inline
export function isDigit(code: i32): boolean {
  return isWithin(code, letters('0'), letters('9'))
}

// @inline
export function isCapital(code: i32): boolean {
  return isWithin(code, letters('A'), letters('Z'))
}

// @inline
export function isLetter(code: i32): boolean {
  return isWithin(code | 0x20, letters('a'), letters('z'))
}

// @inline
export function isLetterOrDigit(code: i32): boolean {
  return isLetter(code) || isDigit(code)
}

/** Whether a byte of UTF-8 is any but the first of its character. */
// @inline
export function isContinuation(byte: i32): boolean {
  return byte >> 6 === 0b10
}

/** The byte here. If it is a letter, it is given in lower case. */
// @inline
export function smallLetterAt(at: i32): i32 {
  return byteAt(at) | 0x20
}

/** Whether these `letters` stand at an address. */
// @inline
export function spells(at: i32, text: i32): boolean {
  const unused = text >> 24 !== 0 ? 0 : text >> 16 !== 0 ? 8 : 16
  return wordAt(at) << unused === text << unused
}

/** Whether a character is one of these `letters`. It looks for a zero byte in their differences from it. */
// @inline
export function isOneOf(code: i32, text: i32): boolean {
  const differences = text ^ multiply(code, 0x01010101)
  return ((differences - 0x01010101) & ~differences & ~0x7f7f7f7f) !== 0 && isWithin(code, 1, 0x7f)
}
