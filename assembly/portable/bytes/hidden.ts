// What `display` must not show. vector/display.ts knows the bytes with which these characters start.
import { CR, LF, TAB } from './ascii'
import { isWithin } from './characters'

/**
 * The characters that `display` escapes even if the input has them unescaped: controls, and the bidirectional
 * embeddings, overrides and isolates.
 */
export function isUnsafeRaw(point: i32): boolean {
  if (point <= 0x9f) return point < 0x20 || point >= 0x7f
  return isWithin(point, 0x202a, 0x202e) || isWithin(point, 0x2066, 0x2069)
}

/** The raw controls that `display` leaves: a tab and a line's end. */
export function isLayout(code: i32, next: i32): boolean {
  return code === CR ? next === LF : code === TAB || code === LF
}

/**
 * Whether a character beyond ASCII would be invisible, or would change how its line looks. These are C1, U+2028/9,
 * and Default_Ignorable_Code_Point less the joiners and variation selectors, which ordinary text needs.
 * https://www.unicode.org/reports/tr44/
 */
export function isHidden(point: i32): boolean {
  if (point < 0x100) return isWithin(point, 0x80, 0x9f) || point === 0xad
  if (point < 0x1000) return point === 0x34f || point === 0x61c
  if (point < 0x1800) return isWithin(point, 0x115f, 0x1160) || isWithin(point, 0x17b4, 0x17b5)
  if (point < 0x200c) return point === 0x180e || point === 0x200b
  if (point < 0x2030) return isWithin(point, 0x200e, 0x200f) || isWithin(point, 0x2028, 0x202e)
  if (point < 0xfe00) return isWithin(point, 0x2060, 0x206f) || point === 0x3164
  if (point < 0xfff0) return point === 0xfeff || point === 0xffa0
  if (point < 0x1d000) return point <= 0xfff8 || isWithin(point, 0x1bca0, 0x1bca3)
  if (point < 0xe0000) return isWithin(point, 0x1d173, 0x1d17a)
  return point <= 0xe00ff || isWithin(point, 0xe01f0, 0xe0fff)
}
