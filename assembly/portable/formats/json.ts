// A series of JSON values. Each is a record, and a long one is taken in parts, so its size does not matter.
// Each `read` step takes one token, and returns its end, UNFINISHED or FAILED.
import { byteAt, find, least, nextMark, setByte, setWord, wordAt } from '../../twins/primitives'
import { LF, QUOTE, SPACE } from '../bytes/ascii'
import { letters } from '../bytes/characters'
import { FAILED, Fault, fail } from '../bytes/faults'
import { endOf, startOf } from '../bytes/frames'
import { Kernel } from '../bytes/layout'
import { Mending, Spelling } from '../values/spelling'
import { openSpelled } from '../values/value'
import { RecordKind, Trait, UNFINISHED } from './codes'
import { hasTrait, quotingOf, whichOf } from './fields'
import { child, endsPath, listFieldsOf, ROOT } from './json-paths'
import {
  isLikeNumber,
  isSpace,
  isWord,
  pastEscapes,
  pastFraction,
  scalarEnd,
  skipDigits,
} from './json-tokens'
import {
  ENTRY_SIZE,
  FIELDS,
  Field,
  IS_FOUND,
  Job,
  JSON_STACK,
  MAX_FIELDS,
  MAX_JSON_DEPTH,
  Quoting,
  State,
} from './layout'

/** What may come next. */
const enum Next {
  Value = 1 << 0,
  FirstItem = 1 << 1,
  Key = 1 << 2,
  FirstKey = 1 << 3,
  Colon = 1 << 4,
  Separator = 1 << 5,
  AnyKey = Key | FirstKey,
  AnyValue = Value | FirstItem,
  MayClose = Separator | FirstKey | FirstItem,
}

const IN_OBJECT = -1
/** How far to look at a value that follows another on its line. A longer token is checked when it is scanned. */
const LONGEST_PEEK = 64
/** A part ends once its list of fields reaches this address. That leaves room for all the fields of one more node. */
const ENOUGH_FIELDS = FIELDS + (MAX_FIELDS >> 1) * Field.Size

export function scanJson(from: i32, end: i32, ended: boolean, frame: i32): i32 {
  const resumes = (wordAt(State.ResumeAt) | wordAt(State.IsMidRecord)) !== 0
  let partEnd = from + wordAt(Job.PartSize)
  const limit = least(end, partEnd)
  /** A token that ends before this is whole, and not too long. */
  const safe = from + least(end - from, wordAt(Job.MaxValue))
  let at = wordAt(State.ResumeAt) > 0 ? wordAt(State.ResumeAt) : from
  let expected = resumes ? wordAt(State.Expected) : Next.Value
  let top = resumes ? wordAt(State.Top) : JSON_STACK
  if (!resumes) setWord(State.Node, ROOT)

  while (at < limit) {
    if (expected & Next.AnyKey && byteAt(at) === QUOTE) {
      const keyEnd = readKey(at, safe, end, ended, wordAt(top), frame)
      if (keyEnd < 0) break
      at = keyEnd
      expected = Next.Colon
      if (!comesAt(at, limit, letters(':'))) continue
      at = pastIndent(at + 1, limit)
      expected = Next.Value
      if (at >= limit) break
    }
    const byte = byteAt(at)
    let next = at + 1
    if (byte <= SPACE) {
      if (byte === LF && top === JSON_STACK) return finishRecord(next, expected)
      next = isSpace(byte) ? pastIndent(next, limit) : fail(Fault.NotJson, at)
    } else if (expected & Next.AnyValue && byte !== letters(']')) {
      if (wordAt(State.FieldsEnd) >= ENOUGH_FIELDS) {
        partEnd = at
        break
      }
      if (byte === letters('{') || byte === letters('[')) {
        top += ENTRY_SIZE
        next = readOpening(at, top)
        expected = byte === letters('{') ? Next.FirstKey : Next.FirstItem
      } else {
        next = byte === QUOTE ? readString(at, safe, end, ended) : readScalar(at, safe, end, ended)
        if (next < 0) break
        expected = Next.Separator
        if (comesAt(next, limit, letters(',')) && top > JSON_STACK) {
          next++
          expected = afterComma(top)
        }
      }
    } else if (top === JSON_STACK) {
      next = peekAtNextValue(at, end, ended)
      if (next === at) return finishRecord(at, expected)
    } else if (expected === Next.Separator && byte === letters(',')) {
      expected = afterComma(top)
    } else if (expected === Next.Colon && byte === letters(':')) {
      expected = Next.Value
    } else if (expected & Next.MayClose && byte === closerOf(top)) {
      top -= ENTRY_SIZE
      expected = Next.Separator
    } else next = fail(Fault.NotJson, at)
    if (next < 0) break
    at = next
  }

  if (wordAt(Kernel.Fault) !== Fault.None) return recover(from, end, ended)
  setWord(State.Expected, expected)
  setWord(State.Top, top)
  if (at >= partEnd) return finish(at, RecordKind.Partial)
  if (!ended) {
    setWord(State.ResumeAt, at)
    return UNFINISHED
  }
  if (top === JSON_STACK) return finishRecord(at, expected)
  while (at > from && isSpace(byteAt(at - 1))) at--
  fail(Fault.JsonCutShort, at)
  return recover(from, end, true)
}

/** Whether a likely token comes next. Taking it at once saves a turn of the loop. */
// @inline
function comesAt(at: i32, limit: i32, byte: i32): boolean {
  return byteAt(at) === byte && at < limit
}

// @inline
function pastIndent(at: i32, limit: i32): i32 {
  while (byteAt(at) === SPACE && at < limit) at++
  return at
}

// @inline
function readKey(at: i32, safe: i32, end: i32, ended: boolean, object: i32, frame: i32): i32 {
  const mark = nextMark(at + 1)
  const close = closeString(at, mark, safe, end, ended)
  if (close < 0) return close
  if (object === 0) setWord(State.Node, 0)
  else if (close === mark) setWord(State.Node, child(object, close - at - 1, at + 1))
  else setWord(State.Node, childByEscapedKey(object, at + 1, close, frame))
  return close + 1
}

function childByEscapedKey(object: i32, from: i32, to: i32, key: i32): i32 {
  const isSound = openSpelled(key, 0, from, to, Spelling.Json, Mending.None) === to
  // No path names a key that has no UTF-8, but `**` takes it.
  return child(object, isSound ? endOf(key) - startOf(key) : 0x7fffffff, startOf(key))
}

// @inline
function readString(at: i32, safe: i32, end: i32, ended: boolean): i32 {
  const mark = nextMark(at + 1)
  const close = closeString(at, mark, safe, end, ended)
  if (close < 0) return close
  const node = wordAt(State.Node)
  if (endsPath(node)) listFieldsOf(node, at + 1, close, close > mark ? Quoting.JsonEscaped : Quoting.Quoted)
  return close + 1
}

/** The closing quote of a string, given its first mark. */
// @inline
function closeString(open: i32, mark: i32, safe: i32, end: i32, ended: boolean): i32 {
  return byteAt(mark) === QUOTE && mark < safe ? mark : closeOddString(open, mark, end, ended)
}

/** The string has an escape, or may be unfinished or too long. */
function closeOddString(open: i32, mark: i32, end: i32, ended: boolean): i32 {
  const close = pastEscapes(mark)
  if (least(close, end) - open - 1 > wordAt(Job.MaxValue)) return fail(Fault.LongString, open)
  if (close >= end && !ended) return UNFINISHED
  return byteAt(close) === QUOTE ? close : fail(Fault.NotJson, open)
}

// @inline
function readScalar(at: i32, safe: i32, end: i32, ended: boolean): i32 {
  const digitsEnd = pastFraction(skipDigits(at))
  const stop = scalarEnd(digitsEnd)
  if (stop >= safe) {
    if (least(stop, end) - at > wordAt(Job.MaxValue)) return fail(Fault.LongString, at)
    if (stop >= end && !ended) return UNFINISHED
  }
  const isPlain = stop === digitsEnd && stop > at
  if (!isPlain && !isLikeNumber(digitsEnd, stop) && !isWord(at, stop)) return fail(Fault.NotJson, at)
  if (endsPath(wordAt(State.Node))) listFieldsOf(wordAt(State.Node), at, stop, Quoting.JsonScalar)
  return stop
}

// @inline
function readOpening(at: i32, top: i32): i32 {
  const node = wordAt(State.Node)
  if (top > JSON_STACK + MAX_JSON_DEPTH * ENTRY_SIZE) return fail(Fault.JsonTooDeep, at)
  if (endsPath(node)) listFieldsOf(node, at, at + 1, Quoting.JsonContainer)
  setWord(top, node)
  setWord(top + 4, IN_OBJECT)
  if (byteAt(at) === letters('[')) enterItem(top, 0)
  return at + 1
}

// @inline
function closerOf(top: i32): i32 {
  return wordAt(top + 4) === IN_OBJECT ? letters('}') : letters(']')
}

// @inline
function afterComma(top: i32): Next {
  if (wordAt(top + 4) === IN_OBJECT) return Next.Key
  enterItem(top, wordAt(top + 4) + 1)
  return Next.Value
}

// @inline
function enterItem(top: i32, index: i32): void {
  // No path has an index this high, and the next would overflow.
  setWord(top + 4, least(index, 0x7ffffffe))
  setWord(State.Node, wordAt(top) > 0 ? child(wordAt(top), ~index, 0) : 0)
}

/** Returns `at` if another value starts there, on the same line as the last one. If not, the whole line is invalid. */
function peekAtNextValue(at: i32, end: i32, ended: boolean): i32 {
  const stop = least(scalarEnd(at), at + LONGEST_PEEK)
  if (stop >= end && !ended) return UNFINISHED
  const next = byteAt(stop)
  const opens = next === letters('{') || next === letters('[') || next === QUOTE
  const isScalar = (opens || isSpace(next)) && (isLikeNumber(at, stop) || isWord(at, stop))
  const startsValue = stop === at ? opens : isScalar || stop - at === LONGEST_PEEK
  return startsValue ? at : fail(Fault.NotJson, at)
}

// @inline
function finishRecord(end: i32, expected: Next): i32 {
  return finish(end, expected === Next.Value ? RecordKind.Blank : RecordKind.Whole)
}

/** Now that the record is known to be JSON, notes its fields as found, and refuses one that is a list or an object. */
// @inline
function finish(end: i32, kind: RecordKind): i32 {
  setWord(State.RecordKind, kind)
  for (let field = FIELDS; field < wordAt(State.FieldsEnd); field += Field.Size) {
    if (quotingOf(field) !== Quoting.Item) setByte(IS_FOUND + whichOf(field), 1)
    if (quotingOf(field) !== Quoting.JsonContainer) continue
    setWord(Kernel.FaultDetail, whichOf(field))
    return fail(Fault.EndsOnContainer, startOf(field))
  }
  return end
}

/**
 * After invalid JSON, a lenient job treats the value's first line as a record with no fields, unless the value is a
 * document or part of it has been written already.
 */
function recover(from: i32, end: i32, ended: boolean): i32 {
  const fault = wordAt(Kernel.Fault)
  if (fault !== Fault.NotJson && fault !== Fault.JsonCutShort) return FAILED
  if (isDocument(from, wordAt(Kernel.FaultAt))) return fail(Fault.BrokenDocument, wordAt(Kernel.FaultAt))
  if (!hasTrait(Trait.Lenient) || wordAt(State.IsMidRecord) !== 0) return FAILED
  const lf = find(from, end, LF)
  setWord(Kernel.Fault, Fault.None)
  setWord(State.ResumeAt, 0)
  setWord(State.FieldsEnd, FIELDS)
  if (lf - from > wordAt(Job.MaxValue)) return fail(Fault.LongRecord, from)
  if (lf < end) return lf + 1
  return ended ? end : UNFINISHED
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
