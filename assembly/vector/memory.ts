// Single bytes, units and words. A word may lie at any address.
import { HEX_VALUES } from '../portable/bytes/layout'

// @inline
export function byteAt(at: i32): i32 {
  return load<u8>(at)
}

// @inline
export function setByte(at: i32, byte: i32): void {
  store<u8>(at, byte)
}

/** `width` is that of a character in memory: 1 for bytes, 2 for UTF-16. */
// @inline
export function codeAt(at: i32, width: i32): i32 {
  return width === 1 ? load<u8>(at) : load<u16>(at)
}

/** Returns the end of what it wrote. It may write one byte past that. */
// @inline
export function putCode(out: i32, code: i32, width: i32): i32 {
  store<u16>(out, code)
  return out + width
}

// @inline
export function wordAt(at: i32): i32 {
  return load<i32>(at)
}

// @inline
export function setWord(at: i32, word: i32): void {
  store<i32>(at, word)
}

// @inline
function hexValueAt(at: i32, width: i32): i32 {
  return load<i8>(width === 1 ? <i32>load<u8>(at) : min(<i32>load<u16>(at), 0xff), HEX_VALUES)
}

/** The byte of the two hex digits here, or a negative number. */
// @inline
export function hexPairAt(at: i32, width: i32): i32 {
  return (hexValueAt(at, width) << 4) | hexValueAt(at + width, width)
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
