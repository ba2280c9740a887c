// From the first rows of a table and the name or number of a column, to where that column is.
import { CR, LF, TAB } from '../../../engine/ascii.ts'
import { DataError } from '../../errors.ts'
import { UNFINISHED } from '../editor.ts'
import { CellReader, NO_SEPARATOR } from './cells.ts'

export interface ColumnChoice {
  /** A name in the header, or a number that counts from 1. */
  column: string
  /** One ASCII character. By default, it is found. */
  separator?: string
  /** The line of the header, from 1. By default a name finds it, and with a number there is none. */
  headerRow?: number
}

export interface Layout {
  separator: number
  /** Counts from 0. */
  index: number
  /** Where the rows to edit start. */
  start: number
  /** A header that was found by the name alone, and so may yet prove to be a note. */
  header?: Row
  /** The header has a space after each separator, so such spaces are no part of a value. */
  padded?: boolean
}

/** One way to read a line. A quoted cell may take it past the line's end. */
interface Row {
  separator: number
  cells: string[]
  start: number
  end: number
  /** Rows that adjoin differ in it by one. */
  line: number
}

export const SEPARATORS = ',;\t|'
/** How far down the header may be. */
export const MAX_LINES = 100
const MAX_BYTES = 1024 * 1024
/** How many rows are read past a doubtful header, in search of a better one. */
const LOOKAHEAD = 5
const MAX_LISTED = 40
const NOT_UTF8 =
  'the text is not UTF-8, so name its encoding with --encoding LABEL (such as windows-1252 or utf-16le)'

/** Thrown where the answer depends on input that has yet to come. */
const TOO_SOON = Symbol()

/** Returns undefined until `bytes` hold enough rows to tell. More rows never change the answer. */
export function findLayout(bytes: Buffer, last: boolean, choice: ColumnChoice): Layout | undefined {
  // Past its byte order mark, UTF-16 can pass for UTF-8 with NULs in it.
  if (bytes[0] >= 0xfe && bytes[1] >= 0xfe) throw new DataError(`This looks like UTF-16: ${NOT_UTF8}`, 0)
  const lines = () => readLines(bytes.subarray(0, MAX_BYTES), last || bytes.length > MAX_BYTES, choice)
  try {
    const blank = lines().next().done && bytes.length <= MAX_BYTES && !choice.headerRow
    const isNumber = /^[1-9]\d*$/.test(choice.column)
    // Blank cells may hold spaces or line breaks, which are values too where the flags say which they are.
    if (blank && isNumber && choice.separator)
      return { separator: choice.separator.charCodeAt(0), index: Number(choice.column) - 1, start: 0 }
    if (blank) return { separator: NO_SEPARATOR, index: 0, start: bytes.length }
    const numbered = isNumber ? byNumber(lines(), choice) : undefined
    const layout = numbered ?? byName(lines(), choice)
    if (layout.start < MAX_BYTES) return layout
    throw new DataError(`The header does not end within the first ${MAX_BYTES} bytes`, 0)
  } catch (error) {
    if (error === TOO_SOON) return undefined
    throw error
  }
}

/** Names are the same whatever their letter case, Unicode form or surrounding space. */
function fold(name: string): string {
  return name.normalize('NFKC').trim().toUpperCase().toLowerCase()
}

/** Gives each of the first lines that is not empty, as each separator would split it. */
function* readLines(bytes: Buffer, last: boolean, { separator, headerRow }: ColumnChoice): Generator<Row[]> {
  const readers = [...(separator ?? SEPARATORS)].map((one) => new CellReader(one.charCodeAt(0), true))
  for (let start = 0, line = 1, given = 0; given < MAX_LINES; line++) {
    if (start >= bytes.length && last) return
    let end = start
    while (end < bytes.length && bytes[end] !== LF && bytes[end] !== CR) end++
    if (end === bytes.length && !last) throw TOO_SOON
    if (end > start && line >= (headerRow ?? 1)) {
      const rows = readers.map((reader) => ({ ...readRow(bytes, start, last, reader), line }))
      end = Math.max(...rows.map((row) => row.end))
      if (line === headerRow || rows.every((row) => filled(row) > 0)) {
        given++
        yield rows
      }
    }
    start = end + (bytes[end] === CR && bytes[end + 1] === LF ? 2 : 1)
  }
}

export function readRow(bytes: Buffer, start: number, last: boolean, reader: CellReader): Omit<Row, 'line'> {
  const cells: string[] = []
  for (let end = start; ; end++) {
    end = reader.read(bytes, end, last)
    if (end === UNFINISHED) throw TOO_SOON
    const text = bytes.toString('utf8', reader.start, reader.end)
    cells.push(reader.escaped ? text.replaceAll('""', '"') : text)
    if (bytes[end] !== reader.separator) return { separator: reader.separator, cells, start, end }
  }
}

const filled = (row: Pick<Row, 'cells'>) => row.cells.filter((cell) => cell.trim()).length
const hasNumber = (row: Pick<Row, 'cells'>) => row.cells.some((cell) => /^\s*\d/.test(cell))
const isPadded = (row: Row) => row.cells.length > 1 && row.cells.slice(1).every((cell) => cell[0] === ' ')
const widest = (rows: Row[]) =>
  rows.reduce((best, row) => (row.cells.length > best.cells.length ? row : best))

/** The separator is the one that gives the most rows such a column. */
function byNumber(
  lines: Iterable<Row[]>,
  { column, separator, headerRow }: ColumnChoice,
): Layout | undefined {
  const index = Number(column) - 1
  const seen: Row[][] = []
  let leaders: Row[] = []
  let most = 0
  for (const rows of lines) {
    seen.push(rows)
    const scores = rows.map((_, i) => seen.filter((line) => line[i].cells.length > Math.max(index, 1)).length)
    most = Math.max(...scores)
    leaders = seen[0].filter((_, i) => scores[i] === most)
    if (leaders.length === 1 && most >= (separator ? 1 : 2)) break
    if (seen.length > LOOKAHEAD && (most > 1 || index === 0)) break
  }
  if (seen.length === 0 || (most === 0 && index > 0)) return undefined

  const layout = (row: Row, separator: number) => ({ separator, index, start: headerRow ? row.end : 0 })
  if (index === 0 && !separator && most * 2 < seen.length) return layout(seen[0][0], NO_SEPARATOR)
  // Text is full of commas, but seldom has a tab in every row.
  const row = leaders.length === 1 ? leaders[0] : leaders.find(({ separator }) => separator === TAB)
  if (!row) throw ambiguousSeparator(leaders)
  return layout(row, row.separator)
}

/** The header is the first row with the name, unless a fuller row with the name shows it to be a title. */
function byName(lines: Iterable<Row[]>, choice: ColumnChoice): Layout {
  const name = fold(choice.column)
  const seen: Row[][] = []
  let header: Row | undefined
  let line = 0
  for (const rows of lines) {
    seen.push(rows)
    const named = rows.filter((row) => row.cells.some((cell) => fold(cell) === name))
    if (named.length > 0 && (!header || filled(widest(named)) > filled(header))) {
      const rivals = named.filter((row) => filled(row) > 1)
      if (rivals.length > 1) throw ambiguousSeparator(rivals)
      // Rows that run on from a header could as well be its data: the editor asks which is meant.
      const distance = seen.length - 1 - line
      if (header && filled(header) > 1 && distance > 1 && rows[0].line - header.line === distance) break
      header = widest(named)
      line = seen.length - 1
    } else if (header) {
      const confirmed = filled(header) > 1 && sameShape(header, rows) !== undefined
      if (confirmed || seen.length - line > LOOKAHEAD) break
    }
    if (choice.headerRow) break
  }
  if (!header) throw unknownColumn(choice, seen)

  checkNotValue(choice, header, seen.slice(0, line))

  const { cells, end } = header
  const alone = cells.length === 1 && !choice.separator
  if (alone && !choice.headerRow) checkOneColumn(choice, seen.slice(line + 1))
  const separator = alone ? NO_SEPARATOR : header.separator
  return {
    separator,
    index: indexOf(choice, header),
    start: end,
    header: choice.headerRow ? undefined : header,
    padded: isPadded(header),
  }
}

function sameShape(row: Row, rows: Row[]): Row | undefined {
  return rows.find(({ separator, cells }) => separator === row.separator && cells.length === row.cells.length)
}

/** Right under a row that looks like the header of the same table, the name is more likely a value. */
function checkNotValue({ column }: ColumnChoice, header: Row, above: Row[][]): void {
  let rival: Row | undefined
  for (let below = header, i = above.length - 1; i >= 0 && header.cells.length > 1; i--) {
    const row = sameShape(header, above[i])
    if (!row || row.line < below.line - 1) break
    const full = filled(row) === row.cells.length && isPadded(row) === isPadded(header)
    if (full && (!hasNumber(row) || hasNumber(header))) rival = row
    below = row
  }
  if (rival) throw doubtfulHeader(column, rival)
}

/**
 * Notes above a table, such as `Title,My report`, can pass for a small table. The true header then shows
 * up among its rows: wider, or fuller where the notes were padded, or with the name where a note has its value.
 */
export function checkNotHeader(
  { column }: ColumnChoice,
  { header, index }: Layout,
  row: Omit<Row, 'line'>,
): void {
  const name = fold(column)
  const place = row.cells.findIndex((cell) => fold(cell) === name)
  if (!header || place < 0) return
  const likeNote = index === 0 && filled(header) === 2 && place > 0
  const wider = row.cells.length > header.cells.length
  if (!wider && (hasNumber(row) || !(likeNote || filled(row) > filled(header)))) return
  const cause = `The column ${JSON.stringify(column)} is named here and in a row above`
  throw new DataError(`${cause}; say which is the header with --header-row N`, row.start)
}

/** A name alone on its line, above rows that all split alike, is a title. */
function checkOneColumn({ column }: ColumnChoice, below: Row[][]): void {
  const splitsAlike = (row: Row) =>
    row.cells.length > 1 && !isPadded(row) && below.every((rows) => sameShape(row, rows))
  const rival = below.length > 1 && below[0].find(splitsAlike)
  if (rival) throw doubtfulHeader(column, rival)
}

function indexOf({ column }: ColumnChoice, { cells, start }: Row): number {
  const exact = cells.flatMap((cell, i) => (cell.trim() === column ? [i] : []))
  const found =
    exact.length > 0 ? exact : cells.flatMap((cell, i) => (fold(cell) === fold(column) ? [i] : []))
  if (found.length === 1) return found[0]
  throw new DataError(
    `The column ${JSON.stringify(column)} is ambiguous among ${list(cells)}; ` +
      `give its number (${found.map((i) => i + 1).join(' or ')}) with --header-row N`,
    start,
  )
}

function unknownColumn({ column }: ColumnChoice, lines: Row[][]): DataError {
  const missing = `There is no column ${JSON.stringify(column)}`
  if (lines.length === 0) return new DataError(`${missing}: no header was found`, 0)
  // The likeliest header is the first of the fullest rows that the next row agrees with.
  const agreed = lines.flatMap((rows, i) =>
    rows.filter((row) => sameShape(row, lines[i + 1] ?? lines[i - 1] ?? rows)),
  )
  const { cells, start } = [...agreed, lines[0][0]].reduce((best, row) =>
    filled(row) > filled(best) ? row : best,
  )
  const remedy = /[\0\ufffd]/.test(cells.join())
    ? NOT_UTF8
    : 'if that is not the header, use --header-row N or --separator CHAR'
  return new DataError(`${missing}; found ${list(cells)}; ${remedy}`, start)
}

function doubtfulHeader(column: string, { cells, start }: Row): DataError {
  return new DataError(
    `There is no column ${JSON.stringify(column)} in what looks like the header; found ${list(cells)}; ` +
      'if the row that has this name is the header, say so with --header-row N',
    start,
  )
}

function ambiguousSeparator(rows: Row[]): DataError {
  const readings = rows.map(
    (row) => `${JSON.stringify(String.fromCharCode(row.separator))} gives ${list(row.cells)}`,
  )
  return new DataError(
    `The separator is ambiguous: ${readings.join(', and ')}; use --separator CHAR`,
    rows[0].start,
  )
}

function list(cells: string[]): string {
  const names = cells
    .slice(0, MAX_LISTED)
    .map((cell) => JSON.stringify(cell.length > 80 ? `${cell.slice(0, 80)}…` : cell))
  return names.join(', ') + (cells.length > MAX_LISTED ? ` and ${cells.length - MAX_LISTED} more` : '')
}
