import { DECLINED, FIELDS, KEEP_SET, LINES, OUTPUT, PLUS, SQUEEZE_BYTES, STRICT } from './layout'
import {
  ahead1, ahead2, atLeast, back1, back2, countBits, crBeforeLf, equals, hexValues, highBit, outside, splat, swapPlus,
} from './vector'

/** Fills up the last block: it decodes to itself and is no hex digit, delimiter or control. */
const FILLER = 0x5f

/** Writes the lanes that are not in the 16-bit mask `dropped`. */
@inline function squeeze(bytes: v128, dropped: i32, out: i32): i32 {
  const low = dropped & 0xff
  const high = dropped >>> 8
  v128.store(out, i8x16.swizzle(bytes, v128.load(low << 3, SQUEEZE_BYTES)))
  out += 8 - countBits(low)
  v128.store(out, i8x16.swizzle(ahead8(bytes), v128.load(high << 3, SQUEEZE_BYTES)))
  return out + 8 - countBits(high)
}

@inline function ahead8(bytes: v128): v128 {
  return i8x16.shuffle(bytes, bytes, 8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 6, 7)
}

/**
 * Decodes a block at a time. With `form`, it also notes in FIELDS where the raw `=` and `&` land.
 *
 *   bytes     a % 2 0 % z
 *   starts    · x · · · ·    a % with two hex digits after it takes their value
 *   dropped   · · x x · ·    and the digits are squeezed out
 */
@inline function decodeBlocks(from: i32, to: i32, out: i32, flags: i32, set: v128, form: bool): i32 {
  const displaced = v128.load(to)
  v128.store(to, splat(FILLER))

  let field = FIELDS
  let nameEnd = -1
  let faults = splat(0)
  let startsBefore = splat(0)
  let digits = hexValues(v128.load(from))
  for (; from < to; from += 16) {
    let bytes = v128.load(from)
    const digitsAfter = hexValues(v128.load(from, 16))
    const high = ahead1(digits, digitsAfter)
    const low = ahead2(digits, digitsAfter)
    const values = v128.bitselect(low, i8x16.shl(high, 4), splat(0x0f))
    const percents = equals(bytes, 0x25)
    let starts = v128.and(percents, highBit(v128.and(high, low)))
    faults = v128.or(faults, v128.xor(percents, starts))
    if (flags & (PLUS | LINES | KEEP_SET)) {
      if (flags & PLUS) bytes = swapPlus(bytes, 0x2b)
      if (flags & KEEP_SET) starts = v128.and(starts, outside(values, set))
      if (flags & LINES) faults = v128.or(faults, v128.and(starts, v128.or(equals(values, 0x0a), equals(values, 0x0d))))
    }
    const dropped = i8x16.bitmask(v128.or(back1(startsBefore, starts), back2(startsBefore, starts)))

    if (form) {
      for (let marks = i8x16.bitmask(v128.or(equals(bytes, 0x26), equals(bytes, 0x3d))); marks; marks &= marks - 1) {
        const lane = ctz(marks)
        const position = out - OUTPUT + lane - popcnt(dropped & ((1 << lane) - 1))
        if (nameEnd < 0) nameEnd = position
        if (load<u8>(from + lane) == 0x26) {
          store<i32>(field, nameEnd)
          store<i32>(field, position, 4)
          field += 8
          nameEnd = -1
        }
      }
    }

    out = squeeze(v128.bitselect(values, bytes, starts), dropped, out)
    startsBefore = starts
    digits = digitsAfter
  }

  if (form) store<i32>(field, i32.MAX_VALUE)
  v128.store(to, displaced)
  return flags & STRICT && v128.any_true(faults) ? DECLINED : out - (from - to)
}

/** Returns the end of the output. Escapes of the members of `set` stay as they are. */
export function decodeBytes(from: i32, to: i32, out: i32, flags: i32, set: v128): i32 {
  return decodeBlocks(from, to, out, flags, set, false)
}

/** Decodes a form that ends in `&` to OUTPUT, delimiters included. */
export function decodeFields(from: i32, to: i32, flags: i32): i32 {
  return decodeBlocks(from, to, OUTPUT, flags & STRICT | PLUS, splat(0), true)
}

/** Whether the bytes hold a raw ASCII control other than tab, LF and CRLF. */
export function hasControls(from: i32, to: i32): bool {
  const displaced = v128.load(to)
  v128.store(to, splat(FILLER))
  let found = splat(0)
  for (; from < to; from += 16) {
    const bytes = v128.load(from)
    const layout = v128.or(v128.or(equals(bytes, 0x09), equals(bytes, 0x0a)), crBeforeLf(from))
    found = v128.or(found, v128.or(v128.not(v128.or(atLeast(bytes, 0x20), layout)), equals(bytes, 0x7f)))
  }
  v128.store(to, displaced)
  return v128.any_true(found)
}
