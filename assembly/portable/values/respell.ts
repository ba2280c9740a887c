// Escapes a result for the text around it. Each function that writes returns the end of its output.
import { byteAt, copy, find, findEither, findInSet, setWord } from '../../twins/primitives'
import { BACKSLASH, CR, LF, QUOTE, TAB } from '../bytes/ascii'
import { letters } from '../bytes/characters'
import { hexDigit, putEscape } from '../bytes/escapes'
import { append, pastDraft, prepend, put } from '../bytes/output'
import { hasMode } from './convert'
import { HASH_SPECIALS, JSON_SPECIALS, Mode, SPECIALS } from './layout'
import { Spelling } from './spelling'

// @inline
export function holdsSpecial(from: i32, to: i32): boolean {
  return hasMode(Mode.HasSpecials) && findInSet(from, to, SPECIALS) < to
}

/** Escapes the text that was written last, in place. */
// @inline
export function escapeLast(from: i32, end: i32, spelling: Spelling): i32 {
  const first = nextToEscape(from, end, spelling)
  return first === end ? end : escapeFrom(first, end, spelling)
}

function escapeFrom(first: i32, end: i32, spelling: Spelling): i32 {
  const draft = pastDraft(end)
  return copy(draft, appendEscaped(first, end, draft, spelling), first)
}

export function quoteLast(from: i32, end: i32): i32 {
  return put(prepend(QUOTE, from, end), QUOTE)
}

// @inline
export function appendEscaped(from: i32, to: i32, out: i32, spelling: Spelling): i32 {
  while (true) {
    const stop = nextToEscape(from, to, spelling)
    out = append(from, stop, out)
    if (stop === to) break
    out = putEscaped(byteAt(stop), out, spelling)
    from = stop + 1
  }
  return out
}

// @inline
function nextToEscape(at: i32, to: i32, spelling: Spelling): i32 {
  if (spelling === Spelling.Doubled) return find(at, to, QUOTE)
  if (spelling === Spelling.Backslashed) return findEither(at, to, QUOTE, BACKSLASH)
  if (spelling === Spelling.Hashed) return findInSet(at, to, HASH_SPECIALS)
  return findInSet(at, to, spelling === Spelling.Percent ? SPECIALS : JSON_SPECIALS)
}

export function putEscaped(byte: i32, out: i32, spelling: Spelling): i32 {
  if (spelling === Spelling.Percent) return putEscape(out, byte, 1)
  if (spelling === Spelling.Hashed)
    return put(put(put(out, letters('#')), hexDigit(byte >> 4)), hexDigit(byte & 15))
  out = put(out, spelling === Spelling.Doubled ? QUOTE : BACKSLASH)
  if (byte === QUOTE || byte === BACKSLASH) return put(out, byte)
  if (spelling === Spelling.Server)
    return put(put(put(out, letters('x')), hexDigit(byte >> 4)), hexDigit(byte & 15))
  const letter = letterFor(byte)
  if (letter > 0) return put(out, letter)
  // As JSON.stringify writes it, in lower case.
  setWord(out, letters('u00'))
  return put(put(out + 3, hexDigit(byte >> 4)), hexDigit(byte & 15) | 0x20)
}

/** The letter of a control's short escape in JSON, or 0. */
function letterFor(byte: i32): i32 {
  if (byte === LF) return letters('n')
  if (byte === CR) return letters('r')
  if (byte === TAB) return letters('t')
  if (byte === letters('\b')) return letters('b')
  return byte === letters('\f') ? letters('f') : 0
}
