// `stringify`: each JSON object as a form. The JSON is never parsed into values, so numbers keep their digits and names
// keep their order. The scanner has checked the record, so this walk need not.
import {
  byteAt,
  copyMembers,
  findEither,
  least,
  nextMark,
  setByte,
  setWord,
  wordAt,
} from '../../twins/primitives'
import { LF, QUOTE, SPACE } from '../bytes/ascii'
import { letters } from '../bytes/characters'
import { putEscape } from '../bytes/escapes'
import { FAILED, Fault, fail } from '../bytes/faults'
import { endOf, setSpan, startOf } from '../bytes/frames'
import { put, reserve } from '../bytes/output'
import { RecordKind, Trait } from '../formats/codes'
import { hasTrait, openField, setField } from '../formats/fields'
import { isNull, isNumber, isWord, pastEscapes, scalarEnd } from '../formats/json-tokens'
import { Field, FORM_GROWTH, Job, MAX_FORM_DEPTH, NAME_STEPS, Quoting, State } from '../formats/layout'
import { encodeValue, ruleAt } from '../values/convert'
import { RuleId } from '../values/layout'
import { Mending } from '../values/spelling'
import { placeFault } from '../values/value'

// NAME_STEPS is a stack with one step for each level of the current name, such as `a[0][b]`. A step in an object is its
// key, as a field. Other steps have one of these in place of a start, and in a list the index in place of an end.
const AWAITS_KEY = 0
const IN_LIST = -1

export function stringify(at: i32, start: i32, field: i32): i32 {
  if (wordAt(State.RecordKind) === RecordKind.Blank) return put(start, LF)
  while (byteAt(at) <= SPACE) at++
  if (byteAt(at) !== letters('{')) return fail(Fault.NotObject, at)
  const longest = least(wordAt(Job.MaxRecord), 0x4000000) * FORM_GROWTH
  const frame = field + Field.Size
  let out = start
  let step = NAME_STEPS - Field.Size
  do {
    const byte = byteAt(at)
    let next = at + 1
    if (byte === letters(',')) {
      if (startOf(step) === IN_LIST) setSpan(step, IN_LIST, endOf(step) + 1)
      else setWord(step, AWAITS_KEY)
    } else if (byte === letters('{') || byte === letters('[')) {
      step += Field.Size
      if (open(step, at) === FAILED) return FAILED
    } else if (byte === letters('}') || byte === letters(']')) {
      step -= Field.Size
    } else if (byte > SPACE && byte !== letters(':')) {
      const isString = byte === QUOTE
      const from = isString ? at + 1 : at
      const mark = isString ? nextMark(from) : scalarEnd(at)
      const to = isString && byteAt(mark) !== QUOTE ? pastEscapes(mark) : mark
      const isKey = startOf(step) === AWAITS_KEY
      setField(isKey ? step : field, from, to, to > mark ? Quoting.JsonEscaped : Quoting.Quoted)
      next = isString ? to + 1 : to
      if (isKey) {
        if (step > NAME_STEPS && checkKey(step, frame) === FAILED) return FAILED
      } else {
        const isScalar = !isString && (isNumber(at, to) || isWord(at, to))
        if (!isString && !isScalar) return fail(Fault.NotJson, at)
        out = writeName(step, out > start ? put(out, letters('&')) : out, frame)
        const isEmpty = isScalar && isNull(at, to)
        if (out !== FAILED && !isEmpty) out = writeText(field, out, frame)
        if (out === FAILED) return FAILED
        if (out - start > longest) return fail(Fault.LongForm, from)
      }
    }
    at = next
  } while (step >= NAME_STEPS)
  return put(out, LF)
}

function open(step: i32, at: i32): i32 {
  const isList = byteAt(at) === letters('[')
  if (step > NAME_STEPS + MAX_FORM_DEPTH * Field.Size) return fail(Fault.FormTooDeep, at)
  if (!hasTrait(Trait.Nested) && step > NAME_STEPS + (isList ? Field.Size : 0)) return fail(Fault.NotFlat, at)
  setSpan(step, isList ? IN_LIST : AWAITS_KEY, 0)
  return 0
}

/** A key that will stand in brackets must not be empty, nor hold one. */
function checkKey(step: i32, key: i32): i32 {
  if (openField(step, Mending.None, key) === FAILED) return FAILED
  const hasBracket = findEither(startOf(key), endOf(key), letters('['), letters(']')) < endOf(key)
  return startOf(key) === endOf(key) || hasBracket ? fail(Fault.UnsafeKey, startOf(step)) : 0
}

/** Writes the name whose last step is `last`, and its `=`. In a flat form, the items of a list share their name. */
// @inline
function writeName(last: i32, out: i32, frame: i32): i32 {
  if (!hasTrait(Trait.Nested)) last = NAME_STEPS
  for (let step = NAME_STEPS; step <= last; step += Field.Size) {
    if (step > NAME_STEPS) out = putEscape(out, letters('['), 1)
    out = startOf(step) === IN_LIST ? writeIndex(endOf(step), out) : writeText(step, out, frame)
    if (out === FAILED) return FAILED
    if (step > NAME_STEPS) out = putEscape(out, letters(']'), 1)
  }
  return put(out, letters('='))
}

/** Most names and many values need no escape. */
// @inline
function writeText(field: i32, out: i32, frame: i32): i32 {
  const length = endOf(field) - startOf(field)
  const plain = copyMembers(startOf(field), endOf(field), reserve(out, length), ruleAt(RuleId.Value))
  return plain === length ? out + plain : encodeText(field, out, frame)
}

function encodeText(field: i32, out: i32, value: i32): i32 {
  if (openField(field, Mending.None, value) === FAILED) return FAILED
  const end = encodeValue(startOf(value), endOf(value), out)
  return end === FAILED ? placeFault(value) : end
}

function writeIndex(index: i32, out: i32): i32 {
  let end = reserve(out, 10) + 1
  for (let rest = index; rest >= 10; rest = (rest / 10) | 0) end++
  for (let at = end - 1; at >= out; at--, index = (index / 10) | 0) setByte(at, letters('0') + (index % 10))
  return end
}
