// Single bytes, units and words. A word may lie at any address.
import { HEX_VALUES } from '../portable/layout'

// @inline
export function byteAt(at: i32): i32 {
  return load<u8>(at)
}

// @inline
export function setByte(at: i32, byte: i32): void {
  store<u8>(at, byte)
}

// @inline
export function unitAt(at: i32): i32 {
  return load<u16>(at)
}

// @inline
export function setUnit(at: i32, unit: i32): void {
  store<u16>(at, unit)
}

// @inline
export function wordAt(at: i32): i32 {
  return load<i32>(at)
}

// @inline
export function setWord(at: i32, word: i32): void {
  store<i32>(at, word)
}

/** The value of a hex digit, or -1. */
// @inline
export function hexValue(code: i32): i32 {
  return code < 0x100 ? load<i8>(HEX_VALUES + code) : -1
}

// @inline
export function least(a: i32, b: i32): i32 {
  return min(a, b)
}

/** The low 32 bits of the product. */
// @inline
export function multiply(a: i32, b: i32): i32 {
  return a * b
}
