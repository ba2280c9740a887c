// What each byte of a block is.
import { equals, splat, zeros } from './lanes'

export const NIBBLE_BITS = memory.data<u8>([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0], 16)
export const DIGIT_VALUES = memory.data<u8>(
  [128, 129, 130, 131, 132, 133, 134, 135, 136, 137, 0, 0, 0, 0, 0, 0],
  16,
)
export const LETTER_VALUES = memory.data<u8>([0, 138, 139, 140, 141, 142, 143, 0, 0, 0, 0, 0, 0, 0, 0, 0], 16)

/**
 * Marks the bytes that are not in `set`. A byte's low nibble picks one of the set's 16 bytes and
 * its high nibble picks the bit; bytes above 127 pick no bit.
 */
// @inline
export function nibblesOutside(high: v128, low: v128, set: v128, nibbleBits: v128): v128 {
  return i8x16.eq(v128.and(i8x16.swizzle(set, low), i8x16.swizzle(nibbleBits, high)), zeros())
}

// @inline
export function outside(bytes: v128, set: v128): v128 {
  return nibblesOutside(i8x16.shr_u(bytes, 4), v128.and(bytes, splat(0x0f)), set, v128.load(NIBBLE_BITS))
}

/** Gives 0x80 + its value for a hex digit, and 0 for any other byte. */
// @inline
export function hexValues(
  bytes: v128,
  digits: v128 = v128.load(DIGIT_VALUES),
  letters: v128 = v128.load(LETTER_VALUES),
  x20: v128 = splat(0x20),
  x30: v128 = splat(0x30),
  x60: v128 = splat(0x60),
): v128 {
  return v128.or(
    i8x16.swizzle(digits, v128.xor(bytes, x30)),
    i8x16.swizzle(letters, v128.xor(v128.or(bytes, x20), x60)),
  )
}

/** Marks each CR that an LF follows. */
// @inline
export function crBeforeLf(bytes: v128, at: i32): v128 {
  return v128.and(equals(bytes, 0x0d), equals(v128.load(at + 1), 0x0a))
}

/** Turns each space into `+`, or each `+` into a space: `byte` says which. */
// @inline
export function swapPlus(bytes: v128, byte: i32): v128 {
  return v128.xor(bytes, v128.and(equals(bytes, byte), splat(0x20 ^ 0x2b)))
}
