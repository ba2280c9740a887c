// Whether decoded output is safe to show as it is.
import { LF, SPACE } from '../portable/bytes/ascii'
import { isHidden, isUnsafeRaw } from '../portable/bytes/hidden'
import { pointAt } from '../portable/bytes/utf8'
import { crBeforeLf } from './classify'
import { anyLane, lowestBit, splat, zeros } from './lanes'
import { isUtf8 } from './validate'

const BY_HIGH = memory.data<u8>([1, 2, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0x08, 0x20, 0x50, 2], 16)
const BY_LOW = memory.data<u8>([3, 0x13, 0x1b, 0x43, 3, 3, 3, 3, 0x23, 2, 2, 3, 3, 0x0b, 3, 0x17], 16)
const BY_NEXT = memory.data<u8>([31, 31, 31, 31, 31, 0x5f, 31, 31, 31, 31, 31, 31, 0x3f, 31, 31, 31], 16)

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

/**
 * Looks closer at each control, and at each byte with which a character of hidden.ts can start. Three nibbles each
 * look up the kinds of suspect that they could be part of:
 *
 *   bit   byte                  low nibble of the next
 *   0x01  00 to 0F, less tab and LF
 *   0x02  10 to 1F, F0 to FF
 *   0x04  7F
 *   0x08  C2, CD
 *   0x10  E1, E2, EF
 *   0x20  D8                    C     since Arabic letters start with D8 too
 *   0x40  E3                    5     since kana start with E3 too
 */
function holdsHidden(from: i32, to: i32): bool {
  const byHigh = v128.load(BY_HIGH)
  const byLow = v128.load(BY_LOW)
  const byNext = v128.load(BY_NEXT)
  const x0f = splat(0x0f)
  for (let at = from; at < to; at += 16) {
    const bytes = v128.load(at)
    const kinds = v128.and(
      i8x16.swizzle(byHigh, i8x16.shr_u(bytes, 4)),
      i8x16.swizzle(byLow, v128.and(bytes, x0f)),
    )
    const suspects = v128.and(kinds, i8x16.swizzle(byNext, v128.and(v128.load(at, 1), x0f)))
    if (!anyLane(suspects)) continue
    const found = v128.andnot(i8x16.ne(suspects, zeros()), crBeforeLf(bytes, at))
    for (let lanes = i8x16.bitmask(found); lanes; lanes &= lanes - 1) {
      const point = pointAt(at + lowestBit(lanes))
      if (isUnsafeRaw(point) || isHidden(point)) return true
    }
  }
  return false
}
