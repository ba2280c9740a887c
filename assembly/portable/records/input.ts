// Works on the buffer of input that starts at RECORDS.
import { isUtf8 } from '../../twins/host'
import { copy, countBytes, markBytes, pastLast, setWord, wordAt } from '../../twins/primitives'
import { BACKSLASH, CR, LF, QUOTE } from '../ascii'
import { CHECKS_INPUT, FORMAT_JSON, FORMAT_TABLE, QUOTING } from './codes'
import { hasTrait } from './job'
import {
  CHECKED_TO,
  FIELD_SIZE,
  FOUND_FIELDS,
  FOUND_FIELDS_END,
  INPUT_END,
  JOB_FORMAT,
  JOB_SEPARATOR,
  MARKED_TO,
  MARKS_AREA,
  RECORDS,
  RESUME_AT,
  SEARCHED_TO,
} from './layout'

/** Builds the bitmap that `nextMark` reads. Only JSON and tables use it, since their delimiters are close together. */
export function markInput(): void {
  const format = wordAt(JOB_FORMAT)
  const from = wordAt(MARKED_TO) > 0 ? wordAt(MARKED_TO) : RECORDS
  const end = wordAt(INPUT_END)
  const marks = wordAt(MARKS_AREA) - (RECORDS >> 3)
  const separator = wordAt(JOB_SEPARATOR) < 0 ? LF : wordAt(JOB_SEPARATOR)
  if (format === FORMAT_JSON) markBytes(from, end, marks, QUOTE, BACKSLASH, LF)
  if (format === FORMAT_TABLE) markBytes(from, end, marks, separator, CR, hasTrait(QUOTING) ? QUOTE : CR)
  setWord(MARKED_TO, end)
}

/**
 * Validates the UTF-8 of all complete lines at once, which is quicker than a value at a time. Call it before
 * `markInput`.
 */
export function checkInput(): void {
  const isNew = wordAt(MARKED_TO) === 0
  if (!isNew || !hasTrait(CHECKS_INPUT)) return
  const end = pastLast(RECORDS, wordAt(INPUT_END), LF)
  if (isUtf8(RECORDS, end)) setWord(CHECKED_TO, end)
}

/** Drops the first `count` bytes, and adjusts the saved addresses of an unfinished record to match. */
export function dropInput(count: i32): void {
  const end = wordAt(INPUT_END)
  copy(RECORDS + count, end + 1, RECORDS)
  setWord(INPUT_END, end - count)
  setWord(MARKED_TO, 0)
  setWord(CHECKED_TO, 0)
  if (wordAt(RESUME_AT) === 0) return
  moveBack(RESUME_AT, count)
  if (wordAt(SEARCHED_TO) > 0) moveBack(SEARCHED_TO, count)
  for (let field = FOUND_FIELDS; field < wordAt(FOUND_FIELDS_END); field += FIELD_SIZE) {
    moveBack(field, count)
    moveBack(field + 4, count)
  }
}

function moveBack(word: i32, count: i32): void {
  setWord(word, wordAt(word) - count)
}

export function countLines(from: i32, to: i32): i32 {
  return countBytes(from, to, 0xff, LF)
}

export function countCharacters(from: i32, to: i32): i32 {
  return to - from - countBytes(from, to, 0xc0, 0x80)
}
