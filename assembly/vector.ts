// Lane operations that the kernels share. A mask has all ones in the lanes that it marks.
import { BIT_COUNTS } from './layout'

@inline export function splat(byte: i32): v128 {
  return i8x16.splat(<i8>byte)
}

@inline export function equals(bytes: v128, byte: i32): v128 {
  return i8x16.eq(bytes, splat(byte))
}

@inline export function atLeast(bytes: v128, byte: i32): v128 {
  return i8x16.ge_u(bytes, splat(byte))
}

@inline export function highBit(bytes: v128): v128 {
  return i8x16.lt_s(bytes, splat(0))
}

@inline export function countBits(mask: i32): i32 {
  return load<u8>(mask, BIT_COUNTS)
}

/** Each lane's neighbour one to three places back, or one or two places on, across two blocks. */
@inline export function back1(before: v128, block: v128): v128 {
  return i8x16.shuffle(before, block, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30)
}

@inline export function back2(before: v128, block: v128): v128 {
  return i8x16.shuffle(before, block, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29)
}

@inline export function back3(before: v128, block: v128): v128 {
  return i8x16.shuffle(before, block, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28)
}

@inline export function ahead1(block: v128, after: v128): v128 {
  return i8x16.shuffle(block, after, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16)
}

@inline export function ahead2(block: v128, after: v128): v128 {
  return i8x16.shuffle(block, after, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17)
}

/** a0 b0 a1 b1 … a7 b7 */
@inline export function zipLow(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
}

/** a8 b8 a9 b9 … a15 b15 */
@inline export function zipHigh(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
}

/**
 * Marks the bytes that are not in `set`. A byte's low nibble picks one of the set's 16 bytes and
 * its high nibble picks the bit; bytes above 127 pick no bit.
 */
@inline export function outside(bytes: v128, set: v128): v128 {
  const row = i8x16.swizzle(set, v128.and(bytes, splat(0x0f)))
  const bit = i8x16.swizzle(i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0), i8x16.shr_u(bytes, 4))
  return equals(v128.and(row, bit), 0)
}

/** Gives 0x80 + its value for a hex digit, and 0 for any other byte. */
@inline export function hexValues(bytes: v128): v128 {
  const digits = i8x16(-128, -127, -126, -125, -124, -123, -122, -121, -120, -119, 0, 0, 0, 0, 0, 0)
  const letters = i8x16(0, -118, -117, -116, -115, -114, -113, 0, 0, 0, 0, 0, 0, 0, 0, 0)
  return v128.or(
    i8x16.swizzle(digits, v128.xor(bytes, splat(0x30))),
    i8x16.swizzle(letters, v128.xor(v128.or(bytes, splat(0x20)), splat(0x60))),
  )
}

/** Turns each space into `+`, or each `+` into a space: `byte` says which. */
@inline export function swapPlus(bytes: v128, byte: i32): v128 {
  return v128.xor(bytes, v128.and(equals(bytes, byte), splat(0x20 ^ 0x2b)))
}

/** Marks each CR that an LF follows. */
@inline export function crBeforeLf(at: i32): v128 {
  return v128.and(equals(v128.load(at), 0x0d), equals(v128.load(at, 1), 0x0a))
}
