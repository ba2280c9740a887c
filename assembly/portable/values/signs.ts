// Reads a character however often it has been escaped: `%26`, `%2526`, `\x26` and `\u0026` are all an `&`.
import { byteAt, hexPairAt, setWord, wordAt } from '../../twins/primitives'
import { BACKSLASH } from '../bytes/ascii'
import { isOneOf, letters, spells } from '../bytes/characters'
import { endOf, setSpan } from '../bytes/frames'
import { Sign } from './frames'
import { pastBackslashes, unitEscapeAt } from './spelling'

/** Returns a byte, or the unit of a JSON escape plus UNIT. */
// @inline
export function readSign(at: i32, to: i32, sign: i32): i32 {
  const byte = byteAt(at)
  setSpan(sign, at, at + 1)
  setWord(sign + Sign.Depth, 0)
  if (byte === letters('%')) return readPercentEscape(at, to, sign)
  if (byte !== BACKSLASH) return byte
  const escaped = at + 3 < to && byteAt(at + 1) === letters('x') ? hexPairAt(at + 2, 1) : -1
  if (escaped < 0) return readJsonEscape(at, to, sign)
  setSpan(sign, at, at + 4)
  return escaped
}

/** Some templates of HTML write `=` as `&#x3D;` or `&#61;`. Reads a reference with two digits, or gives 0. */
export function readReference(at: i32, to: i32, sign: i32): i32 {
  const isHex = byteAt(at + 2) === letters('x')
  const end = at + (isHex ? 6 : 5)
  setSpan(sign, at, end)
  setWord(sign + Sign.Depth, 0)
  const digits = end <= to && byteAt(end - 1) === letters(';') ? hexPairAt(end - 3, 1) : 0
  return isHex ? digits : (digits >> 4) * 10 + (digits & 0xf)
}

/** Marks the unit of a JSON escape beyond ASCII, which would otherwise look like a byte. */
export const UNIT = 0x10000

function readPercentEscape(at: i32, to: i32, sign: i32): i32 {
  let byte = letters('%')
  let end = at + 1
  for (; byte === letters('%') && end + 1 < to && hexPairAt(end, 1) >= 0; end += 2) byte = hexPairAt(end, 1)
  setSpan(sign, at, end)
  setWord(sign + Sign.Depth, (end - at) >> 1)
  return byte
}

function readJsonEscape(at: i32, to: i32, sign: i32): i32 {
  const letter = pastBackslashes(at, to)
  const unit = letter + 4 < to ? unitEscapeAt(letter - 1) : -1
  const isSlash = letter < to && byteAt(letter) === letters('/')
  setSpan(sign, at, letter + (unit >= 0 ? 5 : isSlash ? 1 : 0))
  if (unit < 0) return isSlash ? letters('/') : BACKSLASH
  return unit < 0x80 ? unit : unit + UNIT
}

/** Where the escape starts that ends in the two digits at `at`, or 0 if they end none. */
export function escapeStart(from: i32, at: i32): i32 {
  if (at - 2 >= from && spells(at - 2, letters('\\x'))) return at - 2
  let start = at - 1
  if (at - 4 >= from && spells(at - 4, letters('\\u00'))) {
    for (start = at - 4; start > from && byteAt(start - 1) === BACKSLASH; ) start--
    return start
  }
  while (start - 2 >= from && spells(start - 1, letters('25'))) start -= 2
  return start >= from && byteAt(start) === letters('%') ? start : 0
}

/** What a parameter may follow. */
// @inline
export function isMark(code: i32): boolean {
  return isOneOf(code, letters('?&;#')) || code === letters('=')
}

/** If `://` stands here, in any spelling, returns its end, and gives the `sign` its greatest depth. Otherwise 0. */
export function authorityStart(at: i32, to: i32, sign: i32): i32 {
  let depth = 0
  for (let rest = letters('://'); rest !== 0; rest >>= 8) {
    if (at >= to || readSign(at, to, sign) !== (rest & 0xff)) return 0
    if (wordAt(sign + Sign.Depth) > depth) depth = wordAt(sign + Sign.Depth)
    at = endOf(sign)
  }
  setWord(sign + Sign.Depth, depth)
  return at
}
