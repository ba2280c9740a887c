// UTF-8 that can also hold half a surrogate pair: https://simonsapin.github.io/wtf-8/. Each returns the end of its output.
import { byteAt, codeAt, putCode } from '../../twins/primitives'
import { joinSurrogates, pointAt, putPoint, trailingBytes } from './utf8'

export function toWtf8(from: i32, to: i32, out: i32): i32 {
  while (from < to) {
    const point = joinSurrogates(codeAt(from, 2), from + 2 < to ? codeAt(from + 2, 2) : 0)
    out = putPoint(out, point)
    from += point > 0xffff ? 4 : 2
  }
  return out
}

export function fromWtf8(from: i32, to: i32, out: i32): i32 {
  for (; from < to; from += trailingBytes(byteAt(from)) + 1) {
    const point = pointAt(from)
    if (point > 0xffff) out = putCode(out, 0xd7c0 + (point >> 10), 2)
    out = putCode(out, point > 0xffff ? 0xdc00 | (point & 0x3ff) : point, 2)
  }
  return out
}
