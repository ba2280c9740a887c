// JSON strings as bytes: https://www.rfc-editor.org/rfc/rfc8259#section-7
import { Buffer } from 'node:buffer'
import { BACKSLASH, CR, hexPair, QUOTE, SPACE } from '../../engine/ascii.ts'
import { ENCODING, type Remedy, remedy, Stop } from '../errors.ts'
import { edited } from '../format.ts'

const LETTER_U = 0x75
const REPLACEMENT = Buffer.from('\ufffd')

const SHORT_ESCAPES = new Map(
  [...'"\\/bfnrt'].map((letter, i) => [letter.charCodeAt(0), '"\\/\b\f\n\r\t'.charCodeAt(i)]),
)

/** The code point that the escape at `at` stands for, or a negative number. A surrogate pair is one escape. */
function readEscape(bytes: Buffer, at: number): number {
  if (bytes[at + 1] !== LETTER_U) return SHORT_ESCAPES.get(bytes[at + 1]) ?? -1
  const unit = readUnit(bytes, at)
  const low =
    unit >> 10 === 0x36 && bytes[at + 6] === BACKSLASH && bytes[at + 7] === LETTER_U
      ? readUnit(bytes, at + 6)
      : 0
  return low >> 10 === 0x37 ? 0x10000 + ((unit & 0x3ff) << 10) + (low & 0x3ff) : unit
}

function readUnit(bytes: Buffer, at: number): number {
  return (hexPair(bytes[at + 2], bytes[at + 3]) << 8) | hexPair(bytes[at + 4], bytes[at + 5])
}

export function escapeLength(bytes: Buffer, at: number): number {
  const point = readEscape(bytes, at)
  return point < 0 || bytes[at + 1] !== LETTER_U ? 2 : point > 0xffff ? 12 : 6
}

function utf8Length(point: number): number {
  return point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4
}

/** The UTF-8 of a string's contents up to `to` or to an escape that has none, and where that is. */
export function readString(bytes: Buffer, from: number, to: number): [value: Buffer, end: number] {
  let end = from
  let isEscaped = false
  for (; end < to; end += bytes[end] === BACKSLASH ? escapeLength(bytes, end) : 1) {
    if (bytes[end] !== BACKSLASH) continue
    if (readEscape(bytes, end) < 0 || isHalfPair(bytes, end)) break
    isEscaped = true
  }
  if (!isEscaped) return [bytes.subarray(from, end), end]

  const value = Buffer.allocUnsafe(end - from)
  let out = 0
  for (let at = from; at < end; ) {
    if (bytes[at] !== BACKSLASH) {
      value[out++] = bytes[at++]
      continue
    }
    const point = readEscape(bytes, at)
    const trailing = utf8Length(point) - 1
    value[out++] = trailing === 0 ? point : (0xff80 >> trailing) | (point >> (trailing * 6))
    for (let shift = trailing * 6 - 6; shift >= 0; shift -= 6) value[out++] = 0x80 | ((point >> shift) & 0x3f)
    at += escapeLength(bytes, at)
  }
  return [value.subarray(0, out), end]
}

export function isHalfPair(bytes: Buffer, at: number): boolean {
  return readEscape(bytes, at) >> 11 === 0x1b
}

/** The fault at an escape that has no UTF-8. */
export function badEscape(bytes: Buffer, at: number, ...remedies: Remedy[]): Stop {
  if (!isHalfPair(bytes, at)) return new Stop('BAD_RECORD', 'This is not an escape of JSON', at, remedies)
  return new Stop('LONE_SURROGATE', 'Half of a surrogate pair has no UTF-8 form', at, [
    remedy('invalid', 'replace', 'for U+FFFD'),
  ])
}

/** All of a string's contents. With `replace`, half of a surrogate pair is U+FFFD. */
export function stringValue(bytes: Buffer, from: number, to: number, replace: boolean): Buffer {
  const parts: Buffer[] = []
  for (;;) {
    const [value, end] = readString(bytes, from, to)
    if (end === to) return parts.length === 0 ? value : Buffer.concat([...parts, value])
    if (!replace || !isHalfPair(bytes, end)) throw badEscape(bytes, end)
    parts.push(value, REPLACEMENT)
    from = end + 6
  }
}

/** The place in the input of a place in the value of the string whose contents start at `at`. */
export function locateInString(bytes: Buffer, at: number, offset: number): number {
  while (offset > 0) {
    const isEscape = bytes[at] === BACKSLASH
    offset -= isEscape ? utf8Length(readEscape(bytes, at)) : 1
    at += isEscape ? escapeLength(bytes, at) : 1
  }
  return at
}

/** Bytes as the contents of a string. */
export function escapeString(value: Buffer): Buffer {
  const isPlain = value.every((byte) => byte >= SPACE && byte !== QUOTE && byte !== BACKSLASH)
  return isPlain ? value : edited(value, (text) => JSON.stringify(text).slice(1, -1))
}

export function notJson(bytes: Buffer, fault: number, end: number, ...remedies: Remedy[]): Stop {
  const cause = fault === end ? 'The JSON on this line is cut short' : 'This line is not JSON'
  if (bytes[fault] === 0) return new Stop('BAD_RECORD', `${cause}, and may be UTF-16`, fault, [ENCODING])
  const rule =
    fault < end && bytes[fault - 1] === CR
      ? 'lines end in LF or CRLF, not CR'
      : 'a line holds one whole value'
  return new Stop('BAD_RECORD', `${cause} (${rule})`, fault, remedies)
}
