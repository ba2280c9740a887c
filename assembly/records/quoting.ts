// A value out of its quotes, and a result into them. Each returns the end of its output.
import { DECLINED } from '../layout'
import { BACKSLASH, byteAt, copy, findBefore, LF, put, QUOTE, SPACE, TAB } from './search'

export function undoubleQuotes(at: i32, to: i32, out: i32): i32 {
  while (at < to) {
    const quote = findBefore(at, to, QUOTE, QUOTE)
    out = copy(at, min(quote + 1, to), out)
    at = quote + 2
  }
  return out
}

export function doubleQuotes(at: i32, to: i32, out: i32): i32 {
  while (at < to) {
    const quote = findBefore(at, to, QUOTE, QUOTE)
    out = copy(at, quote, out)
    if (quote < to) out = put(put(out, QUOTE), QUOTE)
    at = quote + 1
  }
  return out
}

/** The unit of `\uXXXX`, or a negative number. */
function unitAt(at: i32): i32 {
  let unit = load<u16>(at) == 0x755c ? 0 : -1
  for (let i = 2; i < 6; i++) {
    const byte = byteAt(at + i)
    const letter = (byte | 0x20) - 0x61
    unit = (unit << 4) | (<u32>(byte - 0x30) < 10 ? byte - 0x30 : <u32>letter < 6 ? letter + 10 : -1)
  }
  return unit
}

/** Declines the rarer controls, and an escape that has no UTF-8. */
export function unescapeJson(at: i32, to: i32, out: i32): i32 {
  while (at < to) {
    if (byteAt(at) != BACKSLASH) {
      const backslash = findBefore(at, to, BACKSLASH, BACKSLASH)
      out = copy(at, backslash, out)
      at = backslash
      continue
    }
    const letter = byteAt(at + 1)
    if (letter == QUOTE || letter == BACKSLASH || letter == 0x2f || letter == 0x6e || letter == 0x74) {
      out = put(out, letter == 0x6e ? LF : letter == 0x74 ? TAB : letter)
      at += 2
      continue
    }
    let point = unitAt(at)
    at += 6
    if (point >> 10 == 0x36 && unitAt(at) >> 10 == 0x37) {
      point = ((point - 0xd7c0) << 10) | (unitAt(at) & 0x3ff)
      at += 6
    }
    if (point < 0 || point >> 11 == 0x1b) return DECLINED
    const trailing = i32(point >= 0x80) + i32(point >= 0x800) + i32(point >= 0x10000)
    out = put(out, trailing ? (0xff80 >> trailing) | (point >> (trailing * 6)) : point)
    for (let shift = trailing * 6 - 6; shift >= 0; shift -= 6) out = put(out, 0x80 | ((point >> shift) & 0x3f))
  }
  return out
}

/** Declines controls other than LF and tab. */
export function escapeJson(at: i32, to: i32, out: i32): i32 {
  for (; at < to; at++) {
    const byte = byteAt(at)
    if (byte == QUOTE || byte == BACKSLASH) out = put(put(out, BACKSLASH), byte)
    else if (byte >= SPACE) out = put(out, byte)
    else if (byte == LF || byte == TAB) out = put(put(out, BACKSLASH), byte == LF ? 0x6e : 0x74)
    else return DECLINED
  }
  return out
}
