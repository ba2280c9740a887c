// Kinds of character.

// @inline
export function isWithin(code: i32, lowest: i32, highest: i32): boolean {
  return ((code - lowest) | (highest - code)) >= 0
}

// @inline
export function isDigit(code: i32): boolean {
  return isWithin(code, 0x30, 0x39)
}

// @inline
export function isCapital(code: i32): boolean {
  return isWithin(code, 0x41, 0x5a)
}

// @inline
export function isLetter(code: i32): boolean {
  return isWithin(code | 0x20, 0x61, 0x7a)
}

/** Whether a byte of UTF-8 is any but the first of its character. */
// @inline
export function isContinuation(byte: i32): boolean {
  return byte >> 6 === 0b10
}
