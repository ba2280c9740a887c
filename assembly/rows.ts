import { FIELDS, OUTPUT, TEXT } from './layout'
import { zeros } from './vector'

/** Lists in FIELDS the places of the NULs in a kernel's text, and returns their number. */
export function findNuls(length: i32, isWide: bool): i32 {
  let out = FIELDS
  for (let at = 0; at < length; at += 16) {
    // Narrowing saturates, so no other unit becomes zero.
    const block = isWide ? i8x16.narrow_i16x8_s(v128.load(TEXT + at * 2), v128.load(TEXT + at * 2, 16)) : v128.load(OUTPUT + at)
    for (let nuls = i8x16.bitmask(i8x16.eq(block, zeros())); nuls && at + ctz(nuls) < length; nuls &= nuls - 1) {
      store<i32>(out, at + ctz(nuls))
      out += 4
    }
  }
  return (out - FIELDS) >> 2
}
