// The codec's Wasm module: see src/engine/core/wasm.ts. A negative result is a fault, or UNSOUND.
import { AMPERSAND } from './portable/bytes/ascii'
import { decode } from './portable/bytes/decode'
import { PLUS, REPLACE, STRICT, UTF8 } from './portable/bytes/flags'
import { splitForm } from './portable/bytes/form'
import {
  FIELDS,
  INPUT,
  IS_WIDE,
  Kernel,
  NO_MORE_FIELDS,
  OUTPUT,
  RULE,
  UNITS,
  UNSOUND,
} from './portable/bytes/layout'
import { decodeFields } from './vector/decode'
import { findNames } from './vector/names'
import { buildTables } from './vector/tables'
import { toUtf8 } from './vector/to-utf8'
import { isAscii, toUtf16 } from './vector/to-utf16'

export { decodeScalar } from './portable/bytes/scalar'
export { unitsToUtf8 } from './portable/bytes/utf8'
export { decodeSound, encodeBytes } from './twins/loops'
export { addName } from './vector/names'
export { decode, splitForm }

const LONG_TEXT = 4096

buildTables()

/** Transcodes UNITS to INPUT, and returns the number of bytes. */
export function loadUnits(length: i32): i32 {
  const to = toUtf8(UNITS, UNITS + length * 2, INPUT)
  return to === UNSOUND ? UNSOUND : to - INPUT
}

/**
 * Decodes INPUT to text, and returns its length. `toText` validates UTF-8, so the first attempt skips that check. After
 * recent bad input, long text goes without that attempt, which would probably be wasted.
 */
export function decodeToText(length: i32, flags: i32): i32 {
  store<i32>(FIELDS, NO_MORE_FIELDS)
  const isSuspect = length > LONG_TEXT && load<i32>(Kernel.Caution) > 0
  const units = isSuspect ? UNSOUND : toText(decode(INPUT, INPUT + length, OUTPUT, RULE, flags & ~UTF8))
  return units >= 0 ? units : toText(decode(INPUT, INPUT + length, OUTPUT, RULE, flags | UTF8))
}

/** The same for a form, whose pieces it lists in FIELDS. */
export function decodeForm(length: i32, flags: i32): i32 {
  const to = INPUT + length + 1
  store<u8>(to - 1, AMPERSAND)
  // The vector loop for forms supports only these flags.
  const isUsual = !(flags & ~(PLUS | STRICT | REPLACE | UTF8))
  const units = isUsual ? formToText(decodeFields(INPUT, to, flags)) : UNSOUND
  if (units >= 0) return units
  store<i32>(IS_WIDE, 1)
  return formToText(splitForm(INPUT, to, OUTPUT, RULE, flags | UTF8))
}

function formToText(end: i32): i32 {
  if (end < 0) return end
  findNames()
  return load<i32>(IS_WIDE) ? toText(end) : end - OUTPUT
}

/** Makes text of the bytes at OUTPUT, unless `end` is a fault. */
function toText(end: i32): i32 {
  if (end < 0) return end
  const isWide = !isAscii(OUTPUT, end)
  store<i32>(IS_WIDE, i32(isWide))
  return isWide ? toUtf16(OUTPUT, end) : end - OUTPUT
}
