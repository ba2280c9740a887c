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
import {
  AMPERSAND,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  EQUALS,
  LF,
  OPEN_BRACE,
  OPEN_BRACKET,
  QUOTE,
  SPACE,
  ZERO,
} from '../ascii'
import { putEscape } from '../codec/escapes'
import { isNull, isNumber, isWord, pastEscapes, scalarEnd } from '../formats/json-tokens'
import {
  FAILED,
  FAULT_FORM_TOO_DEEP,
  FAULT_LONG_FORM,
  FAULT_NOT_FLAT,
  FAULT_NOT_JSON,
  FAULT_NOT_OBJECT,
  FAULT_UNSAFE_KEY,
  FORM_GROWTH,
  MAX_FORM_DEPTH,
  NESTED,
  VALUE_RULE,
} from '../records/codes'
import { encodeValue } from '../records/convert'
import { fail, hasTrait, ruleAt } from '../records/job'
import { BACKSLASHED, BLANK_RECORD, QUOTED } from '../records/kinds'
import { JOB_MAX_RECORD, NAME_STEPS, RECORD_KIND } from '../records/layout'
import { put, reserve } from '../records/output'
import { openValue, placeInField, valueEnd, valueStart } from '../records/unquote'

// NAME_STEPS is a stack with one step for each level of the current name, such as `a[0][b]`. A step in an object holds
// where its key starts and ends, and how it is quoted. A step in a list holds the index.
const KEY = 0
const KEY_END = 4
const KEY_QUOTING = 8
const INDEX = KEY_END
const STEP_SIZE = 12
// Special values of KEY, for a step that has no key.
const AWAITS_KEY = 0
const IN_LIST = -1

export function stringify(at: i32, start: i32): i32 {
  if (wordAt(RECORD_KIND) === BLANK_RECORD) return put(start, LF)
  while (byteAt(at) <= SPACE) at++
  if (byteAt(at) !== OPEN_BRACE) return fail(FAULT_NOT_OBJECT, at)
  const longest = least(wordAt(JOB_MAX_RECORD), 0x4000000) * FORM_GROWTH
  let out = start
  let step = NAME_STEPS - STEP_SIZE
  do {
    const byte = byteAt(at)
    let next = at + 1
    if (byte === COMMA) {
      if (wordAt(step + KEY) === IN_LIST) setWord(step + INDEX, wordAt(step + INDEX) + 1)
      else setWord(step + KEY, AWAITS_KEY)
    } else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) {
      step += STEP_SIZE
      if (open(step, at) === FAILED) return FAILED
    } else if (byte === CLOSE_BRACE || byte === CLOSE_BRACKET) {
      step -= STEP_SIZE
    } else if (byte > SPACE && byte !== COLON) {
      const isString = byte === QUOTE
      const from = isString ? at + 1 : at
      const mark = isString ? nextMark(from) : scalarEnd(at)
      const to = isString && byteAt(mark) !== QUOTE ? pastEscapes(mark) : mark
      const quoting = to > mark ? BACKSLASHED : QUOTED
      next = isString ? to + 1 : to
      if (wordAt(step + KEY) === AWAITS_KEY) {
        if (setKey(step, from, to, quoting) === FAILED) return FAILED
      } else {
        const isScalar = !isString && (isNumber(at, to) || isWord(at, to))
        if (!isString && !isScalar) return fail(FAULT_NOT_JSON, at)
        out = writeName(step, out > start ? put(out, AMPERSAND) : out)
        const isEmpty = isScalar && isNull(at, to)
        if (out !== FAILED && !isEmpty) out = writeText(from, to, quoting, out)
        if (out === FAILED) return FAILED
        if (out - start > longest) return fail(FAULT_LONG_FORM, from)
      }
    }
    at = next
  } while (step >= NAME_STEPS)
  return put(out, LF)
}

function open(step: i32, at: i32): i32 {
  const isList = byteAt(at) === OPEN_BRACKET
  if (step > NAME_STEPS + MAX_FORM_DEPTH * STEP_SIZE) return fail(FAULT_FORM_TOO_DEEP, at)
  if (!hasTrait(NESTED) && step > NAME_STEPS + (isList ? STEP_SIZE : 0)) return fail(FAULT_NOT_FLAT, at)
  setWord(step + KEY, isList ? IN_LIST : AWAITS_KEY)
  setWord(step + INDEX, 0)
  return 0
}

// @inline
function setKey(step: i32, from: i32, to: i32, quoting: i32): i32 {
  setWord(step + KEY, from)
  setWord(step + KEY_END, to)
  setWord(step + KEY_QUOTING, quoting)
  if (step === NAME_STEPS) return 0
  if (openValue(from, to, quoting) === FAILED) return FAILED
  const hasBracket = findEither(valueStart, valueEnd, OPEN_BRACKET, CLOSE_BRACKET) < valueEnd
  return from === to || hasBracket ? fail(FAULT_UNSAFE_KEY, from) : 0
}

/** Writes the name whose last step is `last`, and its `=`. In a flat form, the items of a list share their name. */
// @inline
function writeName(last: i32, out: i32): i32 {
  if (!hasTrait(NESTED)) last = NAME_STEPS
  for (let step = NAME_STEPS; step <= last; step += STEP_SIZE) {
    if (step > NAME_STEPS) out = putEscape(out, OPEN_BRACKET, 1)
    if (wordAt(step + KEY) === IN_LIST) out = writeIndex(wordAt(step + INDEX), out)
    else out = writeText(wordAt(step + KEY), wordAt(step + KEY_END), wordAt(step + KEY_QUOTING), out)
    if (out === FAILED) return FAILED
    if (step > NAME_STEPS) out = putEscape(out, CLOSE_BRACKET, 1)
  }
  return put(out, EQUALS)
}

/** Most names and many values need no escape. */
// @inline
function writeText(from: i32, to: i32, quoting: i32, out: i32): i32 {
  const plain = copyMembers(from, to, reserve(out, to - from), ruleAt(VALUE_RULE))
  return plain === to - from ? out + plain : encodeText(from, to, quoting, out)
}

function encodeText(from: i32, to: i32, quoting: i32, out: i32): i32 {
  if (openValue(from, to, quoting) === FAILED) return FAILED
  const end = encodeValue(valueStart, valueEnd, out)
  return end === FAILED ? placeInField(from, to, quoting) : end
}

function writeIndex(index: i32, out: i32): i32 {
  let end = reserve(out, 10) + 1
  for (let rest = index; rest >= 10; rest = (rest / 10) | 0) end++
  for (let at = end - 1; at >= out; at--, index = (index / 10) | 0) setByte(at, ZERO + (index % 10))
  return end
}
