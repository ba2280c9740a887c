// The header is the first row that holds every name and is as wide as the rows below it. If another row is just as
// likely, the run stops.
import { ENCODING, HEADER_ROW, type Remedy, remedy, SEPARATOR, Stop } from '../../errors.ts'
import { DIRECTIVE } from '../log.ts'
import { list, placesOf } from '../names.ts'
import { holdsNames, isFilled, isPadded, type Reading, type Sample, type SampleRow } from './sample.ts'
import { ambiguousSeparator } from './separator.ts'

const USE_CSV = remedy('csv', 'COLUMN', 'for quotes or another separator', 'tsv')
const USE_LOG = remedy('log', 'FIELD', 'to give names', 'csv')

/** The sample of rows, split once for each possible separator. */
type Readings = readonly Reading[]

const hasNumber = ({ cells }: SampleRow) => cells.some((cell) => /^\s*\d/.test(cell))
const filledCells = ({ cells }: SampleRow) => cells.filter(isFilled).length

/** With `isGiven`, each reading has one row, which the options have called the header. */
export function findHeader(sample: Sample, names: readonly string[], isGiven: boolean): SampleRow {
  const { readings } = sample
  const named = sample.rowsHolding(names).sort((a, b) => a.start - b.start || b.width - a.width)
  const header = named.find((row) => !widerRow(row, readings))
  checkNotLog(readings, header ?? named.at(0))
  if (named.length === 0) throw unknownColumn(readings, names)
  if (!header) {
    const reason = `This row does not fit the row above that names ${list(names)}, which may be a title`
    throw notAmong(widerRow(named[0], readings) as SampleRow, reason, [HEADER_ROW])
  }

  const rival = named.find((row) => row !== header && contradicts(row, header, names))
  if (rival?.start === header.start) throw ambiguousSeparator([header, rival])
  if (rival) {
    const reason = `The column ${list(names)} is named here and in a row above`
    throw new Stop('UNKNOWN_FIELD', reason, Math.max(header.start, rival.start), [HEADER_ROW])
  }
  const above = isGiven ? undefined : headerAbove(header, header.reading.rows, names)
  if (above)
    throw notAmong(above, `There is no column ${list(names)} in what looks like the header`, [HEADER_ROW])
  return header
}

/** If most rows below a row do not fit under it, this is the first of them. */
function widerRow(header: SampleRow, readings: Readings): SampleRow | undefined {
  const isSingle = header.width === 1
  // A spreadsheet fills up a title's row with empty cells.
  const width = header.cells.findLastIndex(isFilled) === 0 ? 1 : header.width
  function misfits(row: SampleRow): boolean {
    const isWider = row.width > width && row.cells.findLastIndex(isFilled) >= width
    // Under a one-cell header, commas followed by spaces are prose. Under a wider one, a row that does not split has
    // another separator.
    return isSingle ? isWider && !isPadded(row) : isWider || row.width === 1
  }
  for (const { rows } of isSingle ? readings : [header.reading]) {
    let below = 0
    const wider: SampleRow[] = []
    for (const row of rows) {
      if (row.start <= header.start) continue
      below++
      if (misfits(row)) wider.push(row)
    }
    if (wider.length * 2 > below) return wider[0]
  }
}

/** Whether a row that could be the header puts the names in other columns. */
function contradicts(row: SampleRow, header: SampleRow, names: readonly string[]): boolean {
  const isTitle = row.start < header.start && row.width < header.width
  // A note such as `Title,My report` has two cells.
  const isSurelyHeader = !hasNumber(header) && (filledCells(header) > 2 || !isFilled(header.cells[0]))
  const isData = row.start > header.start && isSurelyHeader && hasNumber(row)
  if (isTitle || isData || row.width === 1) return false
  const agrees = (name: string) => `${placesOf(name, row.cells)}` === `${placesOf(name, header.cells)}`
  return row.separator !== header.separator || !names.every(agrees)
}

/** A row above that may be the real header, in which case the names were found among its values. */
function headerAbove(
  header: SampleRow,
  rows: readonly SampleRow[],
  names: readonly string[],
): SampleRow | undefined {
  const index = rows.indexOf(header)
  if (index === 0 || header.width === 1) return undefined
  const isFull = (row: SampleRow) =>
    row.width >= header.width &&
    row.cells.slice(1, header.width).every(isFilled) &&
    isPadded(row) === isPadded(header)
  const above = rows.slice(0, index)
  // A header seldom holds a number, and a note often does.
  if (hasNumber(header))
    return above.find((row) => isFull(row) || (filledCells(row) > 1 && holdsNames(row, names)))
  const isDoubleSpaced = rows.length > 2 && rows.slice(1).every(({ followsGap }) => followsGap)
  const blockStart = isDoubleSpaced ? 0 : rows.findLastIndex((row, i) => i <= index && row.followsGap)
  return above.slice(Math.max(blockStart, 0)).find((row) => isFull(row) && !hasNumber(row))
}

function notAmong({ start, cells }: SampleRow, reason: string, remedies: Remedy[]): Stop {
  return new Stop('UNKNOWN_FIELD', reason, start, remedies, `${reason}; found ${list(cells)}`)
}

/**
 * Refuses a `#Fields` line as a header if `#Fields` is a cell of its own, which puts each name one column too far
 * right.
 */
function checkNotLog(readings: Readings, header: SampleRow | undefined): void {
  const isDirective = ({ cells }: SampleRow) => DIRECTIVE.test(`${cells[0]} `)
  const row = header ?? readings[0].rows.find(isDirective)
  const holdsFirstName = header && /\s\S/.test(header.cells[0])
  if (!row || !isDirective(row) || holdsFirstName) return
  const reason = "A #Fields line is not a table's header, so its columns go by number"
  throw new Stop('UNKNOWN_FIELD', reason, row.start, [USE_LOG, { ...USE_LOG, instead: 'tsv' }])
}

/** The best guess at a header without names to go by: the fullest row that is as wide as its neighbour. */
export function likeliestHeader(readings: Readings): SampleRow | undefined {
  const agreed = readings.flatMap(({ rows }) =>
    rows.filter((row, i) => (rows.at(i + 1) ?? rows.at(i - 1) ?? row).width === row.width),
  )
  return [...agreed, ...readings[0].rows.slice(0, 1)].sort((a, b) => filledCells(b) - filledCells(a)).at(0)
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
  const isUnsplit = header.width === 1 && /[,;|]/.test(header.cells[0])
  const looksLikeCsv = isUnsplit || header.cells.some((cell) => cell.startsWith('"'))
  return notAmong(header, reason, [...(looksLikeCsv ? [USE_CSV] : []), HEADER_ROW, SEPARATOR])
}
