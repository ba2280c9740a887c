// Removes the quoting and escapes of a field's format, to give its value.
import { byteAt, copy, find, hexPairAt, setWord, wordAt } from '../../twins/primitives'
import { BACKSLASH, CR, LF, QUOTE, SLASH, TAB } from '../ascii'
import { isSurrogate, joinSurrogates, putPoint } from '../codec/utf8'
import { REPLACE } from '../flags'
import { FAILED, FAULT_HALF_PAIR, FAULT_JSON_ESCAPE, TEXT_RULE } from './codes'
import { fail, flagsOf } from './job'
import { BACKSLASHED, BRACKETED, DOUBLED, LOG_QUOTED } from './kinds'
import { FAULT_AT, SCRATCH, UNQUOTED_AREA } from './layout'
import { put } from './output'

/** The value that `openValue` has found. */
export let valueStart: i32 = 0
export let valueEnd: i32 = 0
/** How far `unquote` has read: to its end, or to an escape of JSON that has no UTF-8. */
export let unquotedTo: i32 = 0
/** The end of the escape that was read last. */
export let escapeEnd: i32 = 0

/** Sets `valueStart` and `valueEnd` to a field's unquoted value, or returns FAILED. */
// @inline
export function openValue(start: i32, end: i32, quoting: i32): i32 {
  valueStart = start
  valueEnd = end
  return quoting < BRACKETED ? 0 : openQuoted(start, end, quoting)
}

// @inline
function openQuoted(start: i32, end: i32, quoting: i32): i32 {
  if (quoting === BRACKETED) {
    valueStart++
    valueEnd--
  }
  if (quoting === BRACKETED || (quoting === LOG_QUOTED && find(start, end, BACKSLASH) === end)) return 0
  valueStart = wordAt(UNQUOTED_AREA)
  valueEnd = unquote(start, end, quoting, valueStart, (flagsOf(TEXT_RULE) & REPLACE) !== 0)
  return unquotedTo < end ? failAtEscape(unquotedTo) : 0
}

/** Returns the end of the output, which is no longer than the input. With `replaces`, a lone surrogate is U+FFFD. */
export function unquote(from: i32, to: i32, quoting: i32, out: i32, replaces: boolean): i32 {
  const mark = quoting === DOUBLED ? QUOTE : BACKSLASH
  while (from < to) {
    if (byteAt(from) !== mark) {
      const stop = find(from, to, mark)
      out = copy(from, stop, out)
      from = stop
      if (from === to) break
    }
    const end = putUnescaped(from, to, quoting, out, replaces)
    if (end === FAILED) break
    out = end
    from = escapeEnd
  }
  unquotedTo = from
  return out
}

/**
 * Changes FAULT_AT from an address in the value that `unquote` wrote at `area` to the matching address in the input.
 * Returns FAILED.
 */
export function placeInQuoted(from: i32, to: i32, quoting: i32, area: i32): i32 {
  const mark = quoting === DOUBLED ? QUOTE : BACKSLASH
  let offset = wordAt(FAULT_AT) - area
  if (offset < 0) return FAILED
  while (offset > 0 && from < to) {
    const isEscape = byteAt(from) === mark
    offset -= isEscape ? putUnescaped(from, to, quoting, SCRATCH, true) - SCRATCH : 1
    from = isEscape ? escapeEnd : from + 1
  }
  setWord(FAULT_AT, from)
  return FAILED
}

/** The same for a value that `openValue` has found. */
export function placeInField(start: i32, end: i32, quoting: i32): i32 {
  return placeInQuoted(start, end, quoting, wordAt(UNQUOTED_AREA))
}

/** Whether the escape that stopped `unquote` is a lone surrogate, which is valid JSON but has no UTF-8. */
export function isHalfPair(at: i32): boolean {
  return isSurrogate(unitEscapeAt(at))
}

export function failAtEscape(at: i32): i32 {
  return fail(isHalfPair(at) ? FAULT_HALF_PAIR : FAULT_JSON_ESCAPE, at)
}

// @inline
function putUnescaped(at: i32, to: i32, quoting: i32, out: i32, replaces: boolean): i32 {
  const letter = byteAt(at + 1)
  escapeEnd = at + 2
  if (quoting === DOUBLED) return put(out, QUOTE)
  if (at + 1 < to && (letter === QUOTE || letter === BACKSLASH)) return put(out, letter)
  if (quoting === BACKSLASHED) return putJsonEscape(at, out, replaces)
  // nginx and Apache write a byte as \xHH, and Apache some controls as \t and its like. Any other backslash is text.
  let byte = at + 3 < to && letter === 0x78 ? hexPairAt(at + 2, 1) : -1
  if (byte >= 0) escapeEnd = at + 4
  else if (at + 1 < to) byte = letter === 0x76 ? 0x0b : controlFor(letter)
  if (byte < 0) escapeEnd = at + 1
  return put(out, byte < 0 ? BACKSLASH : byte)
}

/** https://www.rfc-editor.org/rfc/rfc8259#section-7 */
function putJsonEscape(at: i32, out: i32, replaces: boolean): i32 {
  const unit = unitEscapeAt(at)
  if (unit < 0) {
    const letter = byteAt(at + 1)
    if (letter === SLASH || letter === 0x66) return put(out, letter === SLASH ? SLASH : 0x0c)
    const byte = controlFor(letter)
    return byte < 0 ? FAILED : put(out, byte)
  }
  escapeEnd = at + 6
  if (!isSurrogate(unit)) return putPoint(out, unit)
  const point = joinSurrogates(unit, unitEscapeAt(at + 6))
  if (point === unit) return replaces ? putPoint(out, 0xfffd) : FAILED
  escapeEnd = at + 12
  return putPoint(out, point)
}

/** The unit of `\uXXXX`, or a negative number. A string's closing quote is no hex digit, so this stays within it. */
// @inline
function unitEscapeAt(at: i32): i32 {
  if (byteAt(at) !== BACKSLASH || byteAt(at + 1) !== 0x75) return -1
  return (hexPairAt(at + 2, 1) << 8) | hexPairAt(at + 4, 1)
}

/** The control that `\n`, `\r`, `\t` or `\b` stands for, or -1. */
function controlFor(letter: i32): i32 {
  if (letter === 0x6e) return LF
  if (letter === 0x72) return CR
  if (letter === 0x74) return TAB
  return letter === 0x62 ? 0x08 : -1
}
