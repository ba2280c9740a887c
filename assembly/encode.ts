import { EXPAND, KEEP_ESCAPES, LINES, LOWER_HEX, PLUS } from './layout'
import {
  back1, back2, countBits, crBeforeLf, equals, hexValues, highBit, outside, splat, swapPlus, zipHigh, zipLow,
} from './vector'

/**
 * Writes eight bytes, escaping those in `mask`. `pairs` holds two lanes for each, all XOR `%`, so
 * that the lanes which the swizzle leaves zero come out as `%`.
 *
 *   bytes    a     space b     …
 *   pairs    a ·   2 0   b ·   …
 *   result   a   % 2 0   b     …
 */
@inline function expand(pairs: v128, mask: i32, out: i32): i32 {
  const percent = splat(0x25)
  v128.store(out, v128.xor(i8x16.swizzle(pairs, v128.load(mask << 5, EXPAND)), percent))
  v128.store(out, v128.xor(i8x16.swizzle(pairs, v128.load(mask << 5, EXPAND + 16)), percent), 16)
  return out + 8 + 2 * countBits(mask)
}

/** Escapes the bytes that are not in `set`, and returns the end of the output. */
export function encodeBytes(from: i32, to: i32, out: i32, flags: i32, set: v128): i32 {
  const upper = i8x16(48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 65, 66, 67, 68, 69, 70)
  const digits = v128.xor(v128.or(upper, splat(flags & LOWER_HEX ? 0x20 : 0)), splat(0x25))
  // The last block is filled up with bytes that always take three, which are then taken off.
  const displaced = v128.load(to)
  v128.store(to, splat(0xff))

  let startsBefore = splat(0)
  for (; from < to; from += 16) {
    let bytes = v128.load(from)
    let escaped = outside(bytes, set)
    if (flags & (PLUS | LINES | KEEP_ESCAPES)) {
      if (flags & LINES) escaped = v128.andnot(escaped, crBeforeLf(from))
      if (flags & KEEP_ESCAPES) {
        const twoDigits = highBit(v128.and(hexValues(v128.load(from, 1)), hexValues(v128.load(from, 2))))
        const starts = v128.and(equals(bytes, 0x25), twoDigits)
        const inside = v128.or(back1(startsBefore, starts), back2(startsBefore, starts))
        escaped = v128.andnot(escaped, v128.or(starts, inside))
        startsBefore = starts
      }
      if (flags & PLUS) bytes = swapPlus(bytes, 0x20)
    }
    const high = i8x16.swizzle(digits, i8x16.shr_u(bytes, 4))
    const first = v128.bitselect(high, v128.xor(bytes, splat(0x25)), escaped)
    const second = i8x16.swizzle(digits, v128.and(bytes, splat(0x0f)))
    const mask = i8x16.bitmask(escaped)
    out = expand(zipLow(first, second), mask & 0xff, out)
    out = expand(zipHigh(first, second), mask >>> 8, out)
  }

  v128.store(to, displaced)
  return out - (from - to) * 3
}
