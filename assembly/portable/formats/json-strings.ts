// Writes a result back into JSON, whole or in pieces.
import { byteAt } from '../../twins/primitives'
import { REPLACE } from '../bytes/flags'
import { endOf, startOf } from '../bytes/frames'
import { append } from '../bytes/output'
import { flagsOf, hasMode, isUnchanged } from '../values/convert'
import { Mode, RuleId } from '../values/layout'
import { escapeLast, holdsSpecial } from '../values/respell'
import { failAtEscape, isHalfPair, Mending, Spelling } from '../values/spelling'
import { openSpelled } from '../values/value'
import { Trait } from './codes'
import { hasTrait } from './fields'

/** A `value` that has not changed is copied from its `source`, a span of the input. */
// @inline
export function writeString(source: i32, value: i32, out: i32, written: i32): i32 {
  const isAsWritten = startOf(source) === startOf(value)
  if (isAsWritten && !holdsSpecial(out, written)) return written
  if (isUnchanged(startOf(value), endOf(value), out, written))
    return append(startOf(source), endOf(source), out)
  return escapeLast(out, written, Spelling.Json)
}

/** A piece of a string runs up to an escape that has no UTF-8. Returns where that is. */
export function openStringPiece(from: i32, to: i32, piece: i32): i32 {
  const replaces = hasMode(Mode.Encodes) && (flagsOf(RuleId.Text) & REPLACE) !== 0
  return openSpelled(piece, 0, from, to, Spelling.Json, replaces ? Mending.Replace : Mending.None)
}

/** The end of such an escape, which is copied, or FAILED. */
export function pastBadEscape(at: i32): i32 {
  if (isHalfPair(at)) return hasMode(Mode.Encodes) ? failAtEscape(at) : at + 6
  if (!hasTrait(Trait.Lenient)) return failAtEscape(at)
  // A character beyond ASCII must not be split.
  return byteAt(at + 1) < 0x80 ? at + 2 : at + 1
}
