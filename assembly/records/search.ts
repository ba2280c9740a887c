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

const NONE = 16

/** The first marked lane, or NONE. */
@inline function firstLane(mask: v128): i32 {
  return ctz(i8x16.bitmask(mask) | (1 << NONE))
}

@inline function either(bytes: v128, a: v128, b: v128): v128 {
  return v128.or(i8x16.eq(bytes, a), i8x16.eq(bytes, b))
}

/** The first `a` or `b` before `to`; failing that, `to`. */
@inline export function findBefore(at: i32, to: i32, a: i32, b: i32): i32 {
  let lane = NONE
  for (; at < to; at += 16) {
    lane = firstLane(either(v128.load(at), splat(a), splat(b)))
    if (lane != NONE) break
  }
  return min(at + lane, to)
}

@inline export function holdsAny(at: i32, to: i32, set: v128): bool {
  let members = v128.not(outside(v128.load(at), set))
  while (at + 16 < to && !v128.any_true(members)) members = v128.not(outside(v128.load((at += 16)), set))
  return at + firstLane(members) < min(to, at + 16)
}

/** Adding 1 makes DEL negative, as the bytes beyond ASCII are. */
@inline function unusual(bytes: v128, plus: i32, a: i32, b: i32): v128 {
  const found = v128.or(i8x16.le_s(i8x16.add(bytes, splat(1)), splat(SPACE)), either(bytes, splat(0x25), splat(plus)))
  return a ? v128.or(found, either(bytes, splat(a), splat(b))) : found
}

/** Whether decoding has nothing to do or to check: all is printable ASCII, with no `%`, `plus`, `a` or `b`. */
@inline export function isPlain(at: i32, to: i32, plus: i32, a: i32 = 0, b: i32 = 0): bool {
  let found = unusual(v128.load(at), plus, a, b)
  while (at + 16 < to && !v128.any_true(found)) found = unusual(v128.load((at += 16)), plus, a, b)
  return at + firstLane(found) >= min(to, at + 16)
}

@inline export function areEqual(a: i32, b: i32, length: i32): bool {
  let at = 0
  let lane = NONE
  for (; at < length; at += 16) {
    lane = firstLane(i8x16.ne(v128.load(a + at), v128.load(b + at)))
    if (lane != NONE) break
  }
  return at + lane >= length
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
