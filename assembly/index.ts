// The vector kernels: see src/engine/core/kernels.ts. Each returns the length of its output, or DECLINED.
import { decodeChecked } from './checked'
import { decodeFields } from './decode'
import { encodeBytes } from './encode'
import { UTF8 } from './flags'
import { DECLINED, FIELDS, INPUT, IS_WIDE, NO_MORE_FIELDS, OUTPUT, SET, UNITS } from './layout'
import { findNames } from './names'
import { buildTables } from './tables'
import { isAscii, toUtf16 } from './to-utf16'
import { toUtf8 } from './to-utf8'

export { addName } from './names'

buildTables()

/** Transcodes UNITS to INPUT. */
export function loadUnits(length: i32): i32 {
  const to = toUtf8(UNITS, UNITS + length * 2, INPUT)
  return to == DECLINED ? DECLINED : to - INPUT
}

export function encode(from: i32, to: i32, out: i32, flags: i32): i32 {
  return encodeBytes(from, to, out, flags, v128.load(SET)) - out
}

export function decode(from: i32, to: i32, out: i32, flags: i32): i32 {
  const end = decodeChecked(from, to, out, flags, v128.load(SET))
  return end == DECLINED ? DECLINED : end - out
}

export function decodeToText(length: i32, flags: i32): i32 {
  const decoded = decode(INPUT, INPUT + length, OUTPUT, flags & ~UTF8)
  return decoded == DECLINED ? DECLINED : toText(decoded)
}

/** Makes text of the bytes at OUTPUT. */
export function toText(length: i32): i32 {
  store<i32>(FIELDS, NO_MORE_FIELDS)
  return toTextAndFields(OUTPUT + length)
}

export function decodeForm(length: i32, flags: i32): i32 {
  store<u8>(INPUT + length, 0x26)
  const end = decodeFields(INPUT, INPUT + length + 1, flags)
  if (end == DECLINED) return DECLINED
  findNames()
  return load<i32>(IS_WIDE) ? toTextAndFields(end) : end - OUTPUT
}

function toTextAndFields(to: i32): i32 {
  const isWide = !isAscii(OUTPUT, to)
  store<i32>(IS_WIDE, i32(isWide))
  return isWide ? toUtf16(OUTPUT, to) : to - OUTPUT
}
