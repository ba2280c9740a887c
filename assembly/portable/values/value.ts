// A value is text with the escapes around it undone. Its frame starts with its span, and says where it came from.
import { byteAt, copy, find, setWord, wordAt } from '../../twins/primitives'
import { FAILED } from '../bytes/faults'
import { endOf, SPAN_SIZE, setSpan, startOf } from '../bytes/frames'
import { Kernel, SLACK } from '../bytes/layout'
import { Conversion } from './layout'
import { escapeSign, Mending, putUnescaped, Spelling } from './spelling'

export const enum Value {
  /** The value that this one is a part of, or 0 if it comes straight from the input. */
  Outer = 8,
  /** If this is not Plain, the value is a copy of the span at `Source`, with those escapes undone. */
  Spelling = Outer + 4,
  Source = Value.Spelling + 4,
  Size = Source + 8,
}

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
  const span = value + Value.Size
  const sign = escapeSign(spelling)
  const start = roomAfter(outer)
  let out = start
  let at = from
  while (at < to) {
    if (byteAt(at) !== sign) {
      const stop = find(at, to, sign)
      out = copy(at, stop, out)
      at = stop
      if (at === to) break
    }
    const end = putUnescaped(at, to, spelling, mending, out, span)
    if (end === FAILED) break
    out = end
    at = endOf(span)
  }
  setSpan(value, start, out)
  setWord(value + Value.Outer, outer)
  setWord(value + Value.Spelling, spelling)
  setSpan(value + Value.Source, from, at)
  return at
}

/** Copies lie one after another, from the outermost value on. */
function roomAfter(value: i32): i32 {
  while (value !== 0 && wordAt(value + Value.Spelling) === Spelling.Plain) value = wordAt(value + Value.Outer)
  return value === 0 ? wordAt(Conversion.Room) : endOf(value) + SLACK
}

/** The address in the input that an address in a value came from. `frame` is free memory. */
export function originOf(value: i32, at: i32, frame: i32): i32 {
  for (; value !== 0; value = wordAt(value + Value.Outer)) {
    const spelling = wordAt(value + Value.Spelling)
    if (spelling === Spelling.Plain) continue
    const to = endOf(value + Value.Source)
    const scratch = frame + SPAN_SIZE
    let left = at - startOf(value)
    at = startOf(value + Value.Source)
    while (left > 0 && at < to) {
      const isEscape = byteAt(at) === escapeSign(spelling)
      left -= isEscape ? putUnescaped(at, to, spelling, Mending.Keep, scratch, frame) - scratch : 1
      at = isEscape ? endOf(frame) : at + 1
    }
  }
  return at
}

/** Moves the place of a fault from a value to the input. Returns FAILED. */
export function placeFault(value: i32): i32 {
  setWord(Kernel.FaultAt, originOf(value, wordAt(Kernel.FaultAt), value + Value.Size))
  return FAILED
}
