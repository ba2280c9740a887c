// `extract`: a row for each record, of its fields, the parts of its URL and its parameters.
//
// Values are first gathered in the free space after the output, in the order in which they are found. Each column has a
// linked list of its values. They stay there between the parts of a long record, and become the row at its end.
import { byteAt, copy, findEither, findInSet, setByte, setWord, wordAt } from '../../twins/primitives'
import {
  APOSTROPHE,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  LF,
  NINE,
  OPEN_BRACE,
  OPEN_BRACKET,
  QUOTE,
} from '../ascii'
import { isCapital } from '../characters'
import { isBoolean, isNull, isNumber, NULL } from '../formats/json-tokens'
import { nextPair, openQuery, pairEnd, pairValue, placeInQuery, queryStart, wantedColumn } from '../query'
import {
  CHECKS_FORMULAS,
  FAILED,
  FAULT_LONG_RECORD,
  FRAGMENT_RULE,
  PART_FRAGMENT,
  PART_HOST,
  PART_PATH,
  PART_SCHEME,
  PATH_RULE,
  TO_CSV,
  TO_OBJECTS,
  VALUE_RULE,
} from '../records/codes'
import { copyText, decodeValue } from '../records/convert'
import { endOf, quotingOf, startOf, whichOf } from '../records/fields'
import { isFormula, mayBeFormula } from '../records/formulas'
import { fail, hasTrait } from '../records/job'
import { BLANK_RECORD, JSON_SCALAR, NULL_MARK, PARTIAL_RECORD } from '../records/kinds'
import {
  COLUMN_FIRST,
  COLUMN_LABEL,
  COLUMN_LABEL_END,
  COLUMN_LAST,
  COLUMN_PART,
  COLUMN_SIZE,
  COLUMNS,
  FIELD_SIZE,
  FOUND_FIELDS,
  FOUND_FIELDS_END,
  HELD_LENGTH,
  JOB_COLUMNS_END,
  JOB_MAX_VALUE,
  JOB_PARAMS,
  JOB_PARTS,
  RECORD_KIND,
  SPECIALS,
} from '../records/layout'
import { append, pastDraft, put, reserve } from '../records/output'
import { AS_CSV, AS_JSON, appendEscaped, escapeLast, quoteLast } from '../records/requote'
import { openValue, placeInField, valueEnd, valueStart } from '../records/unquote'
import { findPart, partEnd, partStart } from '../url'

// Each gathered text follows a head of three words, at these offsets: the column's next text or 0, the length, and
// whether the text is JSON already. A link is the offset of a text from the start of the row.
const NEXT = -12
const LENGTH = -8
const IS_JSON = -4
const HEAD_SIZE = 12

/** A double holds any number of this many characters that has no exponent. */
const SAFE_DIGITS = 15

/** Where the current row starts. */
let row: i32 = 0

export function extract(from: i32, out: i32): i32 {
  const kind = wordAt(RECORD_KIND)
  if (kind === BLANK_RECORD) return out
  row = out
  let end = out + wordAt(HELD_LENGTH)
  for (let field = FOUND_FIELDS; field < wordAt(FOUND_FIELDS_END); field += FIELD_SIZE) {
    // The first chosen field holds the URL or the form. The others come from `--field`.
    end = whichOf(field) === 0 ? gatherSource(field, end) : gatherField(field, end)
    if (end === FAILED) return FAILED
  }
  setWord(HELD_LENGTH, kind === PARTIAL_RECORD ? end - row : 0)
  if (kind === PARTIAL_RECORD) return end - row > wordAt(JOB_MAX_VALUE) ? fail(FAULT_LONG_RECORD, from) : out
  const draft = pastDraft(end)
  return copy(draft, writeRow(draft), out)
}

/** Links the text from `text` to `end` to a column. Returns `end`, which may be FAILED. */
// @inline
function addValue(column: i32, text: i32, end: i32, isJson: boolean): i32 {
  if (end === FAILED) return FAILED
  setWord(text + NEXT, 0)
  setWord(text + LENGTH, end - text)
  setWord(text + IS_JSON, isJson ? 1 : 0)
  if (wordAt(column + COLUMN_FIRST) === 0) setWord(column + COLUMN_FIRST, text - row)
  else setWord(row + wordAt(column + COLUMN_LAST) + NEXT, text - row)
  setWord(column + COLUMN_LAST, text - row)
  return end
}

function gatherField(field: i32, out: i32): i32 {
  const column = COLUMNS + (whichOf(field) - 1) * COLUMN_SIZE
  const start = startOf(field)
  const end = endOf(field)
  const quoting = quotingOf(field)
  const text = out + HEAD_SIZE
  if (quoting === NULL_MARK) return out
  if (quoting === JSON_SCALAR) {
    // What only looks like a number, such as NaN, becomes a string.
    const isJson = isNumber(start, end) || isBoolean(start, end)
    return addValue(column, text, append(start, end, text), isJson || isNull(start, end))
  }
  if (openValue(start, end, quoting) === FAILED) return FAILED
  out = addValue(column, text, copyText(valueStart, valueEnd, text), false)
  return out === FAILED ? placeInField(start, end, quoting) : out
}

function gatherSource(field: i32, out: i32): i32 {
  if (quotingOf(field) >= NULL_MARK) return out
  if (openQuery(field) === FAILED) return FAILED
  for (let column = wordAt(JOB_PARTS); column < wordAt(JOB_PARAMS); column += COLUMN_SIZE) {
    const part = wordAt(column + COLUMN_PART)
    if (findPart(part)) out = addValue(column, out + HEAD_SIZE, writePart(part, out + HEAD_SIZE), false)
    if (out === FAILED) return placeInQuery(field)
  }
  if (wordAt(JOB_PARAMS) === wordAt(JOB_COLUMNS_END)) return out
  for (let at = queryStart; nextPair(at, true); at = pairEnd + 1) {
    const column = wantedColumn(out)
    if (column === 0) continue
    const text = out + HEAD_SIZE
    out =
      column === FAILED
        ? FAILED
        : addValue(column, text, decodeValue(pairValue, pairEnd, text, VALUE_RULE), false)
    if (out === FAILED) return placeInQuery(field)
  }
  return out
}

function writePart(part: i32, out: i32): i32 {
  if (part === PART_PATH || part === PART_FRAGMENT) {
    return decodeValue(partStart, partEnd, out, part === PART_PATH ? PATH_RULE : FRAGMENT_RULE)
  }
  const end = copyText(partStart, partEnd, out)
  if (part === PART_SCHEME || part === PART_HOST) {
    for (let at = out; at < end; at++) if (isCapital(byteAt(at))) setByte(at, byteAt(at) | 0x20)
  }
  return end
}

/** A column's label is all the text that precedes its value, such as a comma and a JSON key. */
function writeRow(start: i32): i32 {
  let out = start
  for (let column = COLUMNS; column < wordAt(JOB_COLUMNS_END); column += COLUMN_SIZE) {
    const first = wordAt(column + COLUMN_FIRST)
    setWord(column + COLUMN_FIRST, 0)
    out = append(wordAt(column + COLUMN_LABEL), wordAt(column + COLUMN_LABEL_END), out)
    if (hasTrait(TO_CSV)) {
      if (first > 0) out = writeCell(row + first, out)
    } else if (first > 0) {
      out = writeJson(row + first, out)
    } else {
      setWord(out, NULL)
      out += 4
    }
  }
  if (!hasTrait(TO_CSV)) return put(put(out, CLOSE_BRACE), LF)
  // CSV readers skip an empty line, so a row that holds only a null is written as `""`.
  return put(out > start ? out : put(put(out, QUOTE), QUOTE), LF)
}

// @inline
function writeJson(text: i32, out: i32): i32 {
  return wordAt(text + NEXT) === 0 ? writeJsonValue(text, out) : writeList(text, out)
}

function writeList(text: i32, out: i32): i32 {
  for (let before = OPEN_BRACKET; text > row; text = row + wordAt(text + NEXT), before = COMMA) {
    out = writeJsonValue(text, put(out, before))
  }
  return put(out, CLOSE_BRACKET)
}

function writeJsonValue(text: i32, out: i32): i32 {
  const end = text + wordAt(text + LENGTH)
  if (wordAt(text + IS_JSON) === 0) return put(appendEscaped(text, end, put(out, QUOTE), AS_JSON), QUOTE)
  if (!hasTrait(TO_OBJECTS) || surelyFitsDouble(text, end)) return append(text, end, out)
  out = put(put(put(put(put(reserve(out, 0), OPEN_BRACE), QUOTE), QUOTE), COLON), QUOTE)
  return put(put(append(text, end, out), QUOTE), CLOSE_BRACE)
}

/** Takes a JSON number, a boolean or a null. */
function surelyFitsDouble(from: i32, to: i32): boolean {
  if (byteAt(from) > NINE) return true
  return to - from <= SAFE_DIGITS && findEither(from, to, 0x45, 0x65) === to
}

/** A null is an empty cell, an empty string is `""` and a list is its JSON. */
function writeCell(text: i32, out: i32): i32 {
  const end = text + wordAt(text + LENGTH)
  if (wordAt(text + NEXT) !== 0) return quoteLast(out, escapeLast(out, writeList(text, out), AS_CSV))
  if (wordAt(text + IS_JSON) !== 0) return isNull(text, end) ? out : append(text, end, out)
  const isUnsafe = hasTrait(CHECKS_FORMULAS) && mayBeFormula(byteAt(text)) && isFormula(text, end)
  const needsQuotes = text === end || findInSet(text, end, SPECIALS) < end
  if (needsQuotes) out = put(out, QUOTE)
  if (isUnsafe) out = put(out, APOSTROPHE)
  return needsQuotes ? put(appendEscaped(text, end, out, AS_CSV), QUOTE) : append(text, end, out)
}
