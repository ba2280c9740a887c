import { KEEP_ESCAPES, LINES, LOWER_HEX, PLUS } from '../portable/bytes/flags'
import { EXPAND } from '../portable/bytes/layout'
import { crBeforeLf, hexValues, NIBBLE_BITS, nibblesOutside, swapPlus } from './classify'
import {
  back1,
  back2,
  count,
  countBefore,
  gatherer,
  highBit,
  highLanes,
  lowLanes,
  splat,
  toBits,
  zeros,
  zipHigh,
  zipLow,
} from './lanes'

const HEX_DIGITS = memory.data<u8>([48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 65, 66, 67, 68, 69, 70], 16)

/**
 * Writes 16 of the up to 24 bytes that half a block becomes. `pairs` holds two lanes for each byte,
 * all XOR `%`, so that the lanes which the swizzle leaves zero come out as `%`.
 *
 *   bytes    a     space b     …
 *   pairs    a ·   2 0   b ·   …
 *   result   a   % 2 0   b     …
 */
// @inline
function expand(pairs: v128, shuffle: i32, out: i32, percent: v128): void {
  v128.store(out, v128.xor(i8x16.swizzle(pairs, v128.load(shuffle)), percent))
}

/** Escapes the bytes that are not in the rule's set, and returns the end of the output. */
export function encodeBytes(from: i32, to: i32, out: i32, rule: i32, flags: i32): i32 {
  if (from === to) return out
  const set = v128.load(rule)
  const percent = splat(0x25)
  const x0f = splat(0x0f)
  const nibbleBits = v128.load(NIBBLE_BITS)
  const digits = v128.xor(v128.or(v128.load(HEX_DIGITS), splat(flags & LOWER_HEX ? 0x20 : 0)), percent)
  const gather = gatherer()
  // LINES and KEEP_ESCAPES look ahead, and must find no LF or hex digit past the end.
  const displaced = load<u8>(to)
  if (flags & (LINES | KEEP_ESCAPES)) store<u8>(to, 0)
  let lanesA: u64
  let lanesB: u64

  let startsBefore = zeros()
  do {
    let bytes = v128.load(from)
    const high = i8x16.shr_u(bytes, 4)
    const low = v128.and(bytes, x0f)
    let escaped = nibblesOutside(high, low, set, nibbleBits)
    if (flags & (PLUS | LINES | KEEP_ESCAPES)) {
      if (flags & LINES) escaped = v128.andnot(escaped, crBeforeLf(bytes, from))
      if (flags & KEEP_ESCAPES) {
        const twoDigits = highBit(v128.and(hexValues(v128.load(from + 1)), hexValues(v128.load(from + 2))))
        const starts = v128.and(i8x16.eq(bytes, percent), twoDigits)
        const inside = v128.or(back1(startsBefore, starts), back2(startsBefore, starts))
        escaped = v128.andnot(escaped, v128.or(starts, inside))
        startsBefore = starts
      }
      if (flags & PLUS) bytes = swapPlus(bytes, 0x20)
    }

    lanesA = lowLanes(escaped)
    lanesB = highLanes(escaped)
    const countA = count(lanesA)
    const countB = count(lanesB)
    const shuffleA = EXPAND + (toBits(lanesA, gather) << 5)
    const shuffleB = EXPAND + (toBits(lanesB, gather) << 5)
    const first = v128.bitselect(i8x16.swizzle(digits, high), v128.xor(bytes, percent), escaped)
    const second = i8x16.swizzle(digits, low)
    const pairsA = zipLow(first, second)
    const pairsB = zipHigh(first, second)
    const middle = out + 8 + countA * 2
    expand(pairsA, shuffleA, out, percent)
    // Up to four escapes fit one store.
    if (((countA + 3) | (countB + 3)) & 8) {
      expand(pairsA, shuffleA + 16, out + 16, percent)
      expand(pairsB, shuffleB + 16, middle + 16, percent)
    }
    expand(pairsB, shuffleB, middle, percent)
    out = middle + 8 + countB * 2
  } while ((from += 16) < to)

  if (flags & (LINES | KEEP_ESCAPES)) store<u8>(to, displaced)
  // The last block may have read past the end, so the output of those bytes is taken off.
  const excess = from - to
  return excess ? out - excess - 2 * (count(lanesA + lanesB) - countBefore(lanesA, lanesB, 16 - excess)) : out
}
