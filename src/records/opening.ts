// Checks the start of an input for a byte order mark, UTF-16 and lines that end in CR alone.
import { Buffer } from 'node:buffer'
import { CR, LF } from '../engine/ascii.ts'
import { ENCODING, remedy, Stop } from './errors.ts'
import type { Opening } from './readers/reader.ts'

/** How many bytes to wait for the first LF. */
export const FIRST_LINE = 64 * 1024
export const BOM = Buffer.from('\ufeff')
const UTF16_MARKS = ['fffe', 'feff']

/** The length of an input's byte order mark, or nothing while its first bytes are too few to be checked. */
export function markLength(head: Buffer, ended: boolean, { isRaw, needsLf }: Opening): number | undefined {
  if (isRaw) return 0
  const mayBeMark = head.length < BOM.length && !(head[0] < BOM[0])
  const awaitsLf = needsLf && head.length < FIRST_LINE && !head.includes(LF)
  if (!ended && (mayBeMark || awaitsLf)) return undefined
  return head.subarray(0, BOM.length).equals(BOM) ? BOM.length : 0
}

/**
 * Checks what follows that mark.
 *
 * @throws {Stop}
 */
export function checkOpening(
  head: Buffer,
  { isRaw, isText, needsLf, isWary }: Opening,
  shows: boolean,
): void {
  if (isRaw) return
  const lf = head.indexOf(LF)
  // `show` accepts any bytes, so there a UTF-16 mark counts only if the first line also has a NUL.
  const mayBeWide = isText || (shows && head.subarray(0, lf < 0 ? undefined : lf).includes(0))
  const hasWideMark = UTF16_MARKS.includes(head.toString('hex', 0, 2))
  const hasWideNuls = isWary && /^(?:(?:[^\0]\0){2}|(?:\0[^\0]){2})/.test(head.toString('latin1', 0, 4))
  if ((mayBeWide && hasWideMark) || hasWideNuls)
    throw new Stop('INVALID_UTF8', 'This looks like UTF-16, not UTF-8', 0, [ENCODING])
  const cr = needsLf && lf < 0 ? head.subarray(0, FIRST_LINE - BOM.length - 1).indexOf(CR) : -1
  if (cr >= 0) {
    const reason = "The lines end in CR alone; change that to LF, as tr '\\r' '\\n' does"
    throw new Stop('BAD_RECORD', reason, cr, [remedy('whole', undefined, 'if this is one value')])
  }
}
