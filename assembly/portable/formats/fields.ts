// What a format's scanner finds in one record, and how a field is opened to its value.
import { byteAt, setByte, setWord, wordAt } from '../../twins/primitives'
import { REPLACE } from '../bytes/flags'
import { endOf, setSpan, startOf } from '../bytes/frames'
import { flagsOf } from '../values/convert'
import { Conversion, RuleId } from '../values/layout'
import { failAtEscape, Mending, Spelling } from '../values/spelling'
import { openPart, openPlain, openSpelled } from '../values/value'
import { FieldTrait, Trait } from './codes'
import { ENTRY_SIZE, FIELD_TRAITS, Field, IS_FOUND, Job, Quoting, State } from './layout'

// @inline
export function hasTrait(trait: Trait): boolean {
  return (wordAt(Job.Traits) & trait) !== 0
}

// @inline
export function setField(field: i32, start: i32, end: i32, quoting: Quoting): void {
  setSpan(field, start, end)
  setWord(field + Field.Quoting, quoting)
}

/** Lists a field of a record that may yet prove malformed, and so does not count it as found. */
// @inline
export function listField(start: i32, end: i32, quoting: Quoting, which: i32): void {
  const field = wordAt(State.FieldsEnd)
  setField(field, start, end, quoting)
  setWord(field + Field.Which, which)
  setWord(State.FieldsEnd, field + Field.Size)
}

// @inline
export function addField(start: i32, end: i32, quoting: Quoting, which: i32): void {
  listField(start, end, quoting, which)
  setByte(IS_FOUND + which, 1)
}

/** Lists a column once for each chosen field that names it. Returns the next entry of the list at CHOICE. */
// @inline
export function addColumn(choice: i32, start: i32, end: i32, quoting: Quoting): i32 {
  const column = wordAt(choice)
  do {
    addField(start, end, quoting, wordAt(choice + 4))
    choice += ENTRY_SIZE
  } while (wordAt(choice) === column)
  return choice
}

// @inline
export function quotingOf(field: i32): Quoting {
  return wordAt(field + Field.Quoting)
}

// @inline
export function whichOf(field: i32): i32 {
  return wordAt(field + Field.Which)
}

/** Sets up the conversion for a field, and returns what its value is known to be. */
// @inline
export function enterField(field: i32): i32 {
  const traits = byteAt(FIELD_TRAITS + whichOf(field))
  if (hasTrait(Trait.VariesPasses)) setWord(Conversion.Passes, traits & FieldTrait.Twice ? 2 : 1)
  return traits & FieldTrait.Known
}

/** Gives all of a field's `value`, or returns FAILED. `mending` applies unless bad input is to be replaced. */
// @inline
export function openField(field: i32, mending: Mending, value: i32): i32 {
  const quoting = quotingOf(field)
  const inset = quoting === Quoting.Bracketed ? 1 : 0
  const from = startOf(field) + inset
  const to = endOf(field) - inset
  if (quoting & (Quoting.Doubled | Quoting.JsonEscaped))
    return openEscaped(from, to, spellingOf(quoting), mending, value)
  if (quoting & Quoting.AsItStands) openPlain(value, 0, from, to)
  else openPart(value, 0, from, to, spellingOf(quoting))
  return 0
}

// @inline
export function spellingOf(quoting: Quoting): Spelling {
  if (quoting === Quoting.ServerEscaped) return Spelling.Server
  if (quoting === Quoting.JsonEscaped) return Spelling.Json
  if (quoting === Quoting.Doubled) return Spelling.Doubled
  if (quoting === Quoting.Hashed) return Spelling.Hashed
  if (quoting === Quoting.LogfmtEscaped) return Spelling.Logfmt
  return quoting === Quoting.InJsonText ? Spelling.QuotedText : Spelling.Plain
}

function openEscaped(from: i32, to: i32, spelling: Spelling, mending: Mending, value: i32): i32 {
  const stop = openSpelled(
    value,
    0,
    from,
    to,
    spelling,
    flagsOf(RuleId.Text) & REPLACE ? Mending.Replace : mending,
  )
  return stop < to ? failAtEscape(stop) : 0
}
