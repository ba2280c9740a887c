// White space, in the wide sense of whatever stands between the words of a text.
import { byteAt } from '../../twins/primitives'
import { BACKSLASH, ESC, SPACE } from '../bytes/ascii'
import { isContinuation, isDigit, isOneOf, isWithin, letters, spells } from '../bytes/characters'
import { pointAt, trailingBytes } from '../bytes/utf8'
import { pastBackslashes, unitEscapeAt } from './spelling'

/** A colour code has no more digits and semicolons than this. */
const LONGEST_COLOUR = 48

/** The end of the white space that starts here, or `at` if none does. With `isJson`, JSON's escapes count too. */
export function spaceEnd(at: i32, to: i32, isJson: boolean): i32 {
  const byte = byteAt(at)
  if (byte === BACKSLASH) return isJson ? escapedSpaceEnd(at, to) : at
  if (byte >= 0x80) return wideSpaceEnd(at, to)
  if (byte === ESC) return pastColour(at + 1, to)
  return isNarrowSpace(byte) ? at + 1 : at
}

// @inline
function isNarrowSpace(code: i32): boolean {
  return code <= SPACE || isOneOf(code, letters('<>\x7f'))
}

function escapedSpaceEnd(at: i32, to: i32): i32 {
  const letter = pastBackslashes(at, to)
  if (letter < to && isOneOf(byteAt(letter), letters('nrt'))) return letter + 1
  const unit = letter + 4 < to ? unitEscapeAt(letter - 1) : -1
  if (unit === ESC) return pastColour(letter + 5, to)
  return unit >= 0 && (isNarrowSpace(unit) || isWideSpace(unit)) ? letter + 5 : at
}

function wideSpaceEnd(at: i32, to: i32): i32 {
  const end = at + trailingBytes(byteAt(at)) + 1
  const isWhole =
    end <= to &&
    isWithin(byteAt(at), 0xc2, 0xef) &&
    isContinuation(byteAt(at + 1)) &&
    isContinuation(byteAt(end - 1))
  return isWhole && isWideSpace(pointAt(at)) ? end : at
}

/** Unicode's controls and spaces, its double quotes, and the punctuation of East Asian prose. */
function isWideSpace(point: i32): boolean {
  if (point < 0x2000) return isWithin(point, 0x80, 0xa0)
  if (point < 0x2020) return point <= 0x200a || isWithin(point, 0x201c, 0x201d)
  if (point < 0x3000) return isWithin(point, 0x2028, 0x2029) || point === 0x202f
  if (point < 0xfeff)
    return point <= 0x3002 || isWithin(point, 0x3008, 0x3011) || isWithin(point, 0x3014, 0x301b)
  if (point === 0xfeff || isWithin(point, 0xff61, 0xff64)) return true
  // These have the full-width forms of ASCII signs.
  return isOneOf(point - 0xfee0, letters('!(),')) || isOneOf(point - 0xfee0, letters(':;?'))
}

/** Given the end of an ESC, gives the end of the colour code that it starts, if it starts one. */
function pastColour(from: i32, to: i32): i32 {
  if (byteAt(from) !== letters('[')) return from
  let at = from + 1
  while (at < to && at - from <= LONGEST_COLOUR && isInColour(byteAt(at))) at++
  return at < to && byteAt(at) === letters('m') ? at + 1 : from
}

// @inline
function isInColour(byte: i32): boolean {
  return isDigit(byte) || byte === letters(';')
}

/** Where the `[` is of the colour code whose digits reach to `at`, or 0. An ESC, raw or as in JSON, must precede it. */
function colourBracket(from: i32, at: i32): i32 {
  const end = at
  while (at > from && end - at < LONGEST_COLOUR && isInColour(byteAt(at))) at--
  if (byteAt(at) !== letters('[')) return 0
  const followsEscape = at - 6 >= from && unitEscapeAt(at - 6) === ESC
  return followsEscape || (at > from && byteAt(at - 1) === ESC) ? at : 0
}

/** The end of the white space that `at` lies in, or no more than `at`. It knows a colour code by a `;` or its `[`. */
export function spaceAround(from: i32, at: i32, to: i32, isJson: boolean): i32 {
  if (isOneOf(byteAt(at), letters('[;'))) {
    const bracket = colourBracket(from, at)
    return bracket > 0 ? pastColour(bracket, to) : at
  }
  // The last backslash of a run has been tried already.
  return spells(at, letters('\\\\')) ? at : spaceEnd(at, to, isJson)
}

/** Skips the colour codes at the start of a text. */
// @inline
export function pastColours(at: i32, to: i32): i32 {
  while (at < to && byteAt(at) === ESC) at = pastColour(at + 1, to)
  return at
}

/** Leaves out those at its end. */
export function beforeColours(from: i32, to: i32): i32 {
  while (to - from > 2 && byteAt(to - 1) === letters('m')) {
    const bracket = colourBracket(from, to - 2)
    if (bracket === 0 || byteAt(bracket - 1) !== ESC) break
    to = bracket - 1
  }
  return to
}
