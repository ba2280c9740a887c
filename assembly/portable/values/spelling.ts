// The escapes of the text around a value, and how one of them is read.
import { byteAt, findEither, hexPairAt } from '../../twins/primitives'
import { BACKSLASH, CR, LF, QUOTE, TAB } from '../bytes/ascii'
import { isOneOf, letters, spells } from '../bytes/characters'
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
  /** HAProxy writes a byte as `#HH`. */
  Hashed,
  /** Go's quoting, which has the escapes of both JSON and the servers. */
  Logfmt,
  /** In any text, `&amp;` or `&#38;` may stand for `&`. */
  Markup,
  /** After a quote there are also the escapes of JSON, with any number of backslashes, and `\xHH`. */
  QuotedText,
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

/** Where the next escape may start, or `to`. */
// @inline
export function nextEscape(at: i32, to: i32, spelling: Spelling): i32 {
  let sign = spelling === Spelling.Doubled ? QUOTE : BACKSLASH
  if (spelling === Spelling.Hashed) sign = letters('#')
  if (spelling === Spelling.Markup) sign = letters('&')
  if (at < to && byteAt(at) === sign) return at
  return findEither(at, to, sign, spelling === Spelling.QuotedText ? letters('&') : sign)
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
  if (spelling === Spelling.Json) return putJsonEscape(at, mending, out, span)
  if (spelling === Spelling.Markup || spelling === Spelling.QuotedText)
    return putTextEscape(at, to, out, span)
  if (spelling === Spelling.Hashed) return putByteEscape(at, at + 1, to, out, span)
  const end = spelling === Spelling.Logfmt ? putJsonEscape(at, mending, out, span) : FAILED
  if (end !== FAILED) return end
  const letter = at + 1 < to ? byteAt(at + 1) : 0
  setSpan(span, at, at + 2)
  if (letter === QUOTE || letter === BACKSLASH) return put(out, letter)
  if (letter === letters('x')) return putByteEscape(at, at + 2, to, out, span)
  const control = letter === letters('v') ? letters('\v') : controlFor(letter)
  // Any other backslash is text.
  if (control < 0) setSpan(span, at, at + 1)
  return put(out, control < 0 ? BACKSLASH : control)
}

/** An escape that ends in two hex digits. Without them, its first byte is text. */
function putByteEscape(at: i32, digits: i32, to: i32, out: i32, span: i32): i32 {
  const byte = digits + 1 < to ? hexPairAt(digits, 1) : -1
  setSpan(span, at, byte < 0 ? at + 1 : digits + 2)
  return put(out, byte < 0 ? byteAt(at) : byte)
}

function putTextEscape(at: i32, to: i32, out: i32, span: i32): i32 {
  const last = pastBackslashes(at, to) - 1
  if (last < at) {
    setSpan(span, at, pastEntity(at + 1, to))
    return put(out, letters('&'))
  }
  const letter = last + 1 < to ? byteAt(last + 1) : 0
  if (letter === letters('x') && last === at) return putByteEscape(at, at + 2, to, out, span)
  const unit = last + 5 < to ? unitEscapeAt(last) : -1
  if (unit >= 0) {
    const low = pastBackslashes(last + 6, to) - 1
    const point = low + 5 < to ? joinSurrogates(unit, unitEscapeAt(low)) : unit
    const end = point === unit ? last + 6 : low + 6
    setSpan(span, at, unit === letters('&') ? pastEntity(end, to) : end)
    return putPoint(out, point)
  }
  const isEscape = letter === QUOTE || letter === letters('/')
  setSpan(span, at, last + (isEscape ? 2 : 1))
  if (isEscape) return put(out, letter)
  for (; at <= last; at += 2) out = put(out, BACKSLASH)
  return out
}

// @inline
export function pastBackslashes(at: i32, to: i32): i32 {
  while (at < to && byteAt(at) === BACKSLASH) at++
  return at
}

/** Given the end of an `&`, gives the end of the character reference that it starts, if that stands for `&`. */
export function pastEntity(at: i32, to: i32): i32 {
  if (at + 4 <= to && (spells(at, letters('amp;')) || spells(at, letters('#38;')))) return at + 4
  const isLong = spells(at, letters('#038')) || spells(at, letters('#x26'))
  return at + 5 <= to && isLong && byteAt(at + 4) === letters(';') ? at + 5 : at
}

/** https://www.rfc-editor.org/rfc/rfc8259#section-7 */
function putJsonEscape(at: i32, mending: Mending, out: i32, span: i32): i32 {
  const unit = unitEscapeAt(at)
  if (unit < 0) {
    setSpan(span, at, at + 2)
    const letter = byteAt(at + 1)
    if (isOneOf(letter, letters('/"\\'))) return put(out, letter)
    const byte = letter === letters('f') ? letters('\f') : controlFor(letter)
    return byte < 0 ? FAILED : put(out, byte)
  }
  setSpan(span, at, at + 6)
  if (!isSurrogate(unit)) return putPoint(out, unit)
  const point = joinSurrogates(unit, unitEscapeAt(at + 6))
  if (point !== unit) setSpan(span, at, at + 12)
  if (point !== unit || mending === Mending.Keep) return putPoint(out, point)
  return mending === Mending.Replace ? putPoint(out, 0xfffd) : FAILED
}

/** The unit of `\uXXXX`, or a negative number. A string's closing quote is no hex digit, so this stays within it. */
// @inline
export function unitEscapeAt(at: i32): i32 {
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
