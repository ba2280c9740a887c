// Whether bytes are UTF-8, by the method of Keiser and Lemire: https://arxiv.org/abs/2010.03090
//
// Nearly every fault shows in two neighbouring bytes. Three of their nibbles each look up the faults that
// they could be part of, and a fault is real if all three agree.
//
//   bit   first byte   second byte   fault
//   0x01  11xxxxxx     not 10xxxxxx  cut short
//   0x02  0xxxxxxx     10xxxxxx      no lead byte
//   0x04  11100000     100xxxxx      three bytes for less than U+0800
//   0x08  F4 to FF     90 to BF      past U+10FFFF
//   0x10  11101101     101xxxxx      a surrogate
//   0x20  1100000x     10xxxxxx      two bytes for ASCII
//   0x40  F0, F5 to FF 1000xxxx      four bytes for less than U+10000, or past U+10FFFF
//   0x80  10xxxxxx     10xxxxxx      right exactly where a lead of three or four bytes comes before
import { anyHighBit, back1, back2, back3, firstLanes, splat, zeros } from './lanes'

const FIRST_HIGH = memory.data<u8>(
  [2, 2, 2, 2, 2, 2, 2, 2, 0x80, 0x80, 0x80, 0x80, 0x21, 0x01, 0x15, 0x49],
  16,
)
const FIRST_LOW = memory.data<u8>(
  [0xe7, 0xa3, 0x83, 0x83, 0x8b, 0xcb, 0xcb, 0xcb, 0xcb, 0xcb, 0xcb, 0xcb, 0xcb, 0xdb, 0xcb, 0xcb],
  16,
)
const SECOND_HIGH = memory.data<u8>([1, 1, 1, 1, 1, 1, 1, 1, 0xe6, 0xae, 0xba, 0xba, 1, 1, 1, 1], 16)

// @inline
function faultsIn(
  before: v128,
  bytes: v128,
  firstHigh: v128,
  firstLow: v128,
  secondHigh: v128,
  x0f: v128,
  x60: v128,
  x70: v128,
  x80: v128,
): v128 {
  const first = back1(before, bytes)
  const byFirst = v128.and(
    i8x16.swizzle(firstHigh, i8x16.shr_u(first, 4)),
    i8x16.swizzle(firstLow, v128.and(first, x0f)),
  )
  const found = v128.and(byFirst, i8x16.swizzle(secondHigh, i8x16.shr_u(bytes, 4)))
  const third = v128.or(
    i8x16.sub_sat_u(back2(before, bytes), x60),
    i8x16.sub_sat_u(back3(before, bytes), x70),
  )
  return v128.xor(found, v128.and(third, x80))
}

export function isUtf8(from: i32, to: i32): bool {
  const firstHigh = v128.load(FIRST_HIGH)
  const firstLow = v128.load(FIRST_LOW)
  const secondHigh = v128.load(SECOND_HIGH)
  const x0f = splat(0x0f)
  const x60 = splat(0x60)
  const x70 = splat(0x70)
  const x80 = splat(0x80)
  let before = zeros()
  let faults = zeros()
  do {
    let a = v128.load(from)
    let b = v128.load(from, 16)
    if (to - from < 32) {
      a = v128.and(a, firstLanes(to - from))
      b = v128.and(b, firstLanes(to - from - 16))
    }
    if (anyHighBit(v128.or(before, v128.or(a, b)))) {
      faults = v128.or(faults, faultsIn(before, a, firstHigh, firstLow, secondHigh, x0f, x60, x70, x80))
      faults = v128.or(faults, faultsIn(a, b, firstHigh, firstLow, secondHigh, x0f, x60, x70, x80))
    }
    before = b
    // One lane past the end is read, so that a sequence cut short is a fault.
  } while ((from += 32) <= to)
  return !v128.any_true(faults)
}
