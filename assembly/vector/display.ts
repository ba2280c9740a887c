// Whether decoded output is safe to show as it is.
import { LF, SPACE, TAB } from '../portable/ascii'
import { isHidden, isUnsafeRaw } from '../portable/codec/hidden'
import { pointAt } from '../portable/codec/utf8'
import { crBeforeLf } from './classify'
import { anyLane, atLeast, equals, splat, zeros } from './lanes'
import { isUtf8 } from './validate'

/** Overwrites the 32 bytes after the data. */
export function isShowable(from: i32, to: i32): bool {
  v128.store(to, splat(SPACE))
  v128.store(to, splat(SPACE), 16)
  return isPrintable(from, to) || (isUtf8(from, to) && !holdsHidden(from, to))
}

/** Whether the bytes are all printable ASCII and LF. */
function isPrintable(from: i32, to: i32): bool {
  const one = splat(1)
  const lf = splat(LF)
  const space = splat(SPACE)
  let unusual = zeros()
  do {
    const a = v128.load(from)
    const b = v128.load(from + 16)
    // Adding 1 makes DEL negative, as the bytes beyond ASCII are.
    unusual = v128.or(unusual, v128.andnot(i8x16.le_s(i8x16.add(a, one), space), i8x16.eq(a, lf)))
    unusual = v128.or(unusual, v128.andnot(i8x16.le_s(i8x16.add(b, one), space), i8x16.eq(b, lf)))
  } while ((from += 32) < to)
  return !v128.any_true(unusual)
}

/** Marks the controls that `display` escapes, and each byte with which a character of hidden.ts can start. */
// @inline
function suspects(bytes: v128, at: i32): v128 {
  const next = v128.load(at, 1)
  const layout = v128.or(v128.or(equals(bytes, TAB), equals(bytes, LF)), crBeforeLf(bytes, at))
  const controls = v128.or(v128.andnot(i8x16.lt_u(bytes, splat(SPACE)), layout), equals(bytes, 0x7f))
  const ofTwo = v128.or(equals(bytes, 0xc2), equals(bytes, 0xcd))
  const ofMore = v128.or(v128.or(equals(bytes, 0xe1), equals(bytes, 0xe2)), atLeast(bytes, 0xef))
  // Arabic letters and kana start with these two as well.
  const arabic = v128.and(equals(bytes, 0xd8), equals(next, 0x9c))
  const hangul = v128.and(equals(bytes, 0xe3), equals(next, 0x85))
  return v128.or(v128.or(controls, v128.or(ofTwo, ofMore)), v128.or(arabic, hangul))
}

function holdsHidden(from: i32, to: i32): bool {
  for (let at = from; at < to; at += 16) {
    const found = suspects(v128.load(at), at)
    if (!anyLane(found)) continue
    for (let lanes = i8x16.bitmask(found); lanes; lanes &= lanes - 1) {
      const point = pointAt(at + ctz(lanes))
      if (isUnsafeRaw(point) || isHidden(point)) return true
    }
  }
  return false
}
