// A table of field names. A name found here needs no new string, which is most of a field's cost. Looking up only reads
// the table; src/engine/names.ts decides what goes in, and holds the strings.
import {
  FIELD_SLOTS,
  FIELDS,
  INPUT,
  NAME_SIZE,
  NAME_SLOTS,
  NAMES,
  NO_MORE_FIELDS,
  OUTPUT,
} from '../portable/bytes/layout'

/** 32 zeros, then 32 bytes of 0xFF, which UTF-8 never holds. A slot is a name filled up with those. */
const PADDING = memory.data<i64>([0, 0, 0, 0, -1, -1, -1, -1], 16)

// @inline
function padded(name: i32, length: i32, half: i32): v128 {
  return v128.or(v128.load(name + half), v128.load(PADDING + NAME_SIZE + half - length))
}

// @inline
function slotOf(first: v128, second: v128): i32 {
  const mixed = i8x16.add(first, i8x16.add(second, i8x16.add(second, second)))
  const low = <u64>i64x2.extract_lane(mixed, 0) * 0x9e3779b97f4a7c15
  const hash = (rotl<u64>(low, 29) ^ i64x2.extract_lane(mixed, 1)) * 0x9e3779b97f4a7c15
  return <i32>(hash >>> (64 - ctz(NAME_SLOTS)))
}

/** Fills FIELD_SLOTS. Call it before `toUtf16`, which changes the positions in FIELDS from bytes to units. */
export function findNames(): void {
  let start = 0
  for (let piece = 0, nameEnd: i32; (nameEnd = load<i32>(FIELDS + piece * 8)) !== NO_MORE_FIELDS; piece++) {
    const length = min(nameEnd - start, NAME_SIZE)
    const first = padded(OUTPUT + start, length, 0)
    const second = padded(OUTPUT + start, length, 16)
    const slot = slotOf(first, second)
    const held = NAMES + slot * NAME_SIZE
    const difference = v128.or(v128.xor(first, v128.load(held)), v128.xor(second, v128.load(held + 16)))
    store<i32>(
      FIELD_SLOTS + piece * 4,
      select<i32>(slot, -1, length < NAME_SIZE && !v128.any_true(difference)),
    )
    start = load<i32>(FIELDS + 4 + piece * 8) + 1
  }
}

/** Puts the name at INPUT, of fewer than NAME_SIZE bytes, in the table, and returns its slot. */
export function addName(length: i32): i32 {
  const first = padded(INPUT, length, 0)
  const second = padded(INPUT, length, 16)
  const slot = slotOf(first, second)
  v128.store(NAMES + slot * NAME_SIZE, first)
  v128.store(NAMES + slot * NAME_SIZE + 16, second)
  return slot
}
