// Works on the buffer of input that starts at RECORDS.
import { copy, countBytes, markBytes, pastLast, setWord, wordAt } from '../../twins/primitives'
import { isUtf8 } from '../../twins/validate'
import { BACKSLASH, CR, LF, QUOTE } from '../bytes/ascii'
import { endOf, setSpan, startOf } from '../bytes/frames'
import { hasMode } from '../values/convert'
import { Conversion, Mode } from '../values/layout'
import { Format, Trait } from './codes'
import { hasTrait } from './fields'
import { FIELDS, Field, Job, RECORDS, State } from './layout'

/** Builds the bitmap that `nextMark` reads. Only JSON and tables use it, since their delimiters are close together. */
export function markInput(): void {
  const format = wordAt(Job.Format)
  const from = wordAt(State.MarkedTo) > 0 ? wordAt(State.MarkedTo) : RECORDS
  const end = wordAt(State.InputEnd)
  const marks = wordAt(Job.MarksArea) - (RECORDS >> 3)
  const separator = wordAt(Job.Separator) < 0 ? LF : wordAt(Job.Separator)
  if (format === Format.Json) markBytes(from, end, marks, QUOTE, BACKSLASH, LF)
  if (format === Format.Table)
    markBytes(from, end, marks, separator, CR, hasTrait(Trait.Quoting) ? QUOTE : CR)
  setWord(State.MarkedTo, end)
}

/** Validates all complete lines at once, which is quicker than a value at a time. Call it before `markInput`. */
export function checkInput(): void {
  const isNew = wordAt(State.MarkedTo) === 0
  if (!isNew || !hasMode(Mode.ChecksInput)) return
  const end = pastLast(RECORDS, wordAt(State.InputEnd), LF)
  if (isUtf8(RECORDS, end)) setWord(Conversion.CheckedTo, end)
}

/** Drops the first `count` bytes, and adjusts the saved addresses of an unfinished record to match. */
export function dropInput(count: i32): void {
  const end = wordAt(State.InputEnd)
  copy(RECORDS + count, end + 1, RECORDS)
  setWord(State.InputEnd, end - count)
  setWord(State.MarkedTo, 0)
  setWord(Conversion.CheckedTo, 0)
  if (wordAt(State.ResumeAt) === 0) return
  setWord(State.ResumeAt, wordAt(State.ResumeAt) - count)
  if (wordAt(State.SearchedTo) > 0) setWord(State.SearchedTo, wordAt(State.SearchedTo) - count)
  for (let field = FIELDS; field < wordAt(State.FieldsEnd); field += Field.Size)
    setSpan(field, startOf(field) - count, endOf(field) - count)
}

export function countLines(from: i32, to: i32): i32 {
  return countBytes(from, to, 0xff, LF)
}

export function countCharacters(from: i32, to: i32): i32 {
  return to - from - countBytes(from, to, 0xc0, 0x80)
}
