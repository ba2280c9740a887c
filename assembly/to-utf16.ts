import { DECLINED, FIELDS, OUTPUT, SQUEEZE_UNITS, TEXT } from './layout'
import { atLeast, back1, back2, back3, countBits, equals, highBit, splat, zipHigh, zipLow } from './vector'

/** Overwrites the 32 bytes after the data. */
export function isAscii(from: i32, to: i32): bool {
  v128.store(to, splat(0))
  v128.store(to, splat(0), 16)
  for (; from < to; from += 32) {
    if (v128.any_true(highBit(v128.or(v128.load(from), v128.load(from, 16))))) return false
  }
  return true
}

@inline function matches(bytes: v128, bits: i32, value: i32): v128 {
  return equals(v128.and(bytes, splat(bits)), value)
}

@inline function squeeze(units: v128, dropped: i32, out: i32): i32 {
  v128.store(out, i8x16.swizzle(units, v128.load(dropped << 4, SQUEEZE_UNITS)))
  return out + 16 - 2 * countBits(dropped)
}

/**
 * Transcodes UTF-8 in OUTPUT to TEXT, and returns the number of units. It declines
 * what is not UTF-8, and turns the byte positions in FIELDS into unit positions.
 *
 * A character's last lane looks back to build its unit, and the lanes before it are dropped:
 *
 *   bytes   61   C3 A9   E4 B8 AD   F0 9F 98   80
 *   units   0061 ·  00E9 ·  ·  4E2D ·  ·  D83D DE00
 */
export function toUtf16(from: i32, to: i32): i32 {
  v128.store(to, splat(0))
  let out = TEXT
  let mark = FIELDS
  let faults = splat(0)
  let before = splat(0)
  // One lane past the end is read, so that a sequence cut short is a fault.
  for (; from <= to; from += 16) {
    const bytes = v128.load(from)
    const last1 = back1(before, bytes)
    const start = out
    let dropped = 0
    if (v128.any_true(highBit(v128.or(bytes, last1)))) {
      const last2 = back2(before, bytes)
      const continues = i8x16.lt_s(bytes, splat(0xc0))
      const third = atLeast(last2, 0xe0)
      const fourth = atLeast(back3(before, bytes), 0xf0)
      let low = v128.bitselect(i8x16.shl(last1, 6), bytes, v128.and(continues, splat(0xc0)))
      let high = v128.bitselect(v128.and(i8x16.shr_u(last1, 2), continues), v128.and(i8x16.shl(last2, 4), third), splat(0x0f))

      const misplaced = v128.xor(continues, v128.or(v128.or(atLeast(last1, 0xc0), third), fourth))
      const overlongPair = matches(bytes, 0xfe, 0xc0)
      let outOfRange = v128.and(third, v128.or(matches(high, 0xf8, 0), matches(high, 0xf8, 0xd8)))

      const thirdOfFour = atLeast(last2, 0xf0)
      if (v128.any_true(v128.or(thirdOfFour, fourth))) {
        // So far the third lane holds the code point's top 15 bits; its surrogate is 0xD7C0 + the top 11.
        const middleBits = v128.or(i8x16.shl(high, 4), i8x16.shr_u(low, 4))
        const lead = i8x16.sub(i8x16.add(i8x16.shr_u(high, 4), splat(0xd7)), atLeast(middleBits, 0x40))
        low = v128.bitselect(i8x16.add(middleBits, splat(0xc0)), low, thirdOfFour)
        high = v128.bitselect(lead, v128.or(high, v128.and(fourth, splat(0xdc))), thirdOfFour)
        outOfRange = v128.bitselect(v128.not(matches(lead, 0xfc, 0xd8)), outOfRange, thirdOfFour)
      }
      faults = v128.or(faults, v128.or(v128.or(misplaced, overlongPair), outOfRange))

      dropped = i8x16.bitmask(v128.or(atLeast(bytes, 0xc0), atLeast(last1, 0xe0)))
      out = squeeze(zipLow(low, high), dropped & 0xff, out)
      out = squeeze(zipHigh(low, high), dropped >>> 8, out)
    } else {
      v128.store(out, i16x8.extend_low_i8x16_u(bytes))
      v128.store(out, i16x8.extend_high_i8x16_u(bytes), 16)
      out += 32
    }
    for (let lane: i32; (lane = load<i32>(mark) - (from - OUTPUT)) < 16; mark += 4) {
      store<i32>(mark, ((start - TEXT) >> 1) + lane - popcnt(dropped & ((1 << lane) - 1)))
    }
    before = bytes
  }
  return v128.any_true(faults) ? DECLINED : ((out - TEXT) >> 1) - (from - to)
}
