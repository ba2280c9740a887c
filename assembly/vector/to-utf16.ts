import { FIELDS, OUTPUT, SQUEEZE_UNITS, TEXT, UNSOUND } from '../portable/bytes/layout'
import {
  anyHighBit,
  atLeast,
  back1,
  back2,
  back3,
  count,
  countBefore,
  gatherer,
  highGaps,
  lowGaps,
  splat,
  toBits,
  zeros,
  zipHigh,
  zipLow,
} from './lanes'

/** Overwrites the 32 bytes after the data. */
export function isAscii(from: i32, to: i32): bool {
  v128.store(to, zeros())
  v128.store(to + 16, zeros())
  do {
    if (anyHighBit(v128.or(v128.load(from), v128.load(from + 16)))) return false
  } while ((from += 32) < to)
  return true
}

// @inline
function squeeze(units: v128, kept: u64, out: i32, gather: u64): i32 {
  v128.store(out, i8x16.swizzle(units, v128.load(SQUEEZE_UNITS + (toBits(kept, gather) << 4))))
  return out + 2 * count(kept)
}

/**
 * Transcodes UTF-8 in OUTPUT to TEXT, and returns the number of units. It gives UNSOUND for what
 * is not UTF-8, and turns the byte positions in FIELDS into unit positions.
 *
 * A character's last lane looks back to build its unit, and the lanes before it are dropped:
 *
 *   bytes   61   C3 A9   E4 B8 AD   F0 9F 98   80
 *   units   0061 ·  00E9 ·  ·  4E2D ·  ·  D83D DE00
 */
export function toUtf16(from: i32, to: i32): i32 {
  const x0f = splat(0x0f)
  const xc0 = splat(0xc0)
  const xd8 = splat(0xd8)
  const xe0 = splat(0xe0)
  const xf0 = splat(0xf0)
  const xf8 = splat(0xf8)
  const gather = gatherer()
  v128.store(to, zeros())
  let out = TEXT
  let mark = FIELDS
  let markAt = OUTPUT + load<i32>(mark)
  let faults = zeros()
  let lowestLead = splat(0xff)
  let before = zeros()
  let fourthPending = false
  do {
    const bytes = v128.load(from)
    const last1 = back1(before, bytes)
    const start = out
    let keptA = lowGaps(zeros())
    let keptB = keptA
    if (anyHighBit(v128.or(bytes, last1))) {
      const last2 = back2(before, bytes)
      const continues = i8x16.lt_s(bytes, xc0)
      const third = i8x16.ge_u(last2, xe0)
      let low = v128.bitselect(i16x8.shl(last1, 6), bytes, v128.and(continues, xc0))
      let high = v128.and(
        v128.bitselect(i16x8.shr_u(last1, 2), v128.and(i16x8.shl(last2, 4), third), x0f),
        continues,
      )
      let expected = v128.or(i8x16.ge_u(last1, xc0), third)
      // Three bytes may give neither a unit below 0x800 nor a surrogate.
      const top = v128.and(high, xf8)
      let outOfRange = v128.and(third, v128.or(i8x16.eq(top, zeros()), i8x16.eq(top, xd8)))

      const thirdOfFour = i8x16.ge_u(last2, xf0)
      if (v128.any_true(thirdOfFour) || fourthPending) {
        // So far the third lane holds the code point's top 15 bits; its surrogate is 0xD7C0 + the top 11.
        const fourth = i8x16.ge_u(back3(before, bytes), xf0)
        const middleBits = v128.or(i8x16.shl(high, 4), i8x16.shr_u(low, 4))
        const lead = i8x16.sub(i8x16.add(i8x16.shr_u(high, 4), splat(0xd7)), atLeast(middleBits, 0x40))
        low = v128.bitselect(i8x16.add(middleBits, xc0), low, thirdOfFour)
        high = v128.bitselect(lead, v128.or(high, v128.and(fourth, splat(0xdc))), thirdOfFour)
        outOfRange = v128.bitselect(i8x16.ne(v128.and(lead, splat(0xfc)), xd8), outOfRange, thirdOfFour)
        expected = v128.or(expected, fourth)
        fourthPending = i8x16.extract_lane_u(thirdOfFour, 15) !== 0
      }
      faults = v128.or(faults, v128.or(v128.xor(continues, expected), outOfRange))
      lowestLead = i8x16.min_u(lowestLead, v128.xor(bytes, xc0))

      const dropped = v128.or(i8x16.ge_u(bytes, xc0), i8x16.ge_u(last1, xe0))
      keptA = lowGaps(dropped)
      keptB = highGaps(dropped)
      out = squeeze(zipLow(low, high), keptA, out, gather)
      out = squeeze(zipHigh(low, high), keptB, out, gather)
    } else {
      v128.store(out, i16x8.extend_low_i8x16_u(bytes))
      v128.store(out + 16, i16x8.extend_high_i8x16_u(bytes))
      out += 32
    }
    while (markAt < from + 16) {
      store<i32>(mark, ((start - TEXT) >> 1) + countBefore(keptA, keptB, markAt - from))
      markAt = OUTPUT + load<i32>((mark += 4))
    }
    before = bytes
    // One lane past the end is read, so that a sequence cut short is a fault.
  } while ((from += 16) <= to)

  // 0xC0 and 0xC1 would start an overlong pair.
  faults = v128.or(faults, i8x16.lt_u(lowestLead, splat(2)))
  return v128.any_true(faults) ? UNSOUND : ((out - TEXT) >> 1) - (from - to)
}
