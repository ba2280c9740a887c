import { byteAt, codeAt, setByte } from '../../twins/primitives'

/** How many bytes follow this first byte of a character. */
export function trailingBytes(lead: i32): i32 {
  if (lead < 0xe0) return lead < 0x80 ? 0 : 1
  return lead < 0xf0 ? 2 : 3
}

/** The code point that starts here. The bytes must be valid UTF-8. */
export function pointAt(at: i32): i32 {
  const trailing = trailingBytes(byteAt(at))
  let point = byteAt(at) & (trailing > 0 ? 0x3f >> trailing : 0x7f)
  for (let i = 1; i <= trailing; i++) point = (point << 6) | (byteAt(at + i) & 0x3f)
  return point
}

/** Writes a character as UTF-8, and returns its end. */
export function putPoint(out: i32, point: i32): i32 {
  if (point < 0x80) {
    setByte(out, point)
    return out + 1
  }
  if (point < 0x800) {
    setByte(out++, 0xc0 | (point >> 6))
  } else {
    if (point > 0xffff) {
      setByte(out++, 0xf0 | (point >> 18))
      setByte(out++, 0x80 | ((point >> 12) & 0x3f))
    } else {
      setByte(out++, 0xe0 | (point >> 12))
    }
    setByte(out++, 0x80 | ((point >> 6) & 0x3f))
  }
  setByte(out, 0x80 | (point & 0x3f))
  return out + 1
}

export function isSurrogate(unit: i32): boolean {
  return unit >> 11 === 0x1b
}

/** The character of a surrogate pair. If the two are no pair, it gives the first. */
export function joinSurrogates(first: i32, second: i32): i32 {
  return first >> 10 === 0x36 && second >> 10 === 0x37 ? ((first - 0xd7c0) << 10) | (second & 0x3ff) : first
}

/** Returns the end of the output, or `~address` of a lone surrogate that is not to be replaced. */
export function unitsToUtf8(from: i32, to: i32, out: i32, replaces: boolean): i32 {
  for (; from < to; from += 2) {
    let point = codeAt(from, 2)
    if (point < 0x80) {
      setByte(out++, point)
      continue
    }
    if (isSurrogate(point)) {
      if (from + 2 < to) point = joinSurrogates(point, codeAt(from + 2, 2))
      if (point > 0xffff) from += 2
      else if (replaces) point = 0xfffd
      else return ~from
    }
    out = putPoint(out, point)
  }
  return out
}
