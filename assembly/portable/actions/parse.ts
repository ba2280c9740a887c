// `parse`: each query as a line of JSON, or one parameter's values.
import { nestPairs } from '../../twins/host'
import { setWord, wordAt } from '../../twins/primitives'
import { CLOSE_BRACE, CLOSE_BRACKET, COMMA, LF, OPEN_BRACE, OPEN_BRACKET } from '../ascii'
import {
  nameEnd,
  nameStart,
  nextPair,
  openQuery,
  pairEnd,
  pairValue,
  placeInQuery,
  queryEnd,
  queryStart,
  wantedColumn,
} from '../query'
import { FAILED, NESTED, TO_OBJECTS, VALUE_RULE } from '../records/codes'
import { decodeValue } from '../records/convert'
import { quotingOf, startOf } from '../records/fields'
import { hasTrait } from '../records/job'
import { JSON_SCALAR, NULL_MARK, PARTIAL_RECORD, WHOLE_RECORD } from '../records/kinds'
import {
  COLUMNS,
  FIELD_SIZE,
  FOUND_FIELDS,
  FOUND_FIELDS_END,
  HAD_VALUE,
  JOB_COLUMNS_END,
  RECORD_KIND,
} from '../records/layout'
import { put, reserve } from '../records/output'
import { AS_PERCENT, escapeLast } from '../records/requote'
import { writeObject, writeString } from './object'

export function parse(out: i32): i32 {
  const wantsParam = wordAt(JOB_COLUMNS_END) > COLUMNS
  let hadValue = wordAt(HAD_VALUE) !== 0
  for (let field = FOUND_FIELDS; field < wordAt(FOUND_FIELDS_END); field += FIELD_SIZE) {
    const isChosenTwice = field > FOUND_FIELDS && startOf(field) === startOf(field - FIELD_SIZE)
    if (isChosenTwice || quotingOf(field) === JSON_SCALAR) continue
    hadValue = true
    if (quotingOf(field) === NULL_MARK) {
      if (!wantsParam) out = writeNothing(out)
      continue
    }
    if (openQuery(field) === FAILED) return FAILED
    out = wantsParam ? writeParam(out) : writeLine(out)
    if (out === FAILED) return placeInQuery(field)
  }
  const kind = wordAt(RECORD_KIND)
  setWord(HAD_VALUE, hadValue && kind === PARTIAL_RECORD ? 1 : 0)
  const lacksField = kind === WHOLE_RECORD && !hadValue
  return lacksField && !wantsParam ? writeNothing(out) : out
}

function writeNothing(out: i32): i32 {
  return put(put(put(reserve(out, 3), OPEN_BRACE), CLOSE_BRACE), LF)
}

function writeLine(out: i32): i32 {
  if (queryStart === queryEnd) return writeNothing(out)
  const end = hasTrait(NESTED) ? writeNested(out) : writeObject(out)
  return end === FAILED ? FAILED : put(end, LF)
}

function writeParam(out: i32): i32 {
  for (let at = queryStart; nextPair(at, true); at = pairEnd + 1) {
    const column = wantedColumn(out)
    if (column === 0) continue
    const end = column === FAILED ? FAILED : writeValue(out)
    if (end === FAILED) return FAILED
    out = put(end, LF)
  }
  return out
}

function writeValue(out: i32): i32 {
  if (hasTrait(TO_OBJECTS)) return writeString(pairValue, pairEnd, out)
  const end = decodeValue(pairValue, pairEnd, out, VALUE_RULE)
  // A cell or a string of JSON can hold raw line breaks.
  return end === FAILED ? FAILED : escapeLast(out, end, AS_PERCENT)
}

/** Writes the pairs as a JSON list and hands it to JavaScript, which builds the same tree as `parseForm`. */
function writeNested(out: i32): i32 {
  let end = put(out, OPEN_BRACKET)
  for (let at = queryStart; nextPair(at, false); at = pairEnd + 1) {
    end = writeString(nameStart, nameEnd, end > out + 1 ? put(end, COMMA) : end)
    if (end !== FAILED) end = writeString(pairValue, pairEnd, put(end, COMMA))
    if (end === FAILED) return FAILED
  }
  return nestPairs(out, put(end, CLOSE_BRACKET), queryStart, queryEnd)
}
