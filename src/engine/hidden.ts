import { CR, LF, TAB } from './ascii.ts'

/** C0, DEL and C1. */
function isControl(point: number): boolean {
  return point < 0x20 || (point >= 0x7f && point <= 0x9f)
}

/** What `display` escapes even where it came raw: controls, and the embeddings, overrides and isolates of direction. */
export function isUnsafeRaw(point: number): boolean {
  return isControl(point) || (point >= 0x202a && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069)
}

/** The raw controls that `display` leaves: a tab and a line's end. */
export const isLayout = (code: number, next: number) =>
  code === TAB || code === LF || (code === CR && next === LF)

/**
 * First and last code points: C1, U+2028/9, and Default_Ignorable_Code_Point less the joiners and
 * variation selectors, which ordinary text needs. https://www.unicode.org/reports/tr44/
 */
// biome-ignore format: one range to a pair
const HIDDEN = [
  0x80, 0x9f,  0xad, 0xad,  0x34f, 0x34f,  0x61c, 0x61c,  0x115f, 0x1160,  0x17b4, 0x17b5,  0x180e, 0x180e,
  0x200b, 0x200b,  0x200e, 0x200f,  0x2028, 0x202e,  0x2060, 0x206f,  0x3164, 0x3164,  0xfeff, 0xfeff,
  0xffa0, 0xffa0,  0xfff0, 0xfff8,  0x1bca0, 0x1bca3,  0x1d173, 0x1d17a,  0xe0000, 0xe00ff,  0xe01f0, 0xe0fff,
]

/** Whether a character beyond ASCII would be invisible, or would change how its line looks. */
export function isHidden(point: number): boolean {
  for (let i = 0; i < HIDDEN.length && point >= HIDDEN[i]; i += 2) {
    if (point <= HIDDEN[i + 1]) return true
  }
  return false
}

/** Sets the byte of each unit that is, or may begin, a hidden character or a control other than tab and LF. */
export function markHiddenUnits(table: Uint8Array): void {
  const firstUnit = (point: number) => (point > 0xffff ? 0xd7c0 + (point >> 10) : point)
  for (let i = 0; i < HIDDEN.length; i += 2) table.fill(1, firstUnit(HIDDEN[i]), firstUnit(HIDDEN[i + 1]) + 1)
  for (let code = 0; code < 0x80; code++) table[code] = Number(isControl(code) && code !== TAB && code !== LF)
}
