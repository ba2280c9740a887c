// JSON strings as bytes: https://www.rfc-editor.org/rfc/rfc8259#section-7
import { hexPair, SPACE } from '../../../engine/ascii.ts'
import type { ByteList } from '../../byte-list.ts'
import { find } from '../../words.ts'

export const QUOTE = 0x22
export const BACKSLASH = 0x5c
const LETTER_U = 0x75

const SHORT_ESCAPES = new Map(
  [...'"\\/bfnrt'].map((letter, i) => [letter.charCodeAt(0), '"\\/\b\f\n\r\t'.charCodeAt(i)]),
)

/** The code point that the escape at `at` stands for, or a negative number. A surrogate pair is one escape. */
export function readEscape(bytes: Buffer, at: number): number {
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

export function escapeLength(bytes: Buffer, at: number, point: number): number {
  return bytes[at + 1] !== LETTER_U ? 2 : point > 0xffff ? 12 : 6
}

export function utf8Length(point: number): number {
  return point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4
}

/** Appends the UTF-8 of a string's contents. Returns `to`, or the place of an escape that has no UTF-8. */
export function unescapeString(bytes: Buffer, at: number, to: number, list: ByteList): number {
  const target = list.reserve(to - at)
  let out = list.length
  while (at < to) {
    if (bytes[at] !== BACKSLASH) {
      target[out++] = bytes[at++]
      continue
    }
    const point = readEscape(bytes, at)
    if (point < 0 || point >> 11 === 0x1b) break
    let shift = (utf8Length(point) - 1) * 6
    target[out++] = shift === 0 ? point : (0xff80 >> (shift / 6)) | (point >> shift)
    for (shift -= 6; shift >= 0; shift -= 6) target[out++] = 0x80 | ((point >> shift) & 0x3f)
    at += escapeLength(bytes, at, point)
  }
  list.length = out
  return at
}

const ESCAPES = Array.from({ length: BACKSLASH + 1 }, (_, byte) =>
  Buffer.from(JSON.stringify(String.fromCharCode(byte)).slice(1, -1)),
)

/** Appends bytes as the contents of a string. */
export function escapeString(value: DataView, at: number, to: number, list: ByteList): void {
  for (;;) {
    const special = find(value, at, to, QUOTE, BACKSLASH, SPACE)
    list.appendSpan(value, at, special)
    if (special === to) return
    list.append(ESCAPES[value.getUint8(special)])
    at = special + 1
  }
}
