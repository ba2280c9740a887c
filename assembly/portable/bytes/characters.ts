// Kinds of character, and short pieces of text.
import { byteAt, wordAt } from '../../twins/primitives'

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

/** One to four bytes of text, as the number that `wordAt` reads. Both builds put that number in place of the call. */
export function letters(text: string): i32 {
  let word = 0
  for (let i = 0; i < text.length; i++) word |= text.charCodeAt(i) << (i * 8)
  return word
}

/** Whether these `letters` stand at an address. */
// @inline
export function spells(at: i32, text: i32): boolean {
  const unused = text >> 24 !== 0 ? 0 : text >> 16 !== 0 ? 8 : 16
  return wordAt(at) << unused === text << unused
}
