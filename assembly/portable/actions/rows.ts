// Writes the cells that `extract` has gathered as rows of JSON or CSV. Each function returns the end of its output.
import { fitsDouble } from '../../twins/callbacks'
import { byteAt, findEither, findInSet, setWord, wordAt } from '../../twins/primitives'
import { APOSTROPHE, LF, QUOTE } from '../bytes/ascii'
import { letters } from '../bytes/characters'
import { endOf, startOf } from '../bytes/frames'
import { append, put, reserve } from '../bytes/output'
import { Trait } from '../formats/codes'
import { hasTrait } from '../formats/fields'
import { isNull } from '../formats/json-tokens'
import { COLUMNS, Column, Job, State } from '../formats/layout'
import { isFormula, mayBeFormula } from '../values/formulas'
import { SPECIALS } from '../values/layout'
import { appendEscaped, escapeLast, quoteLast } from '../values/respell'
import { Spelling } from '../values/spelling'

/** Cells lie one after another. Until they are written they hold no address of a cell, so they can be moved. */
export const enum Cell {
  Column = 0,
  Length = Cell.Column + 4,
  /** Whether its text is JSON already. */
  IsJson = Length + 4,
  /** The next cell of its column, or 0. */
  Next = IsJson + 4,
  Text = Next + 4,
}

/** A double holds any number of this many characters that has no exponent. */
const SAFE_DIGITS = 15

/** Fills in a cell whose text has been written up to `end`. Returns `end`. */
// @inline
export function finishCell(cell: i32, column: i32, end: i32, isJson: boolean): i32 {
  setWord(cell + Cell.Column, column)
  setWord(cell + Cell.Length, end - cell - Cell.Text)
  setWord(cell + Cell.IsJson, isJson ? 1 : 0)
  setWord(cell + Cell.Next, 0)
  return end
}

// @inline
function cellEnd(cell: i32): i32 {
  return cell + Cell.Text + wordAt(cell + Cell.Length)
}

/** A cell without a column starts an item, such as one of a JSON list. It has the item's level in place of IsJson. */
export function startItem(cell: i32, level: i32): i32 {
  finishCell(reserve(cell, Cell.Text), 0, cell + Cell.Text, false)
  setWord(cell + Cell.IsJson, level)
  return cell + Cell.Text
}

/** The next cell from `cell` on that starts an item of at most this level, or `to`. */
function nextItem(cell: i32, to: i32, level: i32): i32 {
  while (cell < to && (wordAt(cell + Cell.Column) !== 0 || wordAt(cell + Cell.IsJson) > level))
    cell = cellEnd(cell)
  return cell
}

/** Where the last item of level 1 starts. */
export function lastItem(from: i32, to: i32): i32 {
  for (let item = nextItem(from, to, 1); item < to; item = nextItem(cellEnd(item), to, 1)) from = item
  return from
}

/** Writes the rows of a record's cells. */
// @inline
export function writeRows(from: i32, to: i32, out: i32): i32 {
  linkCells(from, to, 0)
  return wordAt(Job.RowLevel) === 0 ? writeRow(out) : writeItems(from, to, 1, out)
}

/** Writes the rows of each item of a level. The cells of the levels above it are linked, and repeat in each row. */
function writeItems(from: i32, to: i32, level: i32, out: i32): i32 {
  for (let item = nextItem(from, to, level), end = to; item < to; item = end) {
    end = nextItem(cellEnd(item), to, level)
    linkCells(item, end, level)
    out = level === wordAt(Job.RowLevel) ? writeRow(out) : writeItems(cellEnd(item), end, level + 1, out)
  }
  for (let column = COLUMNS; column < wordAt(Job.ColumnsEnd); column += Column.Size)
    if (wordAt(column + Column.Level) === level - 1) setWord(column + Column.First, 0)
  return out
}

// @inline
function linkCells(from: i32, to: i32, level: i32): void {
  for (let cell = from; cell < to; cell = cellEnd(cell)) {
    const column = wordAt(cell + Cell.Column)
    if (column === 0 || wordAt(column + Column.Level) !== level) continue
    if (wordAt(column + Column.First) === 0) setWord(column + Column.First, cell)
    else setWord(wordAt(column + Column.Last) + Cell.Next, cell)
    setWord(column + Column.Last, cell)
  }
}

function writeRow(start: i32): i32 {
  let out = start
  for (let column = COLUMNS; column < wordAt(Job.ColumnsEnd); column += Column.Size) {
    const first = wordAt(column + Column.First)
    if (wordAt(column + Column.Level) === wordAt(Job.RowLevel)) setWord(column + Column.First, 0)
    out = append(startOf(column), endOf(column), out)
    if (hasTrait(Trait.ToCsv)) {
      if (first > 0) out = writeCsv(first, out)
    } else if (first > 0) {
      out = wordAt(first + Cell.Next) === 0 ? writeJson(first, out) : writeList(first, out)
    } else {
      setWord(out, letters('null'))
      out += 4
    }
  }
  if (!hasTrait(Trait.ToCsv)) return put(put(out, letters('}')), LF)
  // CSV readers skip an empty line, so a row that holds only a null is written as `""`.
  return put(out > start ? out : put(put(out, QUOTE), QUOTE), LF)
}

function writeList(cell: i32, out: i32): i32 {
  for (let before = letters('['); cell !== 0; cell = wordAt(cell + Cell.Next), before = letters(',')) {
    out = writeJson(cell, put(out, before))
  }
  return put(out, letters(']'))
}

function writeJson(cell: i32, out: i32): i32 {
  const text = cell + Cell.Text
  const end = cellEnd(cell)
  const isJson =
    wordAt(cell + Cell.IsJson) !== 0 && (!hasTrait(Trait.ToObjects) || survivesParsing(text, end))
  return isJson
    ? append(text, end, out)
    : put(appendEscaped(text, end, put(out, QUOTE), Spelling.Json), QUOTE)
}

/** Takes a JSON number, a boolean or a null. */
function survivesParsing(from: i32, to: i32): boolean {
  const isShort = to - from <= SAFE_DIGITS && findEither(from, to, letters('e'), letters('E')) === to
  return byteAt(from) > letters('9') || isShort || fitsDouble(from, to)
}

/** A null is an empty cell, an empty string is `""` and a list is its JSON. */
function writeCsv(cell: i32, out: i32): i32 {
  const text = cell + Cell.Text
  const end = cellEnd(cell)
  if (wordAt(cell + Cell.Next) !== 0)
    return quoteLast(out, escapeLast(out, writeList(cell, out), Spelling.Doubled))
  if (wordAt(cell + Cell.IsJson) !== 0) return isNull(text, end) ? out : append(text, end, out)
  const isUnsafe = hasTrait(Trait.ChecksFormulas) && mayBeFormula(byteAt(text)) && isFormula(text, end)
  const needsQuotes = text === end || findInSet(text, end, SPECIALS) < end
  if (needsQuotes) out = put(out, QUOTE)
  if (isUnsafe) out = put(out, APOSTROPHE)
  if (isUnsafe) setWord(State.Formulas, wordAt(State.Formulas) + 1)
  return needsQuotes ? put(appendEscaped(text, end, out, Spelling.Doubled), QUOTE) : append(text, end, out)
}
