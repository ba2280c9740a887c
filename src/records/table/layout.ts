// From the first rows of a table and the names or numbers of columns, to where those columns are.
import { TAB } from '../../engine/ascii.ts'
import { remedy, Stop } from '../errors.ts'
import { placesOf } from '../format.ts'
import { columnOf, type Job } from '../job.ts'
import { CellReader, NO_SEPARATOR } from './cells.ts'
import { ambiguousSeparator, findHeader, isPadded } from './header.ts'
import { type Line, list, type Row, readLines } from './rows.ts'

export interface Layout {
  separator: number
  /** Counted from 0. */
  columns: number[]
  /** Where the records start. */
  start: number
  /** Spaces before a value are no part of it. */
  padded: boolean
  /** The header, if names have found it, and those names. */
  header?: Row
  names?: string[]
}

export const SEPARATORS = ',;\t|'
const MAX_BYTES = 1024 * 1024
/** How many rows vote on the separator of a table without names, once there is a majority. */
const VOTERS = 5

/** More rows never change the answer. Throws TOO_SOON until `bytes` hold enough of them. */
export function findLayout(bytes: Buffer, ended: boolean, job: Job): Layout {
  const { headerRow, separator: given = job.format === 'tsv' ? '\t' : undefined } = job.options
  const readers = [...(given ?? SEPARATORS)].map(
    (one) => new CellReader(one.charCodeAt(0), job.format === 'tsv' ? 'none' : 'lenient'),
  )
  const isCut = bytes.length > MAX_BYTES
  const lines = () => readLines(bytes.subarray(0, MAX_BYTES), ended || isCut, readers, headerRow)
  const numbers = job.fields.flatMap((field) => columnOf(field) ?? [])
  const allNumbers = numbers.length === job.fields.length

  if (lines().next().done && !isCut && !headerRow) {
    // Blank cells may hold spaces or line breaks, which are values too where the options say which they are.
    if (allNumbers && given)
      return { separator: given.charCodeAt(0), columns: numbers, start: 0, padded: false }
    return { separator: NO_SEPARATOR, columns: [], start: bytes.length, padded: false }
  }
  const layout =
    (allNumbers && byNumber(lines(), numbers, Boolean(given), Boolean(headerRow))) ||
    byName(lines(), job, Boolean(given))
  if (layout.start < MAX_BYTES) return layout
  throw new Stop('TOO_LARGE', `The header does not end within the first ${MAX_BYTES} bytes`, 0)
}

/** The separator is the one that gives the most rows such columns. Gives nothing if no row has them. */
function byNumber(
  lines: Iterable<Line>,
  columns: number[],
  isGiven: boolean,
  hasHeader: boolean,
): Layout | undefined {
  const last = Math.max(...columns)
  const seen: Row[][] = []
  let leaders: Row[] = []
  let most = 0
  for (const { rows } of lines) {
    seen.push(rows)
    const scores = rows.map((_, i) => seen.filter((line) => line[i].cells.length > Math.max(last, 1)).length)
    most = Math.max(...scores)
    leaders = seen[0].filter((_, i) => scores[i] === most)
    if (leaders.length === 1 && most >= (isGiven ? 1 : 2)) break
    if (seen.length > VOTERS && (most > 1 || last === 0)) break
  }
  if (seen.length === 0 || (most === 0 && last > 0)) return undefined

  const layout = (row: Row, separator: number) => ({
    separator,
    columns,
    start: hasHeader ? row.end : 0,
    padded: false,
  })
  if (last === 0 && !isGiven && most * 2 < seen.length) return layout(seen[0][0], NO_SEPARATOR)
  // Text is full of commas, but seldom has a tab in every row.
  const row = leaders.length === 1 ? leaders[0] : leaders.find(({ separator }) => separator === TAB)
  if (!row) throw ambiguousSeparator(leaders)
  return layout(row, row.separator)
}

/** Digits are a name only if no row has that many cells. */
function byName(source: Iterator<Line> & Iterable<Line>, { fields, options }: Job, isGiven: boolean): Layout {
  const lines: Line[] = options.headerRow ? [source.next().value].filter(Boolean) : [...source]
  const most = Math.max(0, ...lines.flatMap(({ rows }) => rows.map(({ cells }) => cells.length)))
  const names = fields.filter((field) => (columnOf(field) ?? most) >= most)
  const header = findHeader(lines, names, options.headerRow !== undefined)
  return {
    separator: header.cells.length === 1 && !isGiven ? NO_SEPARATOR : header.separator,
    columns: fields.map((field) =>
      names.includes(field) ? placeOf(field, header) : (columnOf(field) as number),
    ),
    start: header.end,
    padded: isPadded(header),
    header,
    names,
  }
}

function placeOf(name: string, { cells, start }: Row): number {
  const places = placesOf(name, cells)
  if (places.length === 1) return places[0]
  const reason = (among: string) =>
    `The column ${list([name])} is ambiguous${among}; give its number (${places.map((i) => i + 1).join(' or ')})`
  throw new Stop(
    'UNKNOWN_FIELD',
    reason(''),
    start,
    [remedy('headerRow', 'N', 'with it')],
    reason(` among ${list(cells)}`),
  )
}
