// Rows of CSV and TSV: https://www.rfc-editor.org/rfc/rfc4180, and the liberties that real files take with it. In a
// table, `nextMark` stops at separators, at line ends and, if the table has quoting, at quotes.
import { byteAt, find, findEither, findFar, nextMark, setWord, wordAt } from '../../twins/primitives'
import { APOSTROPHE, BACKSLASH, CR, LF, QUOTE, SPACE, TAB } from '../ascii'
import { DISPLAY, STRICT } from '../flags'
import {
  CHECKS_FORMULAS,
  ENCODES,
  FAILED,
  FAULT_FORMULA,
  FAULT_MAKES_NULL,
  FAULT_MERGED_ROWS,
  FAULT_SPLITS_FIELD,
  FAULT_UNCLOSED_QUOTE,
  LENIENT,
  PADDED,
  QUOTES_FORMULAS,
  QUOTING,
  UNFINISHED,
  VALUE_RULE,
} from '../records/codes'
import { convert, isUnchanged } from '../records/convert'
import { addColumn } from '../records/fields'
import { becomesFormula, mayBeFormula } from '../records/formulas'
import { fail, flagsOf, hasTrait } from '../records/job'
import { BARE, BLANK_RECORD, DOUBLED, NULL_MARK, QUOTED, UNQUOTABLE } from '../records/kinds'
import {
  CELL_END,
  CELL_QUOTING,
  CELL_START,
  CHOICE,
  JOB_SEPARATOR,
  RECORD_KIND,
  RESUME_AT,
  SCAN_STATE,
  SEARCHED_TO,
} from '../records/layout'
import { append, prepend } from '../records/output'
import { AS_CSV, AS_PERCENT, escapeLast, holdsSpecial, quoteLast } from '../records/requote'
import { openValue, placeInField, valueEnd, valueStart } from '../records/unquote'

/** A row ends at CR or LF, so the LF of a CRLF is an empty row. */
// @inline
export function scanRow(from: i32, end: i32, ended: boolean): i32 {
  if (isLineEnd(byteAt(from))) {
    setWord(RECORD_KIND, BLANK_RECORD)
    return from + 1
  }
  const separator = wordAt(JOB_SEPARATOR)
  const resumes = wordAt(RESUME_AT) > 0
  let start = resumes ? wordAt(RESUME_AT) : from
  let column = resumes ? wordAt(SCAN_STATE) : 0
  let choice = resumes ? wordAt(SCAN_STATE + 4) : CHOICE
  let stop = 0
  while (true) {
    stop = nextMark(start)
    const hasQuote = byteAt(stop) === QUOTE
    if (hasQuote) stop = readCellWithQuote(start, stop, end, ended, hasTrait(LENIENT))
    if (stop === FAILED) return FAILED
    if (stop >= end && !ended) break
    if (hasQuote && separator === TAB && mayBeRows()) return fail(FAULT_MERGED_ROWS, start)
    if (column === wordAt(choice)) {
      const isQuoted = hasQuote && wordAt(CELL_QUOTING) !== BARE
      if (isQuoted) choice = addColumn(choice, wordAt(CELL_START), wordAt(CELL_END), wordAt(CELL_QUOTING))
      else choice = addPlainCell(choice, start, stop)
      // Past the last chosen column, only a quote can keep the row from ending at the next line end.
      if (wordAt(choice) < 0 && byteAt(stop) === separator) {
        // The marks are quicker if one cell is left, and a search if there are many.
        let next = nextMark(stop + 1)
        if (byteAt(next) === separator) next = findFar(next, end, LF, CR, hasTrait(QUOTING) ? QUOTE : CR)
        if (next < end && byteAt(next) !== QUOTE) return next + 1
      }
    }
    if (stop === end) return end
    if (byteAt(stop) !== separator) return stop + 1
    start = stop + 1
    column++
  }
  setWord(RESUME_AT, start)
  setWord(SCAN_STATE, column)
  setWord(SCAN_STATE + 4, choice)
  return UNFINISHED
}

/** Reads one cell into CELL_START and CELL_END, for finding the header. Returns where it stops, or UNFINISHED. */
export function sampleCell(start: i32, end: i32, ended: boolean): i32 {
  let stop = nextMark(start)
  setWord(SEARCHED_TO, 0)
  stop = byteAt(stop) === QUOTE ? readCellWithQuote(start, stop, end, ended, true) : plainCell(start, stop)
  setWord(SEARCHED_TO, 0)
  return stop < end || ended ? stop : UNFINISHED
}

// @inline
function isLineEnd(byte: i32): boolean {
  return byte === LF || byte === CR
}

// @inline
function addPlainCell(choice: i32, start: i32, stop: i32): i32 {
  if (hasTrait(PADDED)) start = skipSpaces(start)
  if (hasTrait(QUOTING)) return addColumn(choice, start, stop, BARE)
  return addColumn(choice, start, stop, isNull(start, stop) ? NULL_MARK : UNQUOTABLE)
}

/** Whether a cell is `\N`, as databases write a null. */
// @inline
function isNull(from: i32, to: i32): boolean {
  return to - from === 2 && (byteAt(from) | (byteAt(from + 1) << 8)) === (BACKSLASH | 0x4e00)
}

// @inline
function skipSpaces(at: i32): i32 {
  while (byteAt(at) === SPACE && wordAt(JOB_SEPARATOR) !== SPACE) at++
  return at
}

/** Spaces may stand around a cell's quotes, but not between tabs. */
// @inline
function skipPadding(at: i32): i32 {
  return wordAt(JOB_SEPARATOR) === TAB ? at : skipSpaces(at)
}

/** Reads a cell whose first mark is the quote at `open`. Returns where it stops, which is `end` if it is unfinished. */
function readCellWithQuote(start: i32, open: i32, end: i32, ended: boolean, isLenient: boolean): i32 {
  if (open >= end) return end
  if (skipPadding(start) !== open) return plainCell(start, open)
  const resumes = wordAt(SEARCHED_TO) > open
  let quoting = resumes ? DOUBLED : QUOTED
  let close = nextQuote(resumes ? wordAt(SEARCHED_TO) : open + 1, end)
  while (close + 1 < end && byteAt(close + 1) === QUOTE) {
    close = nextQuote(close + 2, end)
    quoting = DOUBLED
  }
  const stop = close < end ? skipPadding(close + 1) : end
  if (stop >= end && !ended) {
    setWord(SEARCHED_TO, close)
    return end
  }
  setWord(SEARCHED_TO, 0)
  const endsCell = byteAt(stop) === wordAt(JOB_SEPARATOR) || isLineEnd(byteAt(stop))
  if (close < end && endsCell) {
    setWord(CELL_START, open + 1)
    setWord(CELL_END, close)
    setWord(CELL_QUOTING, quoting)
    return stop
  }

  // The quotes are part of the text, as in: "Weird Al" Yankovic
  if (wordAt(JOB_SEPARATOR) === TAB) return plainCell(start, open)
  if (close < end && findEither(open, close, LF, CR) === close) return plainCell(start, close)
  return isLenient ? plainCell(start, open) : fail(FAULT_UNCLOSED_QUOTE, open)
}

// @inline
function nextQuote(at: i32, end: i32): i32 {
  while (at < end) {
    at = nextMark(at)
    if (byteAt(at) === QUOTE) break
    at++
  }
  return at < end ? at : end
}

/** The cell runs to the first separator or line end from `at` on. */
function plainCell(start: i32, at: i32): i32 {
  let stop = nextMark(at)
  while (byteAt(stop) === QUOTE) stop = nextMark(stop + 1)
  setWord(CELL_START, start)
  setWord(CELL_END, stop)
  setWord(CELL_QUOTING, BARE)
  return stop
}

/**
 * Whether a quoted cell holds both a tab and a line break. If the file in fact has no quoting, two stray quotes have
 * then joined several rows into one cell.
 */
function mayBeRows(): boolean {
  const from = wordAt(CELL_START)
  const to = wordAt(CELL_END)
  return find(from, to, TAB) < to && findEither(from, to, LF, CR) < to
}

// @inline
export function rewriteCell(start: i32, end: i32, quoting: i32, out: i32): i32 {
  openValue(start, end, quoting)
  const written = convert(valueStart, valueEnd, out)
  if (written === FAILED) return placeInField(start, end, quoting)
  const startsOddly = hasTrait(CHECKS_FORMULAS | PADDED) && mayBeFormula(byteAt(out))
  const isSpecial = holdsSpecial(out, written) || isNull(out, written)
  return startsOddly || isSpecial ? protectCell(start, end, quoting, out, written) : written
}

/** Makes sure that a result is read back as one cell of text. A value that has not changed is copied as written. */
function protectCell(start: i32, end: i32, quoting: i32, out: i32, written: i32): i32 {
  const flags = flagsOf(VALUE_RULE)
  if (isUnchanged(valueStart, valueEnd, out, written)) return append(start, end, out)
  if (hasTrait(CHECKS_FORMULAS) && becomesFormula(valueStart, out, written)) {
    if (!hasTrait(QUOTES_FORMULAS))
      return flags & DISPLAY ? append(start, end, out) : fail(FAULT_FORMULA, start)
    written = prepend(APOSTROPHE, out, written)
  }
  if (quoting === UNQUOTABLE) {
    const refuses = (flags & STRICT) !== 0 && !hasTrait(ENCODES)
    if (isNull(out, written)) return refuses ? fail(FAULT_MAKES_NULL, start) : append(start, end, out)
    if (refuses && holdsSpecial(out, written)) return fail(FAULT_SPLITS_FIELD, start)
    return escapeLast(out, written, AS_PERCENT)
  }
  const looksPadded = hasTrait(PADDED) && byteAt(out) === SPACE
  if (!looksPadded && !holdsSpecial(out, written)) return written
  written = escapeLast(out, written, AS_CSV)
  return quoting === BARE ? quoteLast(out, written) : written
}
