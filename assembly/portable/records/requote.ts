// Escapes a result for its output format. Each function that writes returns the end of its output.
import { byteAt, copy, find, findEither, findInSet } from '../../twins/primitives'
import { BACKSLASH, CR, LF, QUOTE, SPACE, TAB, ZERO } from '../ascii'
import { hexDigit, putEscape } from '../codec/escapes'
import { HAS_SPECIALS } from './codes'
import { hasTrait } from './job'
import { JSON_SPECIALS, SPECIALS } from './layout'
import { append, pastDraft, prepend, put } from './output'

// Ways to escape.
/** As in a string of JSON. */
export const AS_JSON = 0
/** Each quote is doubled. */
export const AS_CSV = 1
/** Each quote and backslash gains a backslash. */
export const AS_LOG = 2
/** Each of the job's specials becomes `%XX`. */
export const AS_PERCENT = 3

// @inline
export function holdsSpecial(from: i32, to: i32): boolean {
  return hasTrait(HAS_SPECIALS) && findInSet(from, to, SPECIALS) < to
}

/** Escapes the text that was written last, in place. */
// @inline
export function escapeLast(from: i32, end: i32, style: i32): i32 {
  const first = nextToEscape(from, end, style)
  return first === end ? end : escapeFrom(first, end, style)
}

function escapeFrom(first: i32, end: i32, style: i32): i32 {
  const draft = pastDraft(end)
  return copy(draft, appendEscaped(first, end, draft, style), first)
}

export function quoteLast(from: i32, end: i32): i32 {
  return put(prepend(QUOTE, from, end), QUOTE)
}

// @inline
export function appendEscaped(from: i32, to: i32, out: i32, style: i32): i32 {
  while (true) {
    const stop = nextToEscape(from, to, style)
    out = append(from, stop, out)
    if (stop === to) break
    out = putEscaped(byteAt(stop), out, style)
    from = stop + 1
  }
  return out
}

// @inline
function nextToEscape(at: i32, to: i32, style: i32): i32 {
  if (style === AS_CSV) return find(at, to, QUOTE)
  if (style === AS_LOG) return findEither(at, to, QUOTE, BACKSLASH)
  return findInSet(at, to, style === AS_JSON ? JSON_SPECIALS : SPECIALS)
}

function putEscaped(byte: i32, out: i32, style: i32): i32 {
  if (style === AS_PERCENT) return putEscape(out, byte, 1)
  out = put(out, style === AS_CSV ? QUOTE : BACKSLASH)
  if (byte >= SPACE) return put(out, byte)
  const letter = letterFor(byte)
  if (letter > 0) return put(out, letter)
  // As JSON.stringify writes it, in lower case.
  out = put(put(put(out, 0x75), ZERO), ZERO)
  return put(put(out, hexDigit(byte >> 4)), hexDigit(byte & 15) | 0x20)
}

/** The letter of a control's short escape in JSON, or 0. */
function letterFor(byte: i32): i32 {
  if (byte === LF) return 0x6e
  if (byte === CR) return 0x72
  if (byte === TAB) return 0x74
  if (byte === 0x08) return 0x62
  return byte === 0x0c ? 0x66 : 0
}
