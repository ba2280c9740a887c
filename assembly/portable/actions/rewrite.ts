// Opens each chosen field, transforms its value and writes the result back. Every other byte is copied.
import { byteAt, setWord, wordAt } from '../../twins/primitives'
import { FAILED } from '../bytes/faults'
import { endOf, startOf } from '../bytes/frames'
import { append } from '../bytes/output'
import { Format, Trait, Transform } from '../formats/codes'
import { enterField, hasTrait, openField, quotingOf } from '../formats/fields'
import { writeBack } from '../formats/index'
import { FIELDS, Field, Job, Quoting, State } from '../formats/layout'
import { closeLogField } from '../formats/log-writer'
import { isUnchanged, staysAsItIs } from '../values/convert'
import { Value } from '../values/frames'
import { rewriteUrls } from '../values/in-text'
import { map } from '../values/map'
import { Mending } from '../values/spelling'
import { UNCHANGED } from '../values/splice'
import { openPlain, placeFault } from '../values/value'
import { convertLogPieces, convertQueries, convertStringPieces, convertValue } from './pieces'
import { editField, redactField } from './splices'

export function rewrite(out: i32, frame: i32): i32 {
  let covered = 0
  for (let field = FIELDS; field < wordAt(State.FieldsEnd); field += Field.Size) {
    const start = startOf(field)
    const isChosenTwice = start < wordAt(State.CopiedTo) || endOf(field) <= covered
    if (isChosenTwice || quotingOf(field) & Quoting.NoText) continue
    covered = endOf(field)
    const mayHideEscapes = (quotingOf(field) & (Quoting.JsonEscaped | Quoting.LogfmtEscaped)) !== 0
    if (
      hasTrait(Trait.InPieces) &&
      (start === endOf(field) || (!mayHideEscapes && staysAsItIs(start, endOf(field))))
    )
      continue
    out = append(wordAt(State.CopiedTo), start, out)
    const written = transform(field, out, frame)
    if (written === FAILED) return FAILED
    if (written !== UNCHANGED) out = written
    setWord(State.CopiedTo, written === UNCHANGED ? start : endOf(field))
  }
  return out
}

/** Writes what takes a field's place, and returns its end, UNCHANGED or FAILED. A new transform needs a case here. */
// @inline
function transform(field: i32, out: i32, value: i32): i32 {
  switch (wordAt(Job.Transform)) {
    case Transform.Map:
      return mapField(field, out, value)
    case Transform.Redact:
      return redactField(field, out, value)
    case Transform.Edit:
      return checkEdit(field, value, out, editField(field, out, value))
    default:
      return convertField(field, out, value)
  }
}

// @inline
function convertField(field: i32, out: i32, value: i32): i32 {
  if (wordAt(Job.Format) === Format.Log) return convertLogField(field, out, value)
  const findsUrls = hasTrait(Trait.Urls)
  if (quotingOf(field) === Quoting.JsonEscaped && !findsUrls) return convertStringPieces(field, out, value)
  if (openField(field, Mending.None, value) === FAILED) return FAILED
  const written = findsUrls
    ? rewriteUrls(value, false, false, out, value + Value.Size)
    : convertValue(value, out)
  return written === FAILED ? placeFault(value) : writeBack(field, value, out, written)
}

/** The output is a log too, so the server's escapes are not undone. */
function convertLogField(field: i32, out: i32, value: i32): i32 {
  const from = startOf(field)
  const to = endOf(field)
  enterField(field)
  openPlain(value, 0, from, to)
  if (hasTrait(Trait.Urls) || quotingOf(field) & (Quoting.InText | Quoting.InJsonText)) {
    const isQuoted = (quotingOf(field) & (Quoting.InText | Quoting.AsItStands)) === 0
    return rewriteUrls(value, isQuoted, false, out, value + Value.Size)
  }
  const isSimple = wordAt(Job.Transform) === Transform.Convert
  const written = isSimple ? convertLogPieces(field, from, to, 0, out) : convertQueries(value, field, out)
  return written === FAILED ? FAILED : closeLogField(field, out, written)
}

function mapField(field: i32, out: i32, value: i32): i32 {
  if (openField(field, Mending.Keep, value) === FAILED) return FAILED
  const written = hasTrait(Trait.Urls)
    ? rewriteUrls(value, false, true, out, value + Value.Size)
    : map(value, out)
  if (written === FAILED) return placeFault(value)
  const isSame =
    written === UNCHANGED || (hasTrait(Trait.Urls) && isUnchanged(startOf(value), endOf(value), out, written))
  return isSame ? UNCHANGED : writeBack(field, value, out, written)
}

/** An edit needs no escapes. But a form may now be empty, or start with a quote, a `#` or a formula's sign. */
function checkEdit(field: i32, value: i32, out: i32, written: i32): i32 {
  if (written < 0 || (written > out && byteAt(out) === byteAt(startOf(field)))) return written
  const mayGainQuotes = (quotingOf(field) & (Quoting.Bare | Quoting.Unquotable)) !== 0
  return mayGainQuotes || wordAt(Job.Format) === Format.Table
    ? writeBack(field, value, out, written)
    : written
}
