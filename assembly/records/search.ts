// Short loops over a value. Each may read a block past its end, and `copy` may write one.
import { outside } from '../classify'
import { splat } from '../vector'

export const TAB = 0x09
export const LF = 0x0a
export const CR = 0x0d
export const SPACE = 0x20
export const QUOTE = 0x22
export const BACKSLASH = 0x5c

@inline export function byteAt(at: i32): i32 {
  return load<u8>(at)
}

/** The first `a`, `b` or `c`. One of them must come. */
@inline export function find(at: i32, a: i32, b: i32, c: i32): i32 {
  let found: i32
  for (; ; at += 16) {
    const bytes = v128.load(at)
    found = i8x16.bitmask(v128.or(v128.or(i8x16.eq(bytes, splat(a)), i8x16.eq(bytes, splat(b))), i8x16.eq(bytes, splat(c))))
    if (found) break
  }
  return at + ctz(found)
}

/** The first `a` or `b` before `to`; failing that, `to`. */
@inline export function findBefore(at: i32, to: i32, a: i32, b: i32): i32 {
  let found = 0
  for (; at < to; at += 16) {
    const bytes = v128.load(at)
    found = i8x16.bitmask(v128.or(i8x16.eq(bytes, splat(a)), i8x16.eq(bytes, splat(b))))
    if (found) break
  }
  return min(at + ctz(found), to)
}

export function holdsAny(at: i32, to: i32, set: v128): bool {
  for (; at < to; at += 16) {
    const members = v128.not(outside(v128.load(at), set))
    if (v128.any_true(members)) return at + ctz(i8x16.bitmask(members)) < to
  }
  return false
}

/** Whether decoding has nothing to do or to check: all is printable ASCII, with no `%` and no `plus`. */
export function isPlain(at: i32, to: i32, plus: i32): bool {
  for (; at < to; at += 16) {
    const bytes = v128.load(at)
    // Adding 1 makes DEL negative, as the bytes beyond ASCII are.
    const unprintable = i8x16.le_s(i8x16.add(bytes, splat(1)), splat(SPACE))
    const found = v128.or(unprintable, v128.or(i8x16.eq(bytes, splat(0x25)), i8x16.eq(bytes, splat(plus))))
    if (v128.any_true(found)) return at + ctz(i8x16.bitmask(found)) >= to
  }
  return true
}

export function areEqual(a: i32, b: i32, length: i32): bool {
  for (let at = 0; at < length; at += 16) {
    const differences = i8x16.bitmask(i8x16.ne(v128.load(a + at), v128.load(b + at)))
    if (differences) return at + ctz(differences) >= length
  }
  return true
}

/** Returns the end of the copy. */
@inline export function copy(from: i32, to: i32, out: i32): i32 {
  const end = out + to - from
  do {
    v128.store(out, v128.load(from))
    v128.store(out, v128.load(from, 16), 16)
    from += 32
    out += 32
  } while (from < to)
  return end
}

@inline export function put(out: i32, byte: i32): i32 {
  store<u8>(out, byte)
  return out + 1
}
