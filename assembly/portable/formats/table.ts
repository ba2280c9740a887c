// Rows of CSV and TSV: https://www.rfc-editor.org/rfc/rfc4180, and the liberties that real files take with it. In a
// table, `nextMark` stops at separators, at line ends and, if the table has quoting, at quotes.
import {
  byteAt,
  countBytes,
  find,
  findEither,
  findFar,
  nextMark,
  setWord,
  wordAt,
} from '../../twins/primitives'
import { CR, LF, QUOTE, SPACE, TAB } from '../bytes/ascii'
import { letters, spells } from '../bytes/characters'
import { FAILED, Fault, fail } from '../bytes/faults'
import { endOf, startOf } from '../bytes/frames'
import { isGap, isLineEnd } from '../values/words'
import { RecordKind, Trait, UNFINISHED } from './codes'
import { addColumn, addField, hasTrait, quotingOf, setField } from './fields'
import { markInput } from './input'
import { CHOICE, Job, MAX_FIELDS, Quoting, State } from './layout'

/** A row ends at CR or LF, so the LF of a CRLF is an empty row. */
// @inline
export function scanRow(from: i32, end: i32, ended: boolean, cell: i32): i32 {
  if (isLineEnd(byteAt(from))) {
    setWord(State.RecordKind, RecordKind.Blank)
    return from + 1
  }
  const separator = wordAt(Job.Separator)
  const mayBeBlank = hasTrait(Trait.SkipsBlanks) && (byteAt(from) === separator || isGap(byteAt(from)))
  if (mayBeBlank) {
    const stop = pastBlanks(from, end, separator)
    if (stop === end && !ended) return UNFINISHED
    if (stop === end || isLineEnd(byteAt(stop))) {
      setWord(State.RecordKind, RecordKind.Blank)
      return stop
    }
  }
  const takesAll = hasTrait(Trait.AllCells)
  const resumes = wordAt(State.ResumeAt) > 0
  let start = resumes ? wordAt(State.ResumeAt) : from
  let column = resumes ? wordAt(State.Column) : 0
  let choice = resumes ? wordAt(State.Choice) : CHOICE
  let stop = 0
  while (true) {
    stop = nextMark(start)
    const hasQuote = byteAt(stop) === QUOTE
    if (hasQuote) stop = readCellWithQuote(start, stop, end, ended, hasTrait(Trait.Lenient), cell)
    if (stop === FAILED) return FAILED
    if (stop >= end && !ended) break
    if (hasQuote && separator === TAB && mayBeRows(cell)) return fail(Fault.MergedRows, start)
    if (column === wordAt(choice) || takesAll) {
      const isQuoted = hasQuote && quotingOf(cell) !== Quoting.Bare
      const first = isQuoted ? startOf(cell) : hasTrait(Trait.Padded) ? skipSpaces(start) : start
      const last = isQuoted ? endOf(cell) : stop
      const quoting = isQuoted ? quotingOf(cell) : plainQuoting(first, last)
      if (takesAll && column === MAX_FIELDS) return fail(Fault.TooManyCells, start)
      if (takesAll) addField(first, last, quoting, 0)
      if (column === wordAt(choice)) choice = addColumn(choice, first, last, quoting)
      // Past the last chosen column, only a quote can keep the row from ending at the next line end.
      if (wordAt(choice) < 0 && byteAt(stop) === separator && !takesAll) {
        // The marks are quicker if one cell is left, and a search if there are many.
        let next = nextMark(stop + 1)
        if (byteAt(next) === separator)
          next = findFar(next, end, LF, CR, hasTrait(Trait.Quoting) ? QUOTE : CR)
        if (next < end && byteAt(next) !== QUOTE) return next + 1
      }
    }
    if (stop === end) return end
    if (byteAt(stop) !== separator) return stop + 1
    start = stop + 1
    column++
  }
  setWord(State.ResumeAt, start)
  setWord(State.Column, column)
  setWord(State.Choice, choice)
  return UNFINISHED
}

/** Reads one `cell` as a field, for finding the header. Returns where it stops, or UNFINISHED. */
export function sampleCell(start: i32, end: i32, ended: boolean, cell: i32): i32 {
  let stop = nextMark(start)
  setWord(State.SearchedTo, 0)
  if (byteAt(stop) === QUOTE) stop = readCellWithQuote(start, stop, end, ended, true, cell)
  else stop = plainCell(start, stop, cell)
  setWord(State.SearchedTo, 0)
  return stop < end || ended ? stop : UNFINISHED
}

/** Reads a row as `sampleCell` does, and leaves the number of its cells in the word at `frame`. */
export function sampleRow(start: i32, end: i32, ended: boolean, frame: i32): i32 {
  const separator = wordAt(Job.Separator)
  let stop = findFar(start, end, LF, CR, QUOTE)
  let width = 1
  if (byteAt(stop) === QUOTE) {
    markInput()
    stop = sampleCell(start, end, ended, frame)
    for (; stop !== UNFINISHED && byteAt(stop) === separator; width++)
      stop = sampleCell(stop + 1, end, ended, frame)
  } else width += countBytes(start, stop, 0xff, separator)
  setWord(frame, width)
  return stop < end || ended ? stop : UNFINISHED
}

// @inline
function pastBlanks(at: i32, end: i32, separator: i32): i32 {
  while (at < end && (byteAt(at) === separator || isGap(byteAt(at)))) at++
  return at
}

// @inline
function plainQuoting(from: i32, to: i32): Quoting {
  if (hasTrait(Trait.Quoting)) return Quoting.Bare
  return isNullCell(from, to) ? Quoting.Null : Quoting.Unquotable
}

/** Whether a cell is `\N`, as databases write a null. */
// @inline
export function isNullCell(from: i32, to: i32): boolean {
  return to - from === 2 && spells(from, letters('\\N'))
}

// @inline
function skipSpaces(at: i32): i32 {
  while (byteAt(at) === SPACE && wordAt(Job.Separator) !== SPACE) at++
  return at
}

/** Spaces may stand around a cell's quotes, but not between tabs. */
// @inline
function skipPadding(at: i32): i32 {
  return wordAt(Job.Separator) === TAB ? at : skipSpaces(at)
}

/** Reads a cell whose first mark is the quote at `open`. Returns where it stops, which is `end` if it is unfinished. */
function readCellWithQuote(
  start: i32,
  open: i32,
  end: i32,
  ended: boolean,
  isLenient: boolean,
  cell: i32,
): i32 {
  if (open >= end) return end
  if (skipPadding(start) !== open) return plainCell(start, open, cell)
  const resumes = wordAt(State.SearchedTo) > open
  let quoting = resumes ? Quoting.Doubled : Quoting.Quoted
  let close = nextQuote(resumes ? wordAt(State.SearchedTo) : open + 1, end)
  while (close + 1 < end && byteAt(close + 1) === QUOTE) {
    close = nextQuote(close + 2, end)
    quoting = Quoting.Doubled
  }
  const stop = close < end ? skipPadding(close + 1) : end
  if (stop >= end && !ended) {
    setWord(State.SearchedTo, close)
    return end
  }
  setWord(State.SearchedTo, 0)
  const endsCell = byteAt(stop) === wordAt(Job.Separator) || isLineEnd(byteAt(stop))
  if (close < end && endsCell) {
    setField(cell, open + 1, close, quoting)
    return stop
  }

  // The quotes are part of the text, as in: "Weird Al" Yankovic
  if (wordAt(Job.Separator) === TAB) return plainCell(start, open, cell)
  if (close < end && findEither(open, close, LF, CR) === close) return plainCell(start, close, cell)
  return isLenient ? plainCell(start, open, cell) : fail(Fault.UnclosedQuote, open)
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
function plainCell(start: i32, at: i32, cell: i32): i32 {
  let stop = nextMark(at)
  while (byteAt(stop) === QUOTE) stop = nextMark(stop + 1)
  setField(cell, start, stop, Quoting.Bare)
  return stop
}

/**
 * Whether a quoted cell holds both a tab and a line break. If the file in fact has no quoting, two stray quotes have
 * then joined several rows into one cell.
 */
function mayBeRows(cell: i32): boolean {
  const to = endOf(cell)
  return find(startOf(cell), to, TAB) < to && findEither(startOf(cell), to, LF, CR) < to
}
