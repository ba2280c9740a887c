// A series of JSON values. Each is a record, and a long one is taken in parts, so its size does not matter.
//
// CHOICE holds the automaton of src/records/readers/json-paths.ts, with its root at word 1. Node 0 means that no chosen
// path leads here.
//
//   node   where its list of fields is, or 0; the node of any item; the number of edges; the edges
//   edge   a key's length or ~(an item's index); its node; where the key's bytes are
//   list   the fields whose path ends at a node, and then -1
import { areEqual, byteAt, find, least, nextMark, setWord, wordAt } from '../../twins/primitives'
import {
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  LF,
  OPEN_BRACE,
  OPEN_BRACKET,
  QUOTE,
  SPACE,
} from '../ascii'
import { isDigit } from '../characters'
import {
  FAULT_BROKEN_DOCUMENT,
  FAULT_ENDS_ON_LIST,
  FAULT_ENDS_ON_OBJECT,
  FAULT_JSON_CUT_SHORT,
  FAULT_JSON_TOO_DEEP,
  FAULT_LONG_RECORD,
  FAULT_LONG_STRING,
  FAULT_NOT_JSON,
  LENIENT,
  MAX_FIELDS,
  MAX_JSON_DEPTH,
  UNFINISHED,
} from '../records/codes'
import { listField, noteFound, quotingOf, startOf, whichOf } from '../records/fields'
import { fail, hasTrait } from '../records/job'
import {
  BACKSLASHED,
  BLANK_RECORD,
  JSON_CONTAINER,
  JSON_SCALAR,
  PARTIAL_RECORD,
  QUOTED,
} from '../records/kinds'
import {
  CHOICE,
  FAULT_FIELD,
  FIELD_SIZE,
  FOUND_FIELDS,
  FOUND_FIELDS_END,
  IS_MID_RECORD,
  JOB_MAX_VALUE,
  JOB_PART_SIZE,
  JSON_STACK,
  RECORD_KIND,
  RESUME_AT,
  SCAN_STATE,
  UNQUOTED_AREA,
} from '../records/layout'
import { unquote, unquotedTo } from '../records/unquote'
import { isLikeNumber, isSpace, isWord, pastEscapes, scalarEnd } from './json-tokens'

// What may come next.
const VALUE = 0
const FIRST_ITEM = 1
const KEY = 2
const FIRST_KEY = 3
const AFTER_KEY = 4
const AFTER_VALUE = 5

const ROOT = 1
/**
 * How far to look ahead at a value that follows another on its line. A longer token is accepted for now, and is checked
 * when it is scanned as a record.
 */
const LONGEST_PEEK = 64
/** Stored instead of an item's index when the open container is an object. */
const IN_OBJECT = -1
/** A part ends once its list of fields reaches this address. That leaves room for all the fields of one more node. */
const ENOUGH_FIELDS = FOUND_FIELDS + (MAX_FIELDS >> 1) * FIELD_SIZE

export function scanJson(from: i32, end: i32, ended: boolean): i32 {
  const resumes = (wordAt(RESUME_AT) | wordAt(IS_MID_RECORD)) !== 0
  const maxValue = wordAt(JOB_MAX_VALUE)
  let partEnd = from + wordAt(JOB_PART_SIZE)
  let limit = least(end, partEnd)
  let at = wordAt(RESUME_AT) > 0 ? wordAt(RESUME_AT) : from
  let expected = resumes ? wordAt(SCAN_STATE) : VALUE
  /** The innermost open list or object: its node, and its current index or IN_OBJECT. */
  let top = resumes ? wordAt(SCAN_STATE + 4) : JSON_STACK
  let node = resumes ? wordAt(SCAN_STATE + 8) : ROOT

  while (at < limit) {
    const byte = byteAt(at)
    if (byte <= SPACE) {
      if (!isSpace(byte)) return notJson(FAULT_NOT_JSON, at, from, end, ended)
      at++
      if (byte !== LF || top !== JSON_STACK) continue
      if (expected === VALUE) setWord(RECORD_KIND, BLANK_RECORD)
      return finish(at)
    }

    if (expected >= AFTER_KEY) {
      if (expected === AFTER_KEY && byte === COLON) expected = VALUE
      else if (expected === AFTER_KEY) return notJson(FAULT_NOT_JSON, at, from, end, ended)
      else if (top === JSON_STACK) {
        const stop = least(scalarEnd(at), at + LONGEST_PEEK)
        if (stop >= end && !ended) break
        return startsValue(at, stop) ? finish(at) : notJson(FAULT_NOT_JSON, at, from, end, ended)
      } else if (byte === COMMA) expected = wordAt(top + 4) === IN_OBJECT ? KEY : VALUE
      else if (byte === (wordAt(top + 4) === IN_OBJECT ? CLOSE_BRACE : CLOSE_BRACKET)) top -= 8
      else return notJson(FAULT_NOT_JSON, at, from, end, ended)
      if (byte === COMMA && expected === VALUE) node = enterItem(top, wordAt(top + 4) + 1)
      at++
    } else if (byte === QUOTE) {
      const mark = nextMark(at + 1)
      const close = byteAt(mark) === QUOTE ? mark : pastEscapes(mark)
      if (least(close, end) - at - 1 > maxValue) return fail(FAULT_LONG_STRING, at)
      if (close >= end && !ended) break
      if (byteAt(close) !== QUOTE) return notJson(FAULT_NOT_JSON, at, from, end, ended)
      if (expected >= KEY) {
        node = wordAt(top) > 0 ? childByKey(wordAt(top), at + 1, close, close > mark) : 0
        expected = AFTER_KEY
        at = close + 1
        // A branch, since a select would make the next search wait for this byte.
        if (at >= limit || byteAt(at) !== COLON) continue
        expected = VALUE
        at++
        continue
      }
      if (word(node) > 0 && addFields(node, at + 1, close, close > mark ? BACKSLASHED : QUOTED))
        limit = partEnd = at
      expected = AFTER_VALUE
      at = close + 1
    } else if (expected === (byte === CLOSE_BRACE ? FIRST_KEY : byte === CLOSE_BRACKET ? FIRST_ITEM : -1)) {
      expected = AFTER_VALUE
      top -= 8
      at++
    } else if (expected >= KEY) {
      return notJson(FAULT_NOT_JSON, at, from, end, ended)
    } else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) {
      if (top === JSON_STACK + MAX_JSON_DEPTH * 8) return fail(FAULT_JSON_TOO_DEEP, at)
      const pathEndsHere = word(node) > 0 && word(node + 2) === 0
      if (pathEndsHere && addFields(node, at, at + 1, JSON_CONTAINER)) limit = partEnd = at
      top += 8
      setWord(top, node)
      setWord(top + 4, IN_OBJECT)
      expected = byte === OPEN_BRACE ? FIRST_KEY : FIRST_ITEM
      if (byte === OPEN_BRACKET) node = enterItem(top, 0)
      at++
    } else {
      let digitsEnd = at
      while (isDigit(byteAt(digitsEnd))) digitsEnd++
      const stop = scalarEnd(digitsEnd)
      if (least(stop, end) - at > maxValue) return fail(FAULT_LONG_STRING, at)
      if (stop >= end && !ended) break
      const isWhole = stop === digitsEnd && stop > at
      const isScalar = isWhole || isLikeNumber(digitsEnd, stop)
      if (!isScalar && !isWord(at, stop)) return notJson(FAULT_NOT_JSON, at, from, end, ended)
      if (word(node) > 0 && addFields(node, at, stop, JSON_SCALAR)) limit = partEnd = at
      expected = AFTER_VALUE
      at = stop
    }
    // Most values have a comma and a key next.
    const endsMember = expected === AFTER_VALUE && byteAt(at) === COMMA
    if (endsMember && at < limit && wordAt(top + 4) === IN_OBJECT) {
      expected = KEY
      at++
    }
  }

  setWord(SCAN_STATE, expected)
  setWord(SCAN_STATE + 4, top)
  setWord(SCAN_STATE + 8, node)
  if (at >= partEnd) {
    setWord(RECORD_KIND, PARTIAL_RECORD)
    return finish(at)
  }
  if (!ended) {
    setWord(RESUME_AT, at)
    return UNFINISHED
  }
  if (top > JSON_STACK) return notJson(FAULT_JSON_CUT_SHORT, beforeSpace(from, at), from, end, true)
  if (expected === VALUE) setWord(RECORD_KIND, BLANK_RECORD)
  return finish(at)
}

// @inline
function word(index: i32): i32 {
  return wordAt(CHOICE + index * 4)
}

/** Follows an edge from a node, or gives 0. `label` is a key's length, or `~index` for a list's item. */
// @inline
function child(node: i32, label: i32, key: i32): i32 {
  for (let edge = node + 3, end = edge + word(node + 2) * 3; edge < end; edge += 3) {
    if (word(edge) === label && areEqual(key, CHOICE + word(edge + 2) * 4, label)) return word(edge + 1)
  }
  return label < 0 ? word(node + 1) : 0
}

// @inline
function childByKey(node: i32, from: i32, to: i32, hasEscapes: boolean): i32 {
  const key = hasEscapes ? wordAt(UNQUOTED_AREA) : from
  const keyEnd = hasEscapes ? unquote(from, to, BACKSLASHED, key, false) : to
  return hasEscapes && unquotedTo < to ? 0 : child(node, keyEnd - key, key)
}

/** Moves the open list to the item at `index`, and returns that item's node. */
// @inline
function enterItem(top: i32, index: i32): i32 {
  // No path has an index this high, and the next would overflow.
  setWord(top + 4, least(index, 0x7ffffffe))
  return wordAt(top) > 0 ? child(wordAt(top), ~index, 0) : 0
}

/** Returns whether the list of fields is full enough for this part to end. */
function addFields(node: i32, start: i32, end: i32, quoting: i32): boolean {
  for (let entry = word(node); word(entry) >= 0; entry++) listField(start, end, quoting, word(entry))
  return wordAt(FOUND_FIELDS_END) >= ENOUGH_FIELDS
}

/** Whether another value starts here, on the same line as the last one. If not, the whole line is invalid JSON. */
function startsValue(at: i32, stop: i32): boolean {
  const next = byteAt(stop)
  const opens = (next | 0x20) === OPEN_BRACE || next === QUOTE
  if (stop === at) return opens
  const isWhole = opens || isSpace(next)
  if (stop - at === LONGEST_PEEK) return true
  return isWhole && (isLikeNumber(at, stop) || isWord(at, stop))
}

/** Now that the record is known to be JSON, notes its fields as found, and refuses one that is a list or an object. */
// @inline
function finish(end: i32): i32 {
  for (let field = FOUND_FIELDS; field < wordAt(FOUND_FIELDS_END); field += FIELD_SIZE) {
    noteFound(whichOf(field))
    if (quotingOf(field) !== JSON_CONTAINER) continue
    setWord(FAULT_FIELD, whichOf(field))
    return fail(
      byteAt(startOf(field)) === OPEN_BRACKET ? FAULT_ENDS_ON_LIST : FAULT_ENDS_ON_OBJECT,
      startOf(field),
    )
  }
  return end
}

function beforeSpace(from: i32, at: i32): i32 {
  while (at > from && isSpace(byteAt(at - 1))) at--
  return at
}

/**
 * Whether a value goes wrong only after its third line that is not blank. Among JSON lines, one that is cut short takes
 * in the next at most, so this is a document, whose lines are no records.
 */
function isDocument(from: i32, fault: i32): boolean {
  let lines = 0
  for (let at = from; at < fault && lines < 3; at++) {
    if (isSpace(byteAt(at))) continue
    at = find(at, fault, LF)
    if (at < fault) lines++
  }
  return lines === 3
}

/**
 * Reports invalid JSON. A lenient job instead treats the value's first line as a record with no fields, unless the value
 * is a document or part of it has been written already.
 */
function notJson(fault: i32, at: i32, from: i32, end: i32, ended: boolean): i32 {
  if (isDocument(from, at)) return fail(FAULT_BROKEN_DOCUMENT, at)
  if (!hasTrait(LENIENT) || wordAt(IS_MID_RECORD) !== 0) return fail(fault, at)
  const lf = find(from, end, LF)
  setWord(RESUME_AT, 0)
  setWord(FOUND_FIELDS_END, FOUND_FIELDS)
  if (lf - from > wordAt(JOB_MAX_VALUE)) return fail(FAULT_LONG_RECORD, from)
  if (lf < end) return lf + 1
  return ended ? end : UNFINISHED
}
