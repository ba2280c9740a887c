// Lane operations that the kernels share. A mask has all ones in the lanes that it marks.
//
// V8 rebuilds a vector literal at each use, in up to ten instructions. So constants are loaded from
// memory instead, and a hot loop loads the ones it needs before it starts.
import { SPLATS } from '../portable/bytes/layout'

const GATHER = memory.data<u64>([0x0102040810204080], 8)
const ONES_THEN_ZEROS = memory.data<i64>([-1, -1, -1, -1, 0, 0, 0, 0], 16)
const LOW_BITS: u64 = 0x0101010101010101

// @inline
export function zeros(): v128 {
  return i8x16.splat(0)
}

// @inline
export function splat(byte: i32): v128 {
  return v128.load(SPLATS + byte * 16)
}

// @inline
export function equals(bytes: v128, byte: i32): v128 {
  return i8x16.eq(bytes, splat(byte))
}

// @inline
export function atLeast(bytes: v128, byte: i32): v128 {
  return i8x16.ge_u(bytes, splat(byte))
}

// @inline
export function highBit(bytes: v128): v128 {
  return i8x16.lt_s(bytes, zeros())
}

// @inline
export function anyHighBit(bytes: v128): bool {
  return ((i64x2.extract_lane(bytes, 0) | i64x2.extract_lane(bytes, 1)) & 0x8080808080808080) !== 0
}

/** Marks the first `count` lanes, where that is from -16 to 32. */
// @inline
export function firstLanes(count: i32): v128 {
  return v128.load(ONES_THEN_ZEROS + 32 - count)
}

// @inline
export function anyLane(mask: v128): bool {
  return (i64x2.extract_lane(mask, 0) | i64x2.extract_lane(mask, 1)) !== 0
}

/** As `ctz`, for which V8 on Arm calls into C and spills every register. `bits` must not be 0. */
// @inline
export function lowestBit(bits: u64): i32 {
  return 63 - <i32>clz(bits & -bits)
}

/** The first marked lane, of which there must be one. */
// @inline
export function firstLane(mask: v128): i32 {
  const low = i64x2.extract_lane(mask, 0)
  return (lowestBit(select<u64>(low, i64x2.extract_lane(mask, 1), low !== 0)) >> 3) + (i32(low === 0) << 3)
}

// Half a mask as a number, with a 1 in the byte of each marked lane. One multiplication then gives
// its table index and another its count, which leaves Arm's few vector units to other work.

// @inline
export function lowLanes(mask: v128): u64 {
  return i64x2.extract_lane(mask, 0) & LOW_BITS
}

// @inline
export function highLanes(mask: v128): u64 {
  return i64x2.extract_lane(mask, 1) & LOW_BITS
}

/** The same for the lanes that are not marked. */
// @inline
export function lowGaps(mask: v128): u64 {
  return ~i64x2.extract_lane(mask, 0) & LOW_BITS
}

// @inline
export function highGaps(mask: v128): u64 {
  return ~i64x2.extract_lane(mask, 1) & LOW_BITS
}

// @inline
export function gatherer(): u64 {
  return load<u64>(GATHER)
}

// @inline
export function toBits(lanes: u64, gather: u64): i32 {
  return <i32>((lanes * gather) >>> 56)
}

// @inline
export function count(lanes: u64): i32 {
  return <i32>((lanes * LOW_BITS) >>> 56)
}

/** How many of a block's lanes before `lane` are marked. */
// @inline
export function countBefore(low: u64, high: u64, lane: i32): i32 {
  const below = ((<u64>1) << ((lane & 7) * 8)) - 1
  return count(select<u64>(low & below, low + (high & below), lane < 8))
}

/** Each lane's neighbour one to three places back, or one or two places on, across two blocks. */
// @inline
export function back1(before: v128, block: v128): v128 {
  return i8x16.shuffle(before, block, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30)
}

// @inline
export function back2(before: v128, block: v128): v128 {
  return i8x16.shuffle(before, block, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29)
}

// @inline
export function back3(before: v128, block: v128): v128 {
  return i8x16.shuffle(before, block, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28)
}

// @inline
export function ahead1(block: v128, after: v128): v128 {
  return i8x16.shuffle(block, after, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16)
}

// @inline
export function ahead2(block: v128, after: v128): v128 {
  return i8x16.shuffle(block, after, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17)
}

/** a0 b0 a1 b1 … a7 b7 */
// @inline
export function zipLow(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
}

/** a8 b8 a9 b9 … a15 b15 */
// @inline
export function zipHigh(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
}
