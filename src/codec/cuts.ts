// Where input may be split so that converting the parts gives the same as converting the whole.
//
// A cut that falls within something indivisible moves back to its start. Decoding to text, with ^ as the cut:
//
//   a%E4%B8%AD     within an escape, so
//           ^
//   a%E4%B8%AD     before it; but %AD continues a character, so
//          ^
//   a%E4%B8%AD     before the lead byte, whose 1110 promises more bytes than precede the cut
//    ^
import { CR, hexPair, hexValue, LF, PERCENT } from '../engine/ascii.ts'
import { DISPLAY, KEEP_ESCAPES, LINES, UTF8 } from '../engine/flags.ts'
import type { Rule } from '../engine/rule.ts'
import { codeAt, type Source } from './source.ts'

/** The furthest cut within `size` of `from`. If the first escape or character is longer than that, the cut is after it. */
export function nextCut(source: Source, from: number, end: number, size: number, rule: Rule): number {
  for (let at = from + Math.max(size, 1); at < end; at++) {
    const cut = cutBefore(source, from, at, end, false, rule)
    if (cut > from) return cut
  }
  return end
}

/** Where a stream's unfinished tail starts: the last few bytes, at most 11, whose meaning more input could change. */
export function tailStart(source: Source, from: number, rule: Rule): number {
  const end = source.length
  const last = codeAt(source, end - 1)
  const endsInEscape =
    last === PERCENT || codeAt(source, end - 2) === PERCENT || codeAt(source, end - 3) === PERCENT
  const isSettled = last < 0x80 && last !== CR && !endsInEscape
  return isSettled ? end : cutBefore(source, from, end, end, true, rule)
}

/** The last cut at or before `at`. `open` says that more input may follow `end`. */
function cutBefore(source: Source, from: number, at: number, end: number, open: boolean, rule: Rule): number {
  const { flags, decodes } = rule
  const code = (i: number) => (i >= from && i < end ? codeAt(source, i) : 0)
  const mayBeHex = (i: number) => (i < end ? hexValue(code(i)) >= 0 : open)
  const mayBeEscape = (i: number) => code(i) === PERCENT && mayBeHex(i + 1) && mayBeHex(i + 2)
  const byteAt = (i: number) => (mayBeEscape(i) ? hexPair(code(i + 1), code(i + 2)) : code(i))
  const continues = (i: number) => byteAt(i) >> 6 === 0b10

  const splitsPair = (code(at - 1) & 0xfc00) === 0xd800 && (code(at) & 0xfc00) === 0xdc00
  const splitsCrLf = flags & (decodes ? DISPLAY : LINES) && code(at - 1) === CR && (open || code(at) === LF)
  if (splitsPair || splitsCrLf) return at - 1

  if (decodes || flags & KEEP_ESCAPES) at -= mayBeEscape(at - 1) ? 1 : mayBeEscape(at - 2) ? 2 : 0

  const makesText = decodes && (typeof source === 'string' || flags & (DISPLAY | UTF8))
  if (!makesText || !(open || continues(at))) return at
  for (let start = at, bytesBefore = 1; bytesBefore <= 3; bytesBefore++) {
    start -= mayBeEscape(start - 3) ? 3 : 1
    if (continues(start)) continue
    const lead = byteAt(start)
    const promised = lead > 0xff ? 0 : Math.clz32(~lead << 24)
    return promised > bytesBefore ? start : at
  }
  return at
}
