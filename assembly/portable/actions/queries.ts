// What `parse`, `extract` and `edit` share: reading a field's query, and finding the parameters that are asked for.
import { areEqual, byteAt, isPlain, setWord, wordAt } from '../../twins/primitives'
import { FAILED, Fault, fail } from '../bytes/faults'
import { endOf, setSpan, startOf } from '../bytes/frames'
import { Trait } from '../formats/codes'
import { enterField, hasTrait, openField } from '../formats/fields'
import { Column, Job, PARAM_STARTS, State } from '../formats/layout'
import { decodeValue, flagsOf } from '../values/convert'
import { Read } from '../values/frames'
import { RuleId } from '../values/layout'
import { nameEnd, nextPair, pairEnd, valueStart } from '../values/pairs'
import { isUnlikeForm, Known, readFoundUrl, readValue, Shape } from '../values/reading'
import { Mending } from '../values/spelling'
import { nextUrl, openText } from '../values/text'

const NO_URL = -2

/** Opens a field, and reads its value or else its first URL. Returns the Shape of that, NO_URL or FAILED. */
// @inline
export function readField(field: i32, mending: Mending, read: i32): i32 {
  const known = enterField(field)
  if (openField(field, mending, read) === FAILED) return FAILED
  if (hasTrait(Trait.Urls)) {
    openText(startOf(read), endOf(read), false, read + Read.Search)
    return readNext(read)
  }
  const shape = readValue(read, known, read + Read.Result)
  return shape === Shape.Text ? fail(Fault.IsText, startOf(field)) : shape
}

/** Notes that something is taken from a field or changed in it. Refuses a form that is more like other text. */
// @inline
export function takesFrom(shape: Shape, field: i32, read: i32): boolean {
  setWord(State.Shapes, wordAt(State.Shapes) | (1 << shape))
  return shape !== Shape.Form || !isUnlikeForm(startOf(read), endOf(read)) || enterField(field) === Known.Form
}

/** Reads the field's next URL, if each is a value. */
// @inline
export function readNext(read: i32): i32 {
  if (!hasTrait(Trait.Urls) || !nextUrl(read + Read.Search)) return NO_URL
  readFoundUrl(read, read + Read.Search, read + Read.Result)
  return Shape.Url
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

// @inline
function columnFor(from: i32, to: i32, out: i32): i32 {
  const isEscaped = !isPlain(from, to, flagsOf(RuleId.Name))
  const name = isEscaped ? out : from
  const end = isEscaped ? decodeValue(from, to, out, RuleId.Name) : to
  if (end === FAILED) return FAILED
  for (let column = wordAt(Job.Params); column < wordAt(Job.ColumnsEnd); column += Column.Size) {
    const wanted = startOf(column + Column.Name)
    if (endOf(column + Column.Name) - wanted !== end - name || !areEqual(name, wanted, end - name)) continue
    setWord(column + Column.IsFound, 1)
    return column
  }
  return 0
}
