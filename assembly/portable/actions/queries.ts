// What `parse` and `extract` share: reading a field's query, and finding the parameters that are asked for.
import { areEqual, byteAt, isPlain, setWord, wordAt } from '../../twins/primitives'
import { FAILED } from '../bytes/faults'
import { endOf, setSpan, startOf } from '../bytes/frames'
import { openField, whichOf } from '../formats/fields'
import { Column, IS_FORMLESS, Job, PARAM_STARTS, State } from '../formats/layout'
import { decodeValue, flagsOf } from '../values/convert'
import { RuleId } from '../values/layout'
import { nameEnd, nextPair, pairEnd, valueStart } from '../values/pairs'
import { readValue } from '../values/reading'
import { Mending } from '../values/spelling'
import { Value } from '../values/value'

/** Opens a field to its `value`, and reads that. Returns the frame of the reading, or FAILED. */
// @inline
export function readField(field: i32, value: i32): i32 {
  if (openField(field, Mending.None, value) === FAILED) return FAILED
  readValue(value, byteAt(IS_FORMLESS + whichOf(field)) === 0, value + Value.Size)
  return value + Value.Size
}

/**
 * Finds the next pair that a column asks for, and gives the `span` of its value. Returns that column, or 0, or FAILED.
 * `out` is free memory.
 */
// @inline
export function nextWanted(at: i32, to: i32, out: i32, span: i32): i32 {
  for (let end = at; end < to; at = end + 1) {
    at = nextPair(at, to)
    end = pairEnd(at, to)
    if (at >= to || byteAt(PARAM_STARTS + byteAt(at)) === 0) continue
    const equals = nameEnd(at, end)
    const column = columnFor(at, equals, out)
    if (column === 0) continue
    setSpan(span, valueStart(equals, end), end)
    return column
  }
  return 0
}

function columnFor(from: i32, to: i32, out: i32): i32 {
  const isEscaped = !isPlain(from, to, flagsOf(RuleId.Name))
  const name = isEscaped ? out : from
  const end = isEscaped ? decodeValue(from, to, out, RuleId.Name) : to
  if (end === FAILED) return FAILED
  for (let column = wordAt(Job.Params); column < wordAt(Job.ColumnsEnd); column += Column.Size) {
    const wanted = startOf(column + Column.Name)
    if (endOf(column + Column.Name) - wanted !== end - name || !areEqual(name, wanted, end - name)) continue
    setWord(State.HasParam, 1)
    return column
  }
  return 0
}
