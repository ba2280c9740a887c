// A result for a field of a log, written so that it is still one field.
import { byteAt, copy, find, findEither, findInSet, pastLast } from '../../twins/primitives'
import { BACKSLASH, LF, QUOTE, SPACE } from '../bytes/ascii'
import { letters } from '../bytes/characters'
import { putEscape } from '../bytes/escapes'
import { Fault, fail } from '../bytes/faults'
import { endOf, startOf } from '../bytes/frames'
import { append, pastDraft, prepend, put } from '../bytes/output'
import { isUnchanged } from '../values/convert'
import { JSON_SPECIALS } from '../values/layout'
import { hasHaproxyTime } from '../values/request'
import { escapeLast, holdsSpecial, putEscaped, quoteLast } from '../values/respell'
import { Spelling } from '../values/spelling'
import { closingQuote, opensBrackets, pastByteOrderMark } from '../values/words'
import { quotingOf, spellingOf } from './fields'
import { Quoting, RECORDS } from './layout'
import { isDash } from './log-named'

/** Takes the result of a whole value. Returns its end, or FAILED. */
export function writeLogField(field: i32, out: i32, written: i32): i32 {
  const quoting = quotingOf(field)
  const isNull = isDash(out, written)
  if (quoting === Quoting.InJsonText) return escapeLast(out, written, Spelling.Json)
  if (quoting & (Quoting.Unquotable | Quoting.Quoted | Quoting.InText)) {
    const endsEarly = quoting === Quoting.Quoted && closingQuote(out - 1, put(written, QUOTE)) !== written
    const fits = !endsEarly && !isNull && !holdsSpecial(out, written) && !wouldBeComment(field, out)
    return fits ? written : fail(Fault.SplitsField, startOf(field))
  }
  const isPlain = written > out && !isNull && findInSet(out, written, JSON_SPECIALS) === written
  if (isPlain && quoting === Quoting.Bracketed && find(out, written, letters(']')) === written)
    return put(prepend(letters('['), out, written), letters(']'))
  const isWord = isPlain && byteAt(out) !== letters('[') && isOneWord(field, out, written)
  if (isWord && quoting === Quoting.Bare) return written
  const isInQuotes = (quoting & (Quoting.ServerEscaped | Quoting.Hashed)) !== 0
  const spelling = isInQuotes ? spellingOf(quoting) : spellingInQuotes(startOf(field))
  written = isNull ? putEscaped(letters('-'), out, spelling) : escapeLast(out, written, spelling)
  return isInQuotes ? written : quoteLast(out, written)
}

/** How a field that gains quotes will be read. */
function spellingInQuotes(start: i32): Spelling {
  return hasHaproxyTime(pastLast(RECORDS, start, LF), start) ? Spelling.Hashed : Spelling.Server
}

/** A piece of a field runs up to a raw quote, or to the sign of the server's escapes, which stays as it is written. */
// @inline
export function logPieceEnd(field: i32, from: i32, to: i32): i32 {
  const sign = quotingOf(field) === Quoting.Hashed ? letters('#') : BACKSLASH
  return quotingOf(field) === Quoting.Unquotable ? to : findEither(from, to, QUOTE, sign)
}

/** Takes the result of the piece at `from`, in which a quote or a backslash gains a backslash. */
// @inline
export function writeLogPiece(field: i32, from: i32, out: i32, written: i32): i32 {
  if (quotingOf(field) === Quoting.Unquotable) return written
  if (quotingOf(field) === Quoting.Hashed) return escapeLast(out, written, Spelling.Hashed)
  const end = escapeLast(out, written, Spelling.Backslashed)
  if (end === written || byteAt(out) !== BACKSLASH) return end
  // A lone backslash in the input would escape the one that was added, so it is doubled.
  let run = from
  while (run > startOf(field) && byteAt(run - 1) === BACKSLASH) run--
  return (from - run) & 1 ? prepend(BACKSLASH, out, end) : end
}

/** Takes all the pieces of a field, once they are written. */
export function closeLogField(field: i32, out: i32, written: i32): i32 {
  const quoting = quotingOf(field)
  const isInQuotes = (quoting & (Quoting.ServerEscaped | Quoting.Quoted | Quoting.Hashed)) !== 0
  if (isInQuotes || isUnchanged(startOf(field), endOf(field), out, written)) return written
  if (quoting === Quoting.Unquotable) {
    if (!wouldBeComment(field, out)) return written
    const draft = pastDraft(written)
    const hash = pastByteOrderMark(out)
    return copy(draft, append(hash + 1, written, putEscape(draft, letters('#'), 1)), hash)
  }
  const holdsTogether =
    quoting === Quoting.Bracketed ? closesOnce(out, written) : isOneWord(field, out, written)
  return holdsTogether ? written : quote(out, written)
}

function wouldBeComment(field: i32, out: i32): boolean {
  return byteAt(pastByteOrderMark(out)) === letters('#') && byteAt(startOf(field) - 1) === LF
}

function closesOnce(from: i32, to: i32): boolean {
  if (!opensBrackets(from, to)) return find(from, to, SPACE) === to
  let at = find(from, to, letters(']'))
  while (at < to && byteAt(at + 1) !== SPACE) at = find(at + 1, to, letters(']'))
  return at >= to - 1
}

function isOneWord(field: i32, from: i32, to: i32): boolean {
  const opensBracket = byteAt(from) === letters('[') && byteAt(to - 1) !== letters(']')
  const opensField = opensBracket || byteAt(from) === QUOTE
  return !opensField && !wouldBeComment(field, from) && find(from, to, SPACE) === to
}

/** Puts quotes around the text that was written last. Its backslash escapes stay as they are. */
function quote(from: i32, to: i32): i32 {
  const draft = pastDraft(to)
  let out = put(draft, QUOTE)
  for (let at = from; at < to; ) {
    const stop = findEither(at, to, QUOTE, BACKSLASH)
    out = append(at, stop, out)
    if (stop === to) break
    const isEscape = byteAt(stop) === BACKSLASH && stop + 1 < to
    at = stop + (isEscape ? 2 : 1)
    out = put(put(out, BACKSLASH), byteAt(at - 1))
  }
  return copy(draft, put(out, QUOTE), from)
}
