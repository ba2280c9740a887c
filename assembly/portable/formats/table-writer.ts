// A result, written so that it is read back as one cell of text.
import { byteAt, wordAt } from '../../twins/primitives'
import { APOSTROPHE, SPACE } from '../bytes/ascii'
import { Fault, fail } from '../bytes/faults'
import { DISPLAY, STRICT } from '../bytes/flags'
import { endOf, startOf } from '../bytes/frames'
import { append, prepend } from '../bytes/output'
import { flagsOf, isUnchanged } from '../values/convert'
import { becomesFormula, mayBeFormula } from '../values/formulas'
import { RuleId } from '../values/layout'
import { escapeLast, holdsSpecial, quoteLast } from '../values/respell'
import { Spelling } from '../values/spelling'
import { isLineEnd } from '../values/words'
import { Trait, Transform } from './codes'
import { hasTrait, quotingOf } from './fields'
import { Job, Quoting } from './layout'
import { isNullCell } from './table'

// @inline
export function writeCell(field: i32, value: i32, out: i32, written: i32): i32 {
  const startsOddly = hasTrait(Trait.ChecksFormulas | Trait.Padded) && mayBeFormula(byteAt(out))
  const needsCare = startsOddly || holdsSpecial(out, written) || written - out <= 2
  return needsCare ? protectCell(field, value, out, written) : written
}

/** A value that has not changed is copied as written. */
function protectCell(field: i32, value: i32, out: i32, written: i32): i32 {
  const start = startOf(field)
  const end = endOf(field)
  const flags = flagsOf(RuleId.Value)
  if (isUnchanged(startOf(value), endOf(value), out, written)) return append(start, end, out)
  if (hasTrait(Trait.ChecksFormulas) && becomesFormula(startOf(value), out, written)) {
    if (!hasTrait(Trait.QuotesFormulas))
      return flags & DISPLAY ? append(start, end, out) : fail(Fault.Formula, start)
    written = prepend(APOSTROPHE, out, written)
  }
  if (quotingOf(field) === Quoting.Unquotable) {
    const refuses = (flags & STRICT) !== 0 || !hasTrait(Trait.InPieces)
    if (isNullCell(out, written)) return refuses ? fail(Fault.MakesNull, start) : append(start, end, out)
    if (refuses && holdsSpecial(out, written)) return fail(Fault.SplitsField, start)
    return escapeLast(out, written, Spelling.Percent)
  }
  const emptiesRow = written === out && isLineEnd(byteAt(start - 1)) && isLineEnd(byteAt(end))
  const looksPadded = hasTrait(Trait.Padded) && written > out && byteAt(out) === SPACE
  if (!emptiesRow && !looksPadded && !holdsSpecial(out, written)) return written
  // What `edit` writes has its quotes doubled already.
  const isSpelled = wordAt(Job.Transform) === Transform.Edit && quotingOf(field) === Quoting.Doubled
  if (!isSpelled) written = escapeLast(out, written, Spelling.Doubled)
  return quotingOf(field) === Quoting.Bare ? quoteLast(out, written) : written
}
