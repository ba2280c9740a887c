// The header is the first row that holds every name and is as wide as the rows below it. If another row is just as
// likely, the run stops.
import { ENCODING, HEADER_ROW, type Remedy, remedy, SEPARATOR, Stop } from '../../errors.ts'
import { DIRECTIVE } from '../log.ts'
import { fold, list, placesOf } from '../names.ts'
import { isFilled, isPadded, type Row } from './sample.ts'
import { ambiguousSeparator } from './separator.ts'

const USE_CSV = remedy('csv', 'COLUMN', 'for quotes or another separator', 'tsv')
const USE_LOG = remedy('log', 'FIELD', 'to give names', 'csv')

/** The sample of rows, split once for each possible separator. */
type Readings = readonly (readonly Row[])[]

const hasNumber = ({ cells }: Row) => cells.some((cell) => /^\s*\d/.test(cell))
const filledCells = ({ cells }: Row) => cells.filter(isFilled).length
const mostOf = (rows: readonly Row[], test: (row: Row) => boolean) =>
  rows.filter(test).length * 2 > rows.length

export function holdsNames(row: Row, names: readonly string[]): boolean {
  const cells = new Set(row.cells.map(fold))
  return names.every((name) => cells.has(fold(name)))
}

/** With `isGiven`, each reading has one row, which the options have called the header. */
export function findHeader(readings: Readings, names: readonly string[], isGiven: boolean): Row {
  const named = readings
    .flatMap((rows) => rows.filter((row) => holdsNames(row, names)))
    .sort((a, b) => a.start - b.start || b.cells.length - a.cells.length)
  const header = named.find((row) => !widerRow(row, readings))
  checkNotLog(readings, header ?? named.at(0))
  if (named.length === 0) throw unknownColumn(readings, names)
  if (!header) {
    const reason = `This row does not fit the row above that names ${list(names)}, which may be a title`
    throw notAmong(widerRow(named[0], readings) as Row, reason, [HEADER_ROW])
  }

  const rival = named.find((row) => contradicts(row, header, names))
  if (rival?.start === header.start) throw ambiguousSeparator([header, rival])
  if (rival) {
    const reason = `The column ${list(names)} is named here and in a row above`
    throw new Stop('UNKNOWN_FIELD', reason, Math.max(header.start, rival.start), [HEADER_ROW])
  }
  const above = isGiven ? undefined : headerAbove(header, rowsOf(header, readings), names)
  if (above)
    throw notAmong(above, `There is no column ${list(names)} in what looks like the header`, [HEADER_ROW])
  return header
}

const rowsOf = (row: Row, readings: Readings) => readings.find((rows) => rows.includes(row)) as readonly Row[]

/** If most rows below a row do not fit under it, this is the first of them. */
function widerRow(header: Row, readings: Readings): Row | undefined {
  const isSingle = header.cells.length === 1
  // A spreadsheet fills up a title's row with empty cells.
  const width = filledCells(header) === 1 && isFilled(header.cells[0]) ? 1 : header.cells.length
  function misfits(row: Row): boolean {
    const isWider = row.cells.findLastIndex(isFilled) >= width
    // Under a one-cell header, commas followed by spaces are prose. Under a wider one, a row that does not split has
    // another separator.
    return isSingle ? isWider && !isPadded(row) : isWider || row.cells.length === 1
  }
  for (const rows of isSingle ? readings : [rowsOf(header, readings)]) {
    const below = rows.filter(({ start }) => start > header.start)
    if (mostOf(below, misfits)) return below.find(misfits)
  }
}

/** Whether a row that could be the header puts the names in other columns. */
function contradicts(row: Row, header: Row, names: readonly string[]): boolean {
  const isTitle = row.start < header.start && row.cells.length < header.cells.length
  // A note such as `Title,My report` has two cells.
  const isSurelyHeader = !hasNumber(header) && (filledCells(header) > 2 || !isFilled(header.cells[0]))
  const isData = row.start > header.start && isSurelyHeader && hasNumber(row)
  if (isTitle || isData || row.cells.length === 1) return false
  const agrees = (name: string) => `${placesOf(name, row.cells)}` === `${placesOf(name, header.cells)}`
  return row.separator !== header.separator || !names.every(agrees)
}

/** A row above that may be the real header, in which case the names were found among its values. */
function headerAbove(header: Row, rows: readonly Row[], names: readonly string[]): Row | undefined {
  const index = rows.indexOf(header)
  const isFull = (row: Row) =>
    row.cells.length >= header.cells.length &&
    row.cells.slice(1, header.cells.length).every(isFilled) &&
    isPadded(row) === isPadded(header)
  const above = header.cells.length > 1 ? rows.slice(0, index) : []
  // A header seldom holds a number, and a note often does.
  if (hasNumber(header))
    return above.find((row) => isFull(row) || (filledCells(row) > 1 && holdsNames(row, names)))
  const isDoubleSpaced = rows.length > 2 && rows.slice(1).every(({ followsGap }) => followsGap)
  const blockStart = isDoubleSpaced ? 0 : rows.findLastIndex((row, i) => i <= index && row.followsGap)
  return above.slice(Math.max(blockStart, 0)).find((row) => isFull(row) && !hasNumber(row))
}

function notAmong({ start, cells }: Row, reason: string, remedies: Remedy[]): Stop {
  return new Stop('UNKNOWN_FIELD', reason, start, remedies, `${reason}; found ${list(cells)}`)
}

/**
 * Refuses a `#Fields` line as a header if `#Fields` is a cell of its own, which puts each name one column too far
 * right.
 */
function checkNotLog(readings: Readings, header: Row | undefined): void {
  const isDirective = ({ cells }: Row) => DIRECTIVE.test(`${cells[0]} `)
  const row = header ?? readings[0].find(isDirective)
  const holdsFirstName = header && /\s\S/.test(header.cells[0])
  if (!row || !isDirective(row) || holdsFirstName) return
  const reason = "A #Fields line is not a table's header, so its columns go by number"
  throw new Stop('UNKNOWN_FIELD', reason, row.start, [USE_LOG, { ...USE_LOG, instead: 'tsv' }])
}

/** The best guess at a header without names to go by: the fullest row that is as wide as its neighbour. */
export function likeliestHeader(readings: Readings): Row | undefined {
  const agreed = readings.flatMap((rows) =>
    rows.filter((row, i) => (rows.at(i + 1) ?? rows.at(i - 1) ?? row).cells.length === row.cells.length),
  )
  return [...agreed, ...readings[0].slice(0, 1)].sort((a, b) => filledCells(b) - filledCells(a)).at(0)
}

function unknownColumn(readings: Readings, names: readonly string[]): Stop {
  const header = likeliestHeader(readings)
  if (!header) return new Stop('UNKNOWN_FIELD', `There is no column ${list(names)}: no header was found`, 0)
  const missing = names.filter((name) => !holdsNames(header, [name]))
  const reason = `There is no column ${list(missing)}`
  if (/[\0\ufffd]/.test(header.cells.join()))
    return notAmong(header, `${reason}, and the text is not UTF-8`, [ENCODING])
  if (missing.some((name) => name.includes(',') && holdsNames(header, name.split(','))))
    return notAmong(header, `${reason}; name each column by itself, not with commas between`, [])
  const isUnsplit = header.cells.length === 1 && /[,;|]/.test(header.cells[0])
  const looksLikeCsv = isUnsplit || header.cells.some((cell) => cell.startsWith('"'))
  return notAmong(header, reason, [...(looksLikeCsv ? [USE_CSV] : []), HEADER_ROW, SEPARATOR])
}
