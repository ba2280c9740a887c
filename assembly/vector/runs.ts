// Short cuts for decoding long stretches of one kind. Each returns how many bytes it has read.

import { GUARD, KEEP_HIGH, KEEP_SET, PLUS } from '../portable/bytes/flags'
import { RULE_GUARD } from '../portable/bytes/layout'
import { DIGIT_VALUES, hexValues, LETTER_VALUES, outside, swapPlus } from './classify'
import { ahead1, highBit, splat } from './lanes'

const EVERY_THIRD = memory.data<i8>([-1, 0, 0, -1, 0, 0, -1, 0, 0, -1, 0, 0, -1, 0, 0, -1, 0, 0], 16)
const IN_ORDER = memory.data<u8>([1, 4, 7, 10, 13, 0, 3, 6, 9, 12, 15, 2, 5, 8, 11, 14], 16)

/** Copies bytes that hold no `%`. */
export function copyPlainRun(start: i32, to: i32, out: i32, flags: i32): i32 {
  const percent = splat(0x25)
  let from = start
  for (; from + 32 <= to; from += 32, out += 32) {
    let a = v128.load(from)
    let b = v128.load(from + 16)
    if (v128.any_true(v128.or(i8x16.eq(a, percent), i8x16.eq(b, percent)))) break
    if (flags & PLUS) {
      a = swapPlus(a, 0x2b)
      b = swapPlus(b, 0x2b)
    }
    v128.store(out, a)
    v128.store(out + 16, b)
  }
  return from - start
}

// @inline
function merge(a: v128, b: v128, c: v128, thirds0: v128, thirds1: v128): v128 {
  return v128.bitselect(a, v128.bitselect(b, c, thirds1), thirds0)
}

/**
 * Decodes bytes that are nothing but escapes, 16 escapes at a time. Since 16 is no multiple of
 * three, each lane holds one `%`, one high digit and one low digit across the three blocks.
 *
 *   a   % h l % h l …
 *   b   h l % h l % …
 *   c   l % h l % h …
 */
export function decodeEscapeRun(start: i32, to: i32, out: i32, rule: i32, flags: i32): i32 {
  const percent = splat(0x25)
  const x0f = splat(0x0f)
  const x20 = splat(0x20)
  const x30 = splat(0x30)
  const x60 = splat(0x60)
  const digits = v128.load(DIGIT_VALUES)
  const letters = v128.load(LETTER_VALUES)
  const thirds0 = v128.load(EVERY_THIRD)
  const thirds1 = v128.load(EVERY_THIRD + 2)
  const inOrder = v128.load(IN_ORDER)
  let from = start
  for (; from + 48 <= to; from += 48, out += 16) {
    const a = v128.load(from)
    const b = v128.load(from + 16)
    const c = v128.load(from + 32)
    const high = hexValues(merge(b, a, c, thirds0, thirds1), digits, letters, x20, x30, x60)
    const low = hexValues(merge(c, b, a, thirds0, thirds1), digits, letters, x20, x30, x60)
    const values = v128.bitselect(ahead1(low, low), i16x8.shl(high, 4), x0f)
    let sound = v128.and(i8x16.eq(merge(a, c, b, thirds0, thirds1), percent), highBit(v128.and(high, low)))
    if (flags & (KEEP_SET | GUARD)) {
      sound = v128.and(sound, outside(values, v128.or(v128.load(rule), v128.load(rule + RULE_GUARD))))
      if (flags & KEEP_HIGH) sound = v128.andnot(sound, highBit(values))
    }
    if ((i64x2.extract_lane(sound, 0) & i64x2.extract_lane(sound, 1)) !== -1) break
    v128.store(out, i8x16.swizzle(values, inOrder))
  }
  return from - start
}
