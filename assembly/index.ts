// The vector kernels: see src/engine/kernels.ts. A set crosses the boundary as four words.
import { decodeBytes, decodeFields } from './decode'
import { hasHidden, isPlainLines } from './display'
import { encodeBytes } from './encode'
import { DECLINED, DISPLAY, FIELDS, INPUT, NO_MORE_FIELDS, OUTPUT, UNITS, UTF8 } from './layout'
import { findNames } from './names'
import { buildTables } from './tables'
import { toUtf8 } from './to-utf8'
import { isAscii, toUtf16 } from './to-utf16'

export { addName } from './names'

buildTables()

/** Transcodes UNITS to INPUT and returns the number of bytes. */
export function loadUnits(length: i32): i32 {
  const to = toUtf8(UNITS, UNITS + length * 2, INPUT)
  return to == DECLINED ? DECLINED : to - INPUT
}

export function encode(from: i32, to: i32, out: i32, flags: i32, a: i32, b: i32, c: i32, d: i32): i32 {
  return encodeBytes(from, to, out, flags, i32x4(a, b, c, d))
}

export function decode(from: i32, to: i32, out: i32, flags: i32, a: i32, b: i32, c: i32, d: i32): i32 {
  const end = decodeBytes(from, to, out, flags, i32x4(a, b, c, d))
  if (end == DECLINED) return DECLINED
  if (flags & DISPLAY) return isPlainLines(out, end) || isShowable(out, end) ? end : DECLINED
  return flags & UTF8 && plainText(out, end) == DECLINED ? DECLINED : end
}

export function decodeToText(length: i32, flags: i32, a: i32, b: i32, c: i32, d: i32): i32 {
  const end = decode(INPUT, INPUT + length, OUTPUT, flags & ~UTF8, a, b, c, d)
  return end == DECLINED ? DECLINED : plainText(OUTPUT, end)
}

export function decodeForm(length: i32, flags: i32): i32 {
  store<u8>(INPUT + length, 0x26)
  const end = decodeFields(INPUT, INPUT + length + 1, flags)
  if (end == DECLINED) return DECLINED
  findNames()
  return text(OUTPUT, end)
}

function isShowable(from: i32, to: i32): bool {
  store<i32>(FIELDS, NO_MORE_FIELDS)
  const length = toUtf16(from, to)
  return length != DECLINED && !hasHidden(length)
}

function plainText(from: i32, to: i32): i32 {
  store<i32>(FIELDS, NO_MORE_FIELDS)
  return text(from, to)
}

function text(from: i32, to: i32): i32 {
  if (isAscii(from, to)) return (to - from) << 1
  const length = toUtf16(from, to)
  return length == DECLINED ? DECLINED : (length << 1) | 1
}
