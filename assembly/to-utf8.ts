import { DECLINED, SQUEEZE_UTF8 } from './layout'
import { countBits } from './vector'

@inline function each(unit: i32): v128 {
  return i16x8.splat(<i16>unit)
}

@inline function matches(units: v128, bits: i32, value: i32): v128 {
  return i16x8.eq(v128.and(units, each(bits)), each(value))
}

/** The last two bytes of each unit's UTF-8, as two continuation bytes. */
@inline function lastTwelveBits(units: v128): v128 {
  const bits = v128.bitselect(i16x8.shr_u(units, 6), i16x8.shl(units, 8), each(0x00ff))
  return v128.bitselect(bits, each(0x8080), each(0x3f3f))
}

/**
 * Writes eight units as UTF-8. Each is spread over four lanes, of which it keeps one to three:
 *
 *   lanes       lead  ·  middle  last
 *   ASCII        -    -    -      x
 *   two bytes    -    -    x      x     also each half of a surrogate pair
 *   three bytes  x    -    x      x
 */
@inline function writeEight(at: i32, out: i32): i32 {
  const units = v128.load(at)
  const ascii = i16x8.lt_u(units, each(0x80))
  let short = i16x8.lt_u(units, each(0x800))
  let tails = v128.or(lastTwelveBits(units), v128.and(short, each(0x40)))
  tails = v128.bitselect(i16x8.shl(units, 8), tails, ascii)

  const surrogates = matches(units, 0xf800, 0xd800)
  if (v128.any_true(surrogates)) {
    const before = v128.load(at - 2)
    const highs = matches(units, 0xfc00, 0xd800)
    const paired = v128.bitselect(matches(v128.load(at, 2), 0xfc00, 0xdc00), matches(before, 0xfc00, 0xd800), highs)
    if (v128.any_true(v128.andnot(surrogates, paired))) return DECLINED
    const topBits = i16x8.shr_u(i16x8.sub(units, each(0xd7c0)), 2)
    const lowBits = v128.bitselect(units, i16x8.shl(before, 10), each(0x3ff))
    const halves = lastTwelveBits(v128.bitselect(topBits, lowBits, highs))
    tails = v128.bitselect(v128.or(halves, v128.and(highs, each(0x70))), tails, surrogates)
    short = v128.or(short, surrogates)
  }

  const leads = v128.or(i16x8.shr_u(units, 12), each(0xe0))
  const dropped = i8x16.bitmask(v128.bitselect(short, ascii, each(0x00ff)))
  const low = dropped & 0xff
  const high = dropped >>> 8
  const first = v128.shuffle<u16>(leads, tails, 0, 8, 1, 9, 2, 10, 3, 11)
  const second = v128.shuffle<u16>(leads, tails, 4, 12, 5, 13, 6, 14, 7, 15)
  v128.store(out, i8x16.swizzle(first, v128.load(low << 4, SQUEEZE_UTF8)))
  out += 12 - countBits(low)
  v128.store(out, i8x16.swizzle(second, v128.load(high << 4, SQUEEZE_UTF8)))
  return out + 12 - countBits(high)
}

/** Transcodes UTF-16 and returns the end of the output. Declines a lone surrogate. */
export function toUtf8(from: i32, to: i32, out: i32): i32 {
  v128.store(to, each(0))
  v128.store(to, each(0), 16)
  for (; from < to; from += 32) {
    const first = v128.load(from)
    const second = v128.load(from, 16)
    if (v128.any_true(v128.and(v128.or(first, second), each(0xff80)))) {
      out = writeEight(from, out)
      if (out == DECLINED) return DECLINED
      out = writeEight(from + 16, out)
      if (out == DECLINED) return DECLINED
    } else {
      v128.store(out, i8x16.narrow_i16x8_u(first, second))
      out += 16
    }
  }
  return out - ((from - to) >> 1)
}
