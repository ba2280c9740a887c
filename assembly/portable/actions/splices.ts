// The transforms that copy what they keep from the input, so that it keeps its spelling. Each function returns the end of
// the field's new text, UNCHANGED or FAILED.
import { find, wordAt } from '../../twins/primitives'
import { letters } from '../bytes/characters'
import { FAILED, Fault, fail } from '../bytes/faults'
import { endOf, SPAN_SIZE, setSpan, startOf } from '../bytes/frames'
import { Format, Trait } from '../formats/codes'
import { enterField, hasTrait, openField } from '../formats/fields'
import { Job } from '../formats/layout'
import { edit } from '../values/edit'
import { Read, Reading, Value } from '../values/frames'
import { Known, readValue, Shape } from '../values/reading'
import { redact } from '../values/redact'
import { Mending } from '../values/spelling'
import { copyRest, UNCHANGED } from '../values/splice'
import { Kind, openSurroundings, surroundWithField } from '../values/surroundings'
import { readField, readNext, takesFrom } from './queries'

/** A line is read as text. A field is read as `extract` reads it, and as text where that would stop. */
export function redactField(field: i32, out: i32, value: i32): i32 {
  const known = enterField(field)
  if (openField(field, Mending.Keep, value) === FAILED) return FAILED
  const splice = value + Value.Size
  const reading = splice + SPAN_SIZE
  const around = reading + Reading.Size
  const isText = hasTrait(Trait.Urls) || (wordAt(Job.Format) === Format.Lines && known !== Known.Form)
  const shape = isText ? Shape.Text : readValue(value, known, reading)
  openSurroundings(startOf(value), endOf(value), around)
  if (shape === Shape.Form) surroundWithField(startOf(value), endOf(value), Kind.Query, around)
  if (shape === Shape.Url || shape === Shape.Request) {
    const isTarget = shape === Shape.Request || known === Known.Target
    surroundWithField(startOf(reading), endOf(reading), isTarget ? Kind.Query : Kind.Url, around)
  }
  setSpan(splice, startOf(field), endOf(field))
  const end = redact(value, splice, out, around)
  return end === out ? UNCHANGED : copyRest(splice, end)
}

export function editField(field: i32, out: i32, read: i32): i32 {
  const reading = read + Read.Result
  const splice = read + Read.Size
  let shape = readField(field, Mending.Keep, read)
  setSpan(splice, startOf(field), endOf(field))
  for (; shape >= 0; shape = readNext(read)) {
    const isWord = shape === Shape.Form && find(startOf(read), endOf(read), letters('=')) === endOf(read)
    if (shape !== Shape.Nothing && !isWord) out = edit(reading, reading + Reading.Within, splice, out)
    if (startOf(splice) > startOf(field) && !takesFrom(shape, field, read))
      return fail(Fault.IsText, startOf(field))
  }
  if (shape === FAILED) return FAILED
  return startOf(splice) === startOf(field) ? UNCHANGED : copyRest(splice, out)
}
