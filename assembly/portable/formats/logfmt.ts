// Lines of `key=value`, in which a value may stand in quotes: https://brandur.org/logfmt
import { byteAt, find, findEither, findFar, setByte, setWord, wordAt } from '../../twins/primitives'
import { BACKSLASH, LF, QUOTE } from '../bytes/ascii'
import { letters } from '../bytes/characters'
import { Fault, fail } from '../bytes/faults'
import { endOf, startOf } from '../bytes/frames'
import { isUnchanged } from '../values/convert'
import { escapeLast, holdsSpecial, quoteLast } from '../values/respell'
import { Spelling } from '../values/spelling'
import { skipGaps, startsWord, wordEnd } from '../values/words'
import { RecordKind, UNFINISHED } from './codes'
import { quotingOf, whichOf } from './fields'
import { childByKeyEnd, listFieldsOf } from './json-paths'
import { writeString } from './json-strings'
import { FIELDS, Field, IS_FOUND, MAX_FIELDS, Quoting, State } from './layout'
import { withoutCr } from './lines'

export function scanLogfmt(from: i32, end: i32, ended: boolean): i32 {
  const lf = findFar(from, end, LF, LF, LF)
  if (lf === end && !ended) return UNFINISHED
  const to = lf < end ? withoutCr(lf) : end
  if (skipGaps(from, to) === to) setWord(State.RecordKind, RecordKind.Blank)
  for (
    let at = findEither(from, to, letters('='), QUOTE);
    at < to;
    at = findEither(at + 1, to, letters('='), QUOTE)
  ) {
    if (byteAt(at) === QUOTE) {
      // Text in quotes holds no keys, even if it is no value.
      if (startsWord(from, at)) at = stringEnd(at + 1, to)
      continue
    }
    const node = childByKeyEnd(from, at)
    const isQuoted = byteAt(at + 1) === QUOTE
    if (node === 0 && !isQuoted) continue
    const start = at + (isQuoted ? 2 : 1)
    at = isQuoted ? stringEnd(start, to) : wordEnd(start, to)
    if (node === 0) continue
    if (wordAt(State.FieldsEnd) >= FIELDS + MAX_FIELDS * Field.Size) return fail(Fault.TooManyCells, start)
    const hasEscape = isQuoted && find(start, at, BACKSLASH) < at
    listFieldsOf(
      node,
      start,
      at,
      hasEscape ? Quoting.LogfmtEscaped : isQuoted ? Quoting.Quoted : Quoting.Bare,
    )
  }
  for (let field = FIELDS; field < wordAt(State.FieldsEnd); field += Field.Size)
    setByte(IS_FOUND + whichOf(field), 1)
  return lf < end ? lf + 1 : end
}

/** The closing quote, or `to` if the line has been cut short. */
// @inline
function stringEnd(at: i32, to: i32): i32 {
  at = findEither(at, to, QUOTE, BACKSLASH)
  while (byteAt(at) === BACKSLASH) at = findEither(at + 2, to, QUOTE, BACKSLASH)
  return at
}

export function writeLogfmtValue(field: i32, value: i32, out: i32, written: i32): i32 {
  if (quotingOf(field) !== Quoting.Bare) return writeString(field, value, out, written)
  if (!holdsSpecial(out, written) || isUnchanged(startOf(value), endOf(value), out, written)) return written
  return quoteLast(out, escapeLast(out, written, Spelling.Json))
}
