// What a format's scanner finds in one record, and how a field is opened to its value.
import { find, setByte, setWord, wordAt } from '../../twins/primitives'
import { BACKSLASH } from '../bytes/ascii'
import { REPLACE } from '../bytes/flags'
import { endOf, setSpan, startOf } from '../bytes/frames'
import { flagsOf } from '../values/convert'
import { RuleId } from '../values/layout'
import { failAtEscape, Mending, Spelling } from '../values/spelling'
import { openPlain, openSpelled } from '../values/value'
import { Trait } from './codes'
import { ENTRY_SIZE, Field, IS_FOUND, Job, Quoting, State } from './layout'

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

/** Gives all of a field's `value`, or returns FAILED. `mending` applies unless bad input is to be replaced. */
// @inline
export function openField(field: i32, mending: Mending, value: i32): i32 {
  const quoting = quotingOf(field)
  const inset = quoting === Quoting.Bracketed ? 1 : 0
  const from = startOf(field) + inset
  const to = endOf(field) - inset
  const mayBeEscaped = (quoting & (Quoting.AsItStands | Quoting.Bracketed)) === 0
  if (mayBeEscaped && (quoting !== Quoting.ServerEscaped || find(from, to, BACKSLASH) < to))
    return openEscaped(from, to, quoting, mending, value)
  openPlain(value, 0, from, to)
  return 0
}

function openEscaped(from: i32, to: i32, quoting: Quoting, mending: Mending, value: i32): i32 {
  let spelling = quoting === Quoting.Doubled ? Spelling.Doubled : Spelling.Json
  if (quoting === Quoting.ServerEscaped) spelling = Spelling.Server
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
