// `extract`: a row for each record, of its fields, the parts of its URL and its parameters.
//
// Values are first gathered in the free space after the output, in the order in which they are found. They stay there
// between the parts of a long record, and become the row at its end.
import { byteAt, copy, setByte, setWord, wordAt } from '../../twins/primitives'
import { isCapital } from '../bytes/characters'
import { FAILED, Fault, fail } from '../bytes/faults'
import { endOf, startOf } from '../bytes/frames'
import { append, pastDraft } from '../bytes/output'
import { RecordKind } from '../formats/codes'
import { openField, quotingOf, whichOf } from '../formats/fields'
import { isBoolean, isNull, isNumber } from '../formats/json-tokens'
import { COLUMNS, Column, FIELDS, Field, Job, Quoting, State } from '../formats/layout'
import { copyText, decodeValue } from '../values/convert'
import { RuleId } from '../values/layout'
import { Reading } from '../values/reading'
import { Mending } from '../values/spelling'
import { findPart, Part, Url } from '../values/url'
import { placeFault } from '../values/value'
import { nextWanted, readField } from './queries'
import { Cell, finishCell, writeRow } from './rows'

export function extract(from: i32, out: i32, frame: i32): i32 {
  const kind = wordAt(State.RecordKind)
  if (kind === RecordKind.Blank) return out
  let end = out + wordAt(State.HeldLength)
  for (let field = FIELDS; field < wordAt(State.FieldsEnd); field += Field.Size) {
    // The first chosen field holds the URL or the form. The others come from `--field`.
    end = whichOf(field) === 0 ? gatherSource(field, end, frame) : gatherField(field, end, frame)
    if (end === FAILED) return FAILED
  }
  setWord(State.HeldLength, kind === RecordKind.Partial ? end - out : 0)
  if (kind === RecordKind.Partial)
    return end - out > wordAt(Job.MaxValue) ? fail(Fault.LongRecord, from) : out
  const draft = pastDraft(end)
  return copy(draft, writeRow(out, end, draft), out)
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

function gatherSource(field: i32, cell: i32, frame: i32): i32 {
  if (quotingOf(field) & Quoting.NoText) return cell
  const reading = readField(field, frame)
  if (reading === FAILED) return FAILED
  const span = reading + Reading.Size
  for (let column = wordAt(Job.Parts); column < wordAt(Job.Params); column += Column.Size) {
    const part = wordAt(column + Column.Part)
    if (!findPart(reading, part, span)) continue
    const end = writePart(part, startOf(span), endOf(span), cell + Cell.Text)
    if (end === FAILED) return placeFault(reading + Reading.Text)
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
    if (end === FAILED) return placeFault(reading + Reading.Text)
    cell = finishCell(cell, column, end, false)
  }
  return cell
}

function writePart(part: Part, from: i32, to: i32, out: i32): i32 {
  if (part === Part.Path || part === Part.Fragment)
    return decodeValue(from, to, out, part === Part.Path ? RuleId.Path : RuleId.Fragment)
  const end = copyText(from, to, out)
  if (part === Part.Scheme || part === Part.Host) {
    for (let at = out; at < end; at++) if (isCapital(byteAt(at))) setByte(at, byteAt(at) | 0x20)
  }
  return end
}
