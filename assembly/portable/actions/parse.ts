// `parse`: each query as a line of JSON, or one parameter's values.
import { setWord, wordAt } from '../../twins/primitives'
import { LF } from '../bytes/ascii'
import { letters } from '../bytes/characters'
import { FAILED, Fault, fail } from '../bytes/faults'
import { endOf, startOf } from '../bytes/frames'
import { put, reserve } from '../bytes/output'
import { RecordKind, Trait } from '../formats/codes'
import { hasTrait, quotingOf } from '../formats/fields'
import { COLUMNS, FIELDS, Field, Job, Quoting, State } from '../formats/layout'
import { decodeValue } from '../values/convert'
import { Read, Reading, Url } from '../values/frames'
import { RuleId } from '../values/layout'
import { escapeLast } from '../values/respell'
import { Mending, Spelling } from '../values/spelling'
import { placeFault } from '../values/value'
import { writeNested } from './nested'
import { decodeToString, writeObject } from './object'
import { nextWanted, readField, readNext, takesFrom } from './queries'

export function parse(out: i32, frame: i32): i32 {
  const wantsParam = wordAt(Job.ColumnsEnd) > COLUMNS
  const fillsGaps = !wantsParam && !hasTrait(Trait.Urls)
  let hadValue = wordAt(State.HadValue) !== 0
  for (let field = FIELDS; field < wordAt(State.FieldsEnd); field += Field.Size) {
    const isChosenTwice = field > FIELDS && startOf(field) === startOf(field - Field.Size)
    if (isChosenTwice || quotingOf(field) === Quoting.JsonScalar) continue
    hadValue = true
    if (quotingOf(field) === Quoting.Null) {
      if (fillsGaps) out = writeNothing(out)
      continue
    }
    let shape = readField(field, Mending.None, frame)
    for (; shape >= 0; shape = readNext(frame)) {
      const start = out
      const from = startOf(frame + Read.Result + Url.Query)
      const to = endOf(frame + Read.Result + Url.Query)
      out = wantsParam ? writeParam(from, to, out, frame + Read.Size) : writeQuery(from, to, out)
      if (out === FAILED) return placeFault(frame + Read.Result + Reading.Within)
      if (out > start && !takesFrom(shape, field, frame)) return fail(Fault.IsText, startOf(field))
    }
    if (shape === FAILED) return FAILED
  }
  const kind = wordAt(State.RecordKind)
  setWord(State.HadValue, hadValue && kind === RecordKind.Partial ? 1 : 0)
  const lacksField = kind === RecordKind.Whole && !hadValue
  return lacksField && fillsGaps ? writeNothing(out) : out
}

function writeNothing(out: i32): i32 {
  return put(put(put(reserve(out, 3), letters('{')), letters('}')), LF)
}

function writeQuery(from: i32, to: i32, out: i32): i32 {
  if (from === to) return writeNothing(out)
  const end = hasTrait(Trait.Nested) ? writeNested(from, to, out) : writeObject(from, to, out)
  return end === FAILED ? FAILED : put(end, LF)
}

function writeParam(from: i32, to: i32, out: i32, span: i32): i32 {
  for (; from < to; from = endOf(span) + 1) {
    const column = nextWanted(from, to, out, span)
    if (column === 0) break
    const end = column === FAILED ? FAILED : writeValue(startOf(span), endOf(span), out)
    if (end === FAILED) return FAILED
    out = put(end, LF)
  }
  return out
}

function writeValue(from: i32, to: i32, out: i32): i32 {
  if (hasTrait(Trait.ToObjects)) return decodeToString(from, to, out)
  const end = decodeValue(from, to, out, RuleId.Value)
  // A cell or a string of JSON can hold raw line breaks.
  return end === FAILED ? FAILED : escapeLast(out, end, Spelling.Percent)
}
