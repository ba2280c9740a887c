// The escapes of the text around a value, and how one of them is read.
import { byteAt, hexPairAt } from '../../twins/primitives'
import { BACKSLASH, CR, LF, QUOTE, TAB } from '../bytes/ascii'
import { letters, spells } from '../bytes/characters'
import { FAILED, Fault, fail } from '../bytes/faults'
import { setSpan } from '../bytes/frames'
import { put } from '../bytes/output'
import { isSurrogate, joinSurrogates, putPoint } from '../bytes/utf8'

export const enum Spelling {
  Plain,
  /** A quote is written twice, as in CSV. */
  Doubled,
  Json,
  /** nginx and Apache write a byte as `\xHH`, and Apache some as `\"`, `\t` and their like. */
  Server,
  /** Only for writing: a quote and a backslash gain a backslash. */
  Backslashed,
  /** Only for writing: each member of SPECIALS becomes `%HH`. */
  Percent,
}

/** What becomes of a JSON escape that has no UTF-8. */
export const enum Mending {
  None,
  /** Half a surrogate pair becomes U+FFFD. */
  Replace,
  /** It becomes the three bytes of WTF-8: https://simonsapin.github.io/wtf-8/ */
  Keep,
}

/** The byte that starts each escape. */
// @inline
export function escapeSign(spelling: Spelling): i32 {
  return spelling === Spelling.Doubled ? QUOTE : BACKSLASH
}

/** Writes what the escape at `at` stands for, which is no longer than it, and gives its `span`. It may return FAILED. */
// @inline
export function putUnescaped(
  at: i32,
  to: i32,
  spelling: Spelling,
  mending: Mending,
  out: i32,
  span: i32,
): i32 {
  const letter = at + 1 < to ? byteAt(at + 1) : 0
  setSpan(span, at, at + 2)
  if (letter === QUOTE || letter === BACKSLASH) return put(out, letter)
  if (spelling === Spelling.Json) return putJsonEscape(at, mending, out, span)
  const byte = at + 3 < to && letter === letters('x') ? hexPairAt(at + 2, 1) : -1
  const control = letter === letters('v') ? letters('\v') : controlFor(letter)
  if (byte < 0 && control >= 0) return put(out, control)
  // Any other backslash is text.
  setSpan(span, at, at + (byte < 0 ? 1 : 4))
  return put(out, byte < 0 ? BACKSLASH : byte)
}

/** https://www.rfc-editor.org/rfc/rfc8259#section-7 */
function putJsonEscape(at: i32, mending: Mending, out: i32, span: i32): i32 {
  const unit = unitEscapeAt(at)
  if (unit < 0) {
    const letter = byteAt(at + 1)
    const byte =
      letter === letters('/') ? letters('/') : letter === letters('f') ? letters('\f') : controlFor(letter)
    return byte < 0 ? FAILED : put(out, byte)
  }
  const point = isSurrogate(unit) ? joinSurrogates(unit, unitEscapeAt(at + 6)) : unit
  setSpan(span, at, at + (point === unit ? 6 : 12))
  if (!isSurrogate(point) || mending === Mending.Keep) return putPoint(out, point)
  return mending === Mending.Replace ? putPoint(out, 0xfffd) : FAILED
}

/** The unit of `\uXXXX`, or a negative number. A string's closing quote is no hex digit, so this stays within it. */
// @inline
function unitEscapeAt(at: i32): i32 {
  return spells(at, letters('\\u')) ? (hexPairAt(at + 2, 1) << 8) | hexPairAt(at + 4, 1) : -1
}

/** The control that `\n`, `\r`, `\t` or `\b` stands for, or -1. */
function controlFor(letter: i32): i32 {
  if (letter === letters('n')) return LF
  if (letter === letters('r')) return CR
  if (letter === letters('t')) return TAB
  return letter === letters('b') ? letters('\b') : -1
}

/** Whether a JSON escape that has no UTF-8 is half a surrogate pair, which is valid JSON all the same. */
export function isHalfPair(at: i32): boolean {
  return isSurrogate(unitEscapeAt(at))
}

export function failAtEscape(at: i32): i32 {
  return fail(isHalfPair(at) ? Fault.HalfPair : Fault.JsonEscape, at)
}
