// A bitmap with a bit, or mark, for each byte of the input that may be a delimiter. Building it takes no branch, and
// then each search is a shift and a count of zeros. The idea is simdjson's: https://arxiv.org/abs/1902.08318
import { LF } from '../portable/bytes/ascii'
import { Kernel } from '../portable/bytes/layout'
import { gatherer, highLanes, lowestBit, lowLanes, splat, toBits } from './lanes'

// @inline
function marksOf(bytes: v128, a: v128, b: v128, c: v128, lf: v128, gather: u64): i32 {
  const first = v128.or(i8x16.eq(bytes, a), i8x16.eq(bytes, b))
  const found = v128.or(first, v128.or(i8x16.eq(bytes, c), i8x16.eq(bytes, lf)))
  return toBits(lowLanes(found), gather) | (toBits(highLanes(found), gather) << 8)
}

/** Marks each LF, `a`, `b` and `c`, up to and including `end`. The mark of an address is bit `address` of `marks`. */
export function markBytes(from: i32, end: i32, marks: i32, a: i32, b: i32, c: i32): void {
  const first = splat(a)
  const second = splat(b)
  const third = splat(c)
  const lf = splat(LF)
  const gather = gatherer()
  store<i32>(Kernel.Marks, marks)
  for (let at = from & ~7, out = marks + (from >>> 3); at <= end; at += 32, out += 4) {
    const low = marksOf(v128.load(at), first, second, third, lf, gather)
    store<i32>(out, low | (marksOf(v128.load(at, 16), first, second, third, lf, gather) << 16))
  }
}

/** The marks of at least 56 bytes. */
// @inline
function marksAt(at: i32): u64 {
  return load<u64>(load<i32>(Kernel.Marks) + (at >>> 3)) >>> (at & 7)
}

/** The first mark from `at` on. There must be one, at the end of the input if not before. */
// @inline
export function nextMark(at: i32): i32 {
  let marks = marksAt(at)
  while (!marks) marks = marksAt((at += 56))
  return at + lowestBit(marks)
}
