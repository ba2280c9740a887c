// Short loops over a value. Each may read 32 bytes past its end, and those that copy may write as many.
import { BACKSLASH, PERCENT, PLUS_SIGN, QUOTE, SPACE } from '../portable/bytes/ascii'
import { PLUS } from '../portable/bytes/flags'
import { letters } from '../portable/bytes/letters'
import { outside, swapPlus } from './classify'
import { anyLane, equals, firstLane, firstLanes, splat, zeros } from './lanes'

/** The first `byte` from `at` on, or `to` if there is none. */
// @inline
export function find(at: i32, to: i32, byte: i32): i32 {
  const wanted = splat(byte)
  for (; at < to; at += 16) {
    const found = i8x16.eq(v128.load(at), wanted)
    if (anyLane(found)) return min(at + firstLane(found), to)
  }
  return to
}

// @inline
export function findEither(at: i32, to: i32, a: i32, b: i32): i32 {
  const first = splat(a)
  const second = splat(b)
  for (; at < to; at += 16) {
    const bytes = v128.load(at)
    const found = v128.or(i8x16.eq(bytes, first), i8x16.eq(bytes, second))
    if (anyLane(found)) return min(at + firstLane(found), to)
  }
  return to
}

/** The address after the last `byte` before `at`, or `from` if there is none. */
// @inline
export function pastLast(from: i32, at: i32, byte: i32): i32 {
  for (; at > from; at -= 16) {
    const found = equals(v128.load(at - 16), byte)
    if (anyLane(found)) return max(from, at + 16 - clz(i8x16.bitmask(found)))
  }
  return from
}

/** Finds the first of three bytes. It reads 32 bytes at a time, which pays when the match is far away. */
// @inline
export function findFar(at: i32, to: i32, a: i32, b: i32, c: i32): i32 {
  const first = splat(a)
  const second = splat(b)
  const third = splat(c)
  for (; at < to; at += 32) {
    const low = anyOf(v128.load(at), first, second, third)
    const high = anyOf(v128.load(at, 16), first, second, third)
    if (anyLane(v128.or(low, high)))
      return min(at + select(firstLane(low), 16 + firstLane(high), anyLane(low)), to)
  }
  return to
}

// @inline
function anyOf(bytes: v128, a: v128, b: v128, c: v128): v128 {
  return v128.or(i8x16.eq(bytes, a), v128.or(i8x16.eq(bytes, b), i8x16.eq(bytes, c)))
}

/** `set` is the address of 128 bits, as in a rule. */
// @inline
export function findInSet(at: i32, to: i32, set: i32): i32 {
  const members = v128.load(set)
  for (; at < to; at += 16) {
    const found = v128.not(outside(v128.load(at), members))
    if (anyLane(found)) return min(at + firstLane(found), to)
  }
  return to
}

/** Marks what is not printable ASCII, and `%`. Adding 1 makes DEL negative, as the bytes beyond ASCII are. */
// @inline
function unusual(bytes: v128): v128 {
  return v128.or(i8x16.le_s(i8x16.add(bytes, splat(1)), splat(SPACE)), equals(bytes, PERCENT))
}

/** Whether decoding by these flags has nothing to change or to check. */
// @inline
export function isPlain(at: i32, to: i32, flags: i32): bool {
  const plus = splat(flags & PLUS ? PLUS_SIGN : PERCENT)
  for (; at < to; at += 16) {
    const bytes = v128.load(at)
    const found = v128.or(unusual(bytes), i8x16.eq(bytes, plus))
    if (anyLane(found)) return at + firstLane(found) >= to
  }
  return true
}

/** Copies printable ASCII up to a `%`, a quote or a backslash, and returns how much. With PLUS, `+` becomes a space. */
// @inline
export function copyPlain(from: i32, to: i32, out: i32, flags: i32): i32 {
  for (let at = from; at < to; at += 16, out += 16) {
    const bytes = v128.load(at)
    v128.store(out, flags & PLUS ? swapPlus(bytes, PLUS_SIGN) : bytes)
    const found = v128.or(unusual(bytes), v128.or(equals(bytes, QUOTE), equals(bytes, BACKSLASH)))
    if (anyLane(found)) return min(at + firstLane(found), to) - from
  }
  return to - from
}

/** Copies what a rule for encoding leaves alone, with `+` for a space, and returns how much. */
// @inline
export function copyMembers(from: i32, to: i32, out: i32, rule: i32): i32 {
  for (let at = from; at < to; at += 16, out += 16) {
    const bytes = v128.load(at)
    v128.store(out, swapPlus(bytes, SPACE))
    const found = outside(bytes, v128.load(rule))
    if (anyLane(found)) return min(at + firstLane(found), to) - from
  }
  return to - from
}

/** Most of what is compared is a short name, so words answer sooner than vectors. */
// @inline
export function areEqual(a: i32, b: i32, length: i32): bool {
  let at = 0
  for (; at + 8 < length; at += 8) if (load<u64>(a + at) !== load<u64>(b + at)) return false
  return length <= 0 || (load<u64>(a + at) ^ load<u64>(b + at)) << ((at + 8 - length) << 3) === 0
}

/** Returns the end of the copy. The two may overlap if `out` comes first. */
// @inline
export function copy(from: i32, to: i32, out: i32): i32 {
  const end = out + to - from
  do {
    const first = v128.load(from)
    const second = v128.load(from, 16)
    v128.store(out, first)
    v128.store(out, second, 16)
    from += 32
    out += 32
  } while (from < to)
  return end
}

/** How many bytes equal `value` in the bits of `mask`. */
export function countBytes(at: i32, to: i32, mask: i32, value: i32): i32 {
  const bits = splat(mask)
  const wanted = splat(value)
  let count = 0
  while (at < to) {
    // A lane can count to 255.
    const stop = min(at + 254 * 16, to) - 32
    let counts = zeros()
    for (; at <= stop; at += 32) {
      const first = i8x16.eq(v128.and(v128.load(at), bits), wanted)
      counts = i8x16.sub(counts, i8x16.add(first, i8x16.eq(v128.and(v128.load(at, 16), bits), wanted)))
    }
    if (at < to) {
      const found = i8x16.eq(v128.and(v128.load(at), bits), wanted)
      counts = i8x16.sub(counts, v128.and(found, firstLanes(min(to - at, 16))))
      at += 16
    }
    const sums = i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(counts))
    const pair = i64x2.extract_lane(sums, 0) + i64x2.extract_lane(sums, 1)
    count += <i32>pair + <i32>(pair >> 32)
  }
  return count
}

/** Finds what may end a word: `a`, `b`, a quote, a backslash, `<`, `>`, or any byte that is not visible ASCII. */
// @inline
export function findBreak(at: i32, to: i32, a: i32, b: i32): i32 {
  const first = splat(a)
  const second = splat(b)
  for (; at < to; at += 16) {
    const bytes = v128.load(at)
    const invisible = i8x16.le_s(i8x16.add(bytes, splat(1)), splat(SPACE + 1))
    const angles = equals(v128.or(bytes, splat(2)), letters('>'))
    const found = v128.or(
      v128.or(invisible, angles),
      v128.or(anyOf(bytes, first, second, splat(QUOTE)), equals(bytes, BACKSLASH)),
    )
    if (anyLane(found)) return min(at + firstLane(found), to)
  }
  return to
}

/** Finds a `?`, or a `:` before a slash or a backslash. */
// @inline
export function findUrlSign(at: i32, to: i32): i32 {
  for (; at < to; at += 16) {
    const bytes = v128.load(at)
    const next = v128.load(at + 1)
    const scheme = v128.and(
      equals(bytes, letters(':')),
      v128.or(equals(next, letters('/')), equals(next, BACKSLASH)),
    )
    const found = v128.or(scheme, equals(bytes, letters('?')))
    if (anyLane(found)) return min(at + firstLane(found), to)
  }
  return to
}

/** Finds a `=` or an `@`, the digits `3D` or `40` with which its escape ends, or the `&#` that starts a reference. */
// @inline
export function findSecretSign(at: i32, to: i32): i32 {
  const equalsSign = splat(letters('='))
  const atSign = splat(letters('@'))
  const lowerCase = splat(0x20)
  const three = splat(letters('3'))
  const d = splat(letters('d'))
  const four = splat(letters('4'))
  const zero = splat(letters('0'))
  const ampersand = splat(letters('&'))
  const hash = splat(letters('#'))
  for (; at < to; at += 16) {
    const bytes = v128.load(at)
    const next = v128.load(at + 1)
    const raw = v128.or(i8x16.eq(bytes, equalsSign), i8x16.eq(bytes, atSign))
    const escapedEquals = v128.and(i8x16.eq(bytes, three), i8x16.eq(v128.or(next, lowerCase), d))
    const escapedAt = v128.and(i8x16.eq(bytes, four), i8x16.eq(next, zero))
    const reference = v128.and(i8x16.eq(bytes, ampersand), i8x16.eq(next, hash))
    const found = v128.or(v128.or(raw, escapedEquals), v128.or(escapedAt, reference))
    if (anyLane(found)) return min(at + firstLane(found), to)
  }
  return to
}
