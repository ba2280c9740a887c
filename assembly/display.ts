// Whether decoded output is safe to show as it is.
import { HIDDEN_UNITS, TEXT } from './layout'
import { splat, zeros } from './vector'

/** Whether the bytes are all printable ASCII and LF. Overwrites the 32 bytes after them. */
export function isPlainLines(from: i32, to: i32): bool {
  const one = splat(1)
  const lf = splat(0x0a)
  const space = splat(0x20)
  v128.store(to, space)
  v128.store(to + 16, space)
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

/** Whether TEXT holds a unit that HIDDEN_UNITS marks, other than the CR of a CRLF. */
export function hasHidden(length: i32): bool {
  const space = i16x8.extend_low_i8x16_u(splat(0x20))
  const printables = i16x8.extend_low_i8x16_u(splat(0x7f - 0x20))
  const end = TEXT + length * 2
  v128.store(end, space)
  for (let block = TEXT; block < end; block += 16) {
    if (!v128.any_true(i16x8.ge_u(i16x8.sub(v128.load(block), space), printables))) continue
    for (let at = block; at < block + 16; at += 2) {
      if (load<u8>(HIDDEN_UNITS + load<u16>(at)) && load<u32>(at) != 0x000a000d) return true
    }
  }
  return false
}
