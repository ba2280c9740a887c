// `extract`: rows of a record's fields, the parts of its URL and its parameters.
//
// Values are first gathered as cells in the free space after the output, in the order in which they are found. They
// stay there between the parts of a long record, until all the cells of their rows are known.
import { byteAt, copy, setByte, setWord, wordAt } from '../../twins/primitives'
import { isCapital } from '../bytes/characters'
import { FAILED, Fault, fail } from '../bytes/faults'
import { endOf, startOf } from '../bytes/frames'
import { append, pastDraft } from '../bytes/output'
import { RecordKind, Trait } from '../formats/codes'
import { hasTrait, openField, quotingOf, whichOf } from '../formats/fields'
import { isBoolean, isNull, isNumber } from '../formats/json-tokens'
import { COLUMNS, Column, FIELDS, Field, Job, Quoting, State } from '../formats/layout'
import { copyText, decodeValue } from '../values/convert'
import { Read, Reading, Url } from '../values/frames'
import { RuleId } from '../values/layout'
import { Mending } from '../values/spelling'
import { findPart, Part } from '../values/url'
import { placeFault } from '../values/value'
import { nextWanted, readField, readNext, takesFrom } from './queries'
import { Cell, finishCell, lastItem, startItem, writeRows } from './rows'

export function extract(from: i32, out: i32, frame: i32): i32 {
  const kind = wordAt(State.RecordKind)
  if (kind === RecordKind.Blank) return out
  let end = out + wordAt(State.HeldLength)
  for (let field = FIELDS; field < wordAt(State.FieldsEnd); field += Field.Size) {
    if (quotingOf(field) === Quoting.Item) end = startItem(end, whichOf(field))
    // The first chosen field holds the URL or the form. The others come from `--field`.
    else end = whichOf(field) === 0 ? gatherSource(field, end, frame) : gatherField(field, end, frame)
    if (end === FAILED) return FAILED
  }
  const isPartial = kind === RecordKind.Partial
  const held = !isPartial ? end : hasTrait(Trait.FlushesItems) ? lastItem(out, end) : out
  if (end - held > wordAt(Job.MaxValue)) return fail(Fault.LongRecord, from)
  setWord(State.HeldLength, end - held)
  if (isPartial && held === out) return out
  const draft = pastDraft(end)
  const written = writeRows(out, held, draft)
  return copy(draft, isPartial ? append(held, end, written) : written, out) - (end - held)
}

function gatherField(field: i32, cell: i32, value: i32): i32 {
  const column = COLUMNS + (whichOf(field) - 1) * Column.Size
  if (quotingOf(field) === Quoting.Null) return cell
  if (quotingOf(field) === Quoting.JsonScalar) {
    const from = startOf(field)
    const to = endOf(field)
    // What only looks like a number, such as NaN, becomes a string.
    const isJson = isNumber(from, to) || isBoolean(from, to) || isNull(from, to)
    return finishCell(cell, column, append(from, to, cell + Cell.Text), isJson)
  }
  if (openField(field, Mending.None, value) === FAILED) return FAILED
  const end = copyText(startOf(value), endOf(value), cell + Cell.Text)
  return end === FAILED ? placeFault(value) : finishCell(cell, column, end, false)
}

// @inline
function gatherSource(field: i32, cell: i32, read: i32): i32 {
  if (quotingOf(field) & Quoting.NoText) return cell
  let shape = readField(field, Mending.None, read)
  for (; shape >= 0 && cell !== FAILED; shape = readNext(read)) {
    if (hasTrait(Trait.Urls)) cell = startItem(cell, wordAt(Job.RowLevel))
    const start = cell
    cell = gatherReading(read + Read.Result, cell, read + Read.Size)
    if (cell > start && !takesFrom(shape, field, read)) return fail(Fault.IsText, startOf(field))
  }
  return shape === FAILED ? FAILED : cell
}

// @inline
function gatherReading(reading: i32, cell: i32, span: i32): i32 {
  for (let column = wordAt(Job.Parts); column < wordAt(Job.Params); column += Column.Size) {
    const part = wordAt(column + Column.Part)
    if (!findPart(reading, part, span)) continue
    setWord(column + Column.IsFound, 1)
    const end = writePart(part, startOf(span), endOf(span), cell + Cell.Text)
    if (end === FAILED) return placeFault(reading + Reading.Within)
    cell = finishCell(cell, column, end, false)
  }
  if (wordAt(Job.Params) === wordAt(Job.ColumnsEnd)) return cell
  for (
    let at = startOf(reading + Url.Query), to = endOf(reading + Url.Query);
    at < to;
    at = endOf(span) + 1
  ) {
    const column = nextWanted(at, to, cell, span)
    if (column === 0) break
    const end =
      column === FAILED ? FAILED : decodeValue(startOf(span), endOf(span), cell + Cell.Text, RuleId.Value)
    if (end === FAILED) return placeFault(reading + Reading.Within)
    cell = finishCell(cell, column, end, false)
  }
  return cell
}

// @inline
function writePart(part: Part, from: i32, to: i32, out: i32): i32 {
  if (part === Part.Path || part === Part.Fragment)
    return decodeValue(from, to, out, part === Part.Path ? RuleId.Path : RuleId.NoPlus)
  const end = copyText(from, to, out)
  if (part === Part.Scheme || part === Part.Host) {
    for (let at = out; at < end; at++) if (isCapital(byteAt(at))) setByte(at, byteAt(at) | 0x20)
  }
  return end
}
