// The header is the first row that holds every name asked for, and is not narrower than the rows below it.
// Where another row could as well be meant, the run stops.
import { ENCODING, HEADER_ROW, type Remedy, remedy, Stop } from '../errors.ts'
import { fold } from '../format.ts'
import { DIRECTIVE } from '../log.ts'
import { filled, type Line, list, type Row } from './rows.ts'

const SEPARATOR = remedy('separator', 'CHAR', 'to name the separator')
const USE_CSV = remedy('csv', 'COLUMN', 'for quotes or another separator', 'tsv')
const USE_LOG = remedy('log', 'FIELD', 'to give names', 'csv')

/** A row that holds the names, and where it is among the lines. */
interface Candidate extends Row {
  index: number
}

export function holdsNames(row: Row, names: readonly string[]): boolean {
  const cells = new Set(row.cells.map(fold))
  return names.every((name) => cells.has(fold(name)))
}

/** A space follows each separator. */
export const isPadded = (row: Row) =>
  row.cells.length > 1 && row.cells.slice(1).every((cell) => cell[0] === ' ')
const hasNumber = (row: Row) => row.cells.some((cell) => /^\s*\d/.test(cell))
/** A spreadsheet fills up a title's row with empty cells. */
const widthOf = (row: Row) => (filled(row) === 1 && row.cells[0].trim() ? 1 : row.cells.length)
const widest = <Some extends Row>(rows: Some[]) =>
  rows.reduce((best, row) => (widthOf(row) > widthOf(best) ? row : best))
const readAs = ({ separator }: Row, { rows }: Line) => rows.find((row) => row.separator === separator) as Row

export function findHeader(lines: Line[], names: readonly string[], isGiven: boolean): Row {
  const candidates = lines.flatMap(({ rows }, index) => {
    const named = rows.filter((row) => holdsNames(row, names)).sort((a, b) => b.cells.length - a.cells.length)
    return named.slice(0, 1).map((row): Candidate => ({ ...row, index }))
  })
  const header = candidates.length > 0 ? widest(candidates) : undefined
  checkNotLog(lines, header)
  if (!header) throw unknownColumn(lines, names)

  const readings = lines[header.index].rows.filter((row) => filled(row) > 1 && holdsNames(row, names))
  if (readings.length > 1) throw ambiguousSeparator(readings)
  const rival = isGiven
    ? undefined
    : (rivalAbove(header, lines, candidates[0]) ?? rivalBelow(header, lines, candidates))
  if (rival) throw doubtfulHeader(header, rival, names)
  return header
}

/** A row above that may be the header, in which case the names were found among the values. */
function rivalAbove(header: Candidate, lines: Line[], first: Candidate): Row | undefined {
  const above = lines.slice(0, header.index).map((line) => readAs(header, line))
  if (first !== header) {
    const next = lines.at(header.index + 1)
    const startsTable = next && readAs(header, next).cells.length > widthOf(first)
    // `url,,` may be a title that a spreadsheet has filled up, or a header whose other cells are empty.
    if (
      !startsTable ||
      first.cells.length >= header.cells.length ||
      above.some((row) => filled(row) >= widthOf(header)) ||
      (hasNumber(header) && widthOf(first) > 1)
    )
      return first
  }
  let rival: Row | undefined
  for (let i = header.index - 1; i >= 0 && header.cells.length > 1; i--) {
    const row = above[i]
    if (row.cells.length !== header.cells.length || lines[i].number < lines[i + 1].number - 1) break
    const isFull = row.cells.slice(1).every((cell) => cell.trim()) && isPadded(row) === isPadded(header)
    if (isFull && (!hasNumber(row) || hasNumber(header))) rival = row
  }
  return rival
}

/** A row below that may be the header, in which case this one is a title or a note such as `Title,My report`. */
function rivalBelow(header: Candidate, lines: Line[], candidates: Candidate[]): Row | undefined {
  const name = fold(header.cells[0])
  const isLikeNote = filled(header) === 2 && name !== '' && header.cells[1].trim() !== ''
  const named = candidates.find(
    (row) =>
      row.index > header.index && filled(row) > 1 && !hasNumber(row) && row.cells.map(fold).indexOf(name) > 0,
  )
  if (isLikeNote && named) return named

  // Prose is full of commas, but a space follows them and their number varies.
  const isAlone = header.cells.length === 1
  const below = lines.slice(header.index + 1)
  const wider = below
    .flatMap((line) => (isAlone ? line.rows.filter((row) => !isPadded(row)) : [readAs(header, line)]))
    .filter(
      (row) => filled(row) > widthOf(header) + Number(header.cells.length === 2 && widthOf(header) === 1),
    )
  const isUsual = (row: Row) =>
    wider.filter(({ separator, cells }) => separator === row.separator && cells.length === row.cells.length)
      .length *
      2 >
    below.length
  return wider.find(isUsual)
}

export function doubtfulHeader(header: Row, rival: Row, names: readonly string[]): Stop {
  const isWider = rival.start > header.start && rival.cells.length > header.cells.length
  if (holdsNames(rival, names)) {
    const reason = `The column ${list(names)} is named here and in a row above`
    return new Stop('UNKNOWN_FIELD', reason, Math.max(header.start, rival.start), [HEADER_ROW])
  }
  const reason = isWider
    ? `This row has more cells than the row above that names ${list(names)}, which may be a title`
    : `There is no column ${list(names)} in what looks like the header`
  return notAmong(rival, reason, [HEADER_ROW])
}

function notAmong({ start, cells }: Row, reason: string, remedies: Remedy[]): Stop {
  return new Stop('UNKNOWN_FIELD', reason, start, remedies, `${reason}; found ${list(cells)}`)
}

/** Where a directive is a cell of its own, each name stands one place to the right of its column. */
function checkNotLog(lines: Line[], header: Row | undefined): void {
  const isDirective = (cell: string) => DIRECTIVE.test(`${cell} `)
  const row = header ?? lines.find(({ rows }) => isDirective(rows[0].cells[0]))?.rows[0]
  if (!row || !isDirective(row.cells[0]) || (header && /\s\S/.test(row.cells[0]))) return
  const reason = "A #Fields line is not a table's header, so its columns go by number"
  throw new Stop('UNKNOWN_FIELD', reason, row.start, [USE_LOG, { ...USE_LOG, instead: 'tsv' }])
}

export function ambiguousSeparator(rows: Row[]): Stop {
  const readings = rows.map(
    (row) => `${JSON.stringify(String.fromCharCode(row.separator))} gives ${list(row.cells)}`,
  )
  const reason = 'The separator is ambiguous'
  return new Stop(
    'UNKNOWN_FIELD',
    reason,
    rows[0].start,
    [SEPARATOR],
    `${reason}: ${readings.join(', and ')}`,
  )
}

function unknownColumn(lines: Line[], names: readonly string[]): Stop {
  if (lines.length === 0)
    return new Stop('UNKNOWN_FIELD', `There is no column ${list(names)}: no header was found`, 0)
  // The likeliest header is the first of the fullest rows that a neighbour agrees with.
  const agreed = lines.flatMap(({ rows }, i) => {
    const neighbour = lines.at(i + 1) ?? lines.at(i - 1) ?? lines[i]
    return rows.filter((row) => readAs(row, neighbour).cells.length === row.cells.length)
  })
  const header = [...agreed, lines[0].rows[0]].reduce((best, row) =>
    filled(row) > filled(best) ? row : best,
  )
  const missing = names.filter((name) => !holdsNames(header, [name]))
  const reason = `There is no column ${list(missing)}`
  if (/[\0\ufffd]/.test(header.cells.join()))
    return notAmong(header, `${reason}, and the text is not UTF-8`, [ENCODING])
  if (missing.some((name) => name.includes(',') && holdsNames(header, name.split(','))))
    return notAmong(header, `${reason}; name each column by itself, not with commas between`, [])
  const looksLikeCsv = header.cells.some(
    (cell) => cell.startsWith('"') || (header.cells.length === 1 && /[,;|]/.test(cell)),
  )
  return notAmong(header, reason, [...(looksLikeCsv ? [USE_CSV] : []), HEADER_ROW, SEPARATOR])
}
