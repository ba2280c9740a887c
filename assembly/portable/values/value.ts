// A value is text with the escapes around it undone. Its frame starts with its span, and says where it came from.
import { copy, find, findEither, least, setWord, wordAt } from '../../twins/primitives'
import { BACKSLASH } from '../bytes/ascii'
import { letters } from '../bytes/characters'
import { FAILED } from '../bytes/faults'
import { endOf, setSpan, startOf } from '../bytes/frames'
import { Kernel, SLACK } from '../bytes/layout'
import { Value } from './frames'
import { Conversion } from './layout'
import { Mending, nextEscape, putUnescaped, Spelling } from './spelling'

/** Takes text as it stands. */
// @inline
export function openPlain(value: i32, outer: i32, from: i32, to: i32): void {
  setSpan(value, from, to)
  setWord(value + Value.Outer, outer)
  setWord(value + Value.Spelling, Spelling.Plain)
}

/** Undoes the escapes of a text. Returns how far it has read: to `to`, or to an escape of JSON that has no UTF-8. */
export function openSpelled(
  value: i32,
  outer: i32,
  from: i32,
  to: i32,
  spelling: Spelling,
  mending: Mending,
): i32 {
  const span = value + Value.Cursor
  const start = roomAfter(outer)
  let out = start
  let at = from
  while (at < to) {
    const stop = nextEscape(at, to, spelling)
    if (stop > at) out = copy(at, stop, out)
    at = stop
    if (at === to) break
    const end = putUnescaped(at, to, spelling, mending, out, span)
    if (end === FAILED) break
    out = end
    at = endOf(span)
  }
  setSpan(value, start, out)
  setWord(value + Value.Outer, outer)
  setWord(value + Value.Spelling, spelling)
  setSpan(value + Value.Source, from, at)
  setSpan(value + Value.Cursor, start, from)
  return at
}

/** Copies lie one after another, from the outermost value on. */
function roomAfter(value: i32): i32 {
  while (value !== 0 && wordAt(value + Value.Spelling) === Spelling.Plain) value = wordAt(value + Value.Outer)
  return value === 0 ? wordAt(Conversion.Room) : endOf(value) + SLACK
}

/** Opens a text that may have no escapes at all. */
// @inline
export function openPart(value: i32, outer: i32, from: i32, to: i32, spelling: Spelling): void {
  if (spelling === Spelling.Plain || !mayHaveEscape(from, to, spelling)) openPlain(value, outer, from, to)
  else openSpelled(value, outer, from, to, spelling, Mending.Keep)
}

// @inline
function mayHaveEscape(from: i32, to: i32, spelling: Spelling): boolean {
  if (spelling === Spelling.Hashed) return find(from, to, letters('#')) < to
  // Most ampersands start no entity, and few URLs have a semicolon.
  return findEither(from, to, BACKSLASH, spelling === Spelling.Server ? BACKSLASH : letters(';')) < to
}

/** The address in the input that an address in a value came from. The addresses that are asked about must only grow. */
// @inline
export function originOf(value: i32, at: i32): i32 {
  for (; value !== 0; value = wordAt(value + Value.Outer))
    if (wordAt(value + Value.Spelling) !== Spelling.Plain) at = sourceOf(value, at)
  return at
}

function sourceOf(value: i32, at: i32): i32 {
  const spelling = wordAt(value + Value.Spelling)
  const cursor = value + Value.Cursor
  const to = endOf(value + Value.Source)
  let copied = startOf(cursor)
  let source = endOf(cursor)
  while (copied < at && source < to) {
    const plain = nextEscape(source, least(to, source + at - copied), spelling) - source
    // This writes over the copy what is there already. A value that was mended otherwise is traced only after a fault.
    copied = plain > 0 ? copied + plain : putUnescaped(source, to, spelling, Mending.Keep, copied, cursor)
    source = plain > 0 ? source + plain : endOf(cursor)
  }
  setSpan(cursor, copied, source)
  return source
}

/** Moves the place of a fault from a value to the input. Returns FAILED. */
export function placeFault(value: i32): i32 {
  setWord(Kernel.FaultAt, originOf(value, wordAt(Kernel.FaultAt)))
  return FAILED
}
