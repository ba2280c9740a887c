import { SQUEEZE_UTF8, UNSOUND } from '../portable/bytes/layout'
import { count, gatherer, highGaps, lowGaps, splat, toBits, zeros, zipHigh, zipLow } from './lanes'

// Sixteen units are handled as two vectors: their low bytes and their high bytes.

// @inline
function lowBytes(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30)
}

// @inline
function highBytes(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31)
}

// @inline
function surrogateKind(high: v128, kind: i32): v128 {
  return i8x16.eq(v128.and(high, splat(0xfc)), splat(kind))
}

// @inline
function squeeze(bytes: v128, kept: u64, out: i32, gather: u64): i32 {
  v128.store(out, i8x16.swizzle(bytes, v128.load(SQUEEZE_UTF8 + (toBits(kept, gather) << 4))))
  return out + 4 + count(kept)
}

/**
 * Transcodes UTF-16 and returns the end of the output. A lone surrogate gives UNSOUND.
 * Each unit is spread over four lanes, of which it keeps one to three:
 *
 *   lanes       lead  ·  middle  last
 *   ASCII        -    -    -      x
 *   two bytes    -    -    x      x     also each half of a surrogate pair
 *   three bytes  x    -    x      x
 */
export function toUtf8(from: i32, to: i32, out: i32): i32 {
  const x08 = splat(0x08)
  const x3f = splat(0x3f)
  const x40 = splat(0x40)
  const x80 = splat(0x80)
  const xd8 = splat(0xd8)
  const xe0 = splat(0xe0)
  const gather = gatherer()
  v128.store(to, zeros())
  v128.store(to + 16, zeros())
  do {
    const a = v128.load(from)
    const b = v128.load(from + 16)
    const low = lowBytes(a, b)
    const high = highBytes(a, b)
    const beyondAscii = v128.or(high, v128.and(low, x80))
    if (!(i64x2.extract_lane(beyondAscii, 0) | i64x2.extract_lane(beyondAscii, 1))) {
      v128.store(out, low)
      out += 16
      continue
    }

    const ascii = i8x16.eq(beyondAscii, zeros())
    let short = i8x16.lt_u(high, x08)
    const sixBits = v128.or(i8x16.shl(high, 2), i8x16.shr_u(low, 6))
    let middle = v128.bitselect(sixBits, v128.or(x80, v128.and(short, x40)), x3f)
    let last = v128.bitselect(low, x80, v128.or(x3f, ascii))

    const surrogates = i8x16.lt_u(v128.xor(high, xd8), x08)
    if (v128.any_true(surrogates)) {
      const before0 = v128.load(from - 2)
      const before1 = v128.load(from + 14)
      const firsts = surrogateKind(high, 0xd8)
      const secondAfter = surrogateKind(highBytes(v128.load(from + 2), v128.load(from + 18)), 0xdc)
      const paired = v128.bitselect(secondAfter, surrogateKind(highBytes(before0, before1), 0xd8), firsts)
      if (v128.any_true(v128.andnot(surrogates, paired))) return UNSOUND
      // The first half gives the plane and four bits, and leaves its last two bits to the second.
      const plane = i8x16.add(v128.and(sixBits, splat(0x0f)), splat(1))
      const firstMiddle = v128.or(i8x16.shr_u(plane, 2), splat(0xf0))
      const firstLast = v128.bitselect(i8x16.shr_u(low, 2), i8x16.shl(plane, 4), splat(0x0f))
      const secondMiddle = v128.bitselect(sixBits, i8x16.shl(lowBytes(before0, before1), 4), splat(0x0f))
      middle = v128.bitselect(
        v128.bitselect(firstMiddle, v128.bitselect(secondMiddle, x80, x3f), firsts),
        middle,
        surrogates,
      )
      last = v128.bitselect(v128.bitselect(firstLast, x80, x3f), last, firsts)
      short = v128.or(short, surrogates)
    }

    const lead = v128.or(i8x16.shr_u(high, 4), xe0)
    const leadsA = zipLow(lead, lead)
    const leadsB = zipHigh(lead, lead)
    const tailsA = zipLow(middle, last)
    const tailsB = zipHigh(middle, last)
    const droppedA = zipLow(short, ascii)
    const droppedB = zipHigh(short, ascii)
    out = squeeze(v128.shuffle<u16>(leadsA, tailsA, 0, 8, 1, 9, 2, 10, 3, 11), lowGaps(droppedA), out, gather)
    out = squeeze(
      v128.shuffle<u16>(leadsA, tailsA, 4, 12, 5, 13, 6, 14, 7, 15),
      highGaps(droppedA),
      out,
      gather,
    )
    out = squeeze(v128.shuffle<u16>(leadsB, tailsB, 0, 8, 1, 9, 2, 10, 3, 11), lowGaps(droppedB), out, gather)
    out = squeeze(
      v128.shuffle<u16>(leadsB, tailsB, 4, 12, 5, 13, 6, 14, 7, 15),
      highGaps(droppedB),
      out,
      gather,
    )
  } while ((from += 32) < to)
  return out - ((from - to) >> 1)
}
