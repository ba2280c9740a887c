// Opens each chosen field, transforms its value and writes the result back. Every other byte is copied.
import { setWord, wordAt } from '../../twins/primitives'
import { FAILED } from '../bytes/faults'
import { endOf, startOf } from '../bytes/frames'
import { append } from '../bytes/output'
import { Format, Trait, Transform } from '../formats/codes'
import { hasTrait, openField, quotingOf } from '../formats/fields'
import { writeBack } from '../formats/index'
import { FIELDS, Field, Job, Quoting, State } from '../formats/layout'
import { convert, staysAsItIs } from '../values/convert'
import { map, UNCHANGED } from '../values/map'
import { Mending } from '../values/spelling'
import { placeFault } from '../values/value'
import { convertLogPieces, convertStringPieces } from './pieces'

// @inline
export function rewrite(out: i32, frame: i32): i32 {
  for (let field = FIELDS; field < wordAt(State.FieldsEnd); field += Field.Size) {
    const start = startOf(field)
    const isChosenTwice =
      start < wordAt(State.CopiedTo) || (field > FIELDS && start === startOf(field - Field.Size))
    if (isChosenTwice || quotingOf(field) & Quoting.NoText) continue
    const isInPieces = hasTrait(Trait.InPieces)
    const isEscaped = quotingOf(field) === Quoting.JsonEscaped
    if (isInPieces && (start === endOf(field) || (!isEscaped && staysAsItIs(start, endOf(field))))) continue
    out = append(wordAt(State.CopiedTo), start, out)
    if (isInPieces && isEscaped) out = convertStringPieces(field, out, frame)
    else if (isInPieces && wordAt(Job.Format) === Format.Log) out = convertLogPieces(field, out)
    else out = rewriteWhole(field, out, frame)
    if (out === FAILED) break
    setWord(State.CopiedTo, endOf(field))
  }
  return out
}

// @inline
function rewriteWhole(field: i32, out: i32, value: i32): i32 {
  if (openField(field, Mending.Keep, value) === FAILED) return FAILED
  const written = transform(value, out)
  if (written >= 0) return writeBack(field, value, out, written)
  return written === UNCHANGED ? append(startOf(field), endOf(field), out) : placeFault(value)
}

/** Writes what becomes of a value. Returns the end of that, UNCHANGED or FAILED. A new transform needs a case here. */
// @inline
function transform(value: i32, out: i32): i32 {
  switch (wordAt(Job.Transform)) {
    case Transform.Map:
      return map(value, out)
    default:
      return convert(startOf(value), endOf(value), out)
  }
}
