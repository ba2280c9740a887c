// Single escapes. `width` is that of a character in memory: 1 for bytes, 2 for UTF-16.
import { byteAt, codeAt, hexPairAt, putCode } from '../../twins/primitives'
import { PERCENT } from './ascii'
import { KEEP_HIGH } from './flags'

/** The byte of the escape that starts here and ends by `to`, or a negative number. */
export function escapeAt(at: i32, to: i32, width: i32): i32 {
  return at + 2 * width < to && codeAt(at, width) === PERCENT ? hexPairAt(at + width, width) : -1
}

export function hexDigit(value: i32): i32 {
  return value + (value < 10 ? 0x30 : 0x37)
}

export function putEscape(out: i32, byte: i32, width: i32): i32 {
  out = putCode(out, PERCENT, width)
  return putCode(putCode(out, hexDigit(byte >> 4), width), hexDigit(byte & 15), width)
}

/**
 * Whether a set of 128 bits holds a byte. The low nibble picks one of the set's 16 bytes, and the high nibble a bit.
 */
// @inline
export function isMember(set: i32, byte: i32): boolean {
  return ((byteAt(set + (byte & 15)) >> (byte >> 4)) & 1) !== 0
}

/** Whether a rule leaves this byte's escape as it is. */
// @inline
export function isKept(rule: i32, flags: i32, byte: i32): boolean {
  return byte < 0x80 ? isMember(rule, byte) : (flags & KEEP_HIGH) !== 0
}
