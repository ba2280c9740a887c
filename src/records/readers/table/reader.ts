// From the first rows of a table, and the names or numbers of columns, to where those columns are.
import { CR, LF, TAB } from '../../../engine/ascii.ts'
import { Format, NO_LIMIT, Trait } from '../../../engine/records/codes.ts'
import type { RecordKernel } from '../../../engine/records/kernel.ts'
import type { Chosen } from '../../../engine/records/program.ts'
import { remedy, Stop } from '../../errors.ts'
import type { Job } from '../../job.ts'
import { spell } from '../../options.ts'
import { columnOf, list, placesOf } from '../names.ts'
import { type Head, type HeadReader, NO_SEPARATOR, type Reader } from '../reader.ts'
import { findHeader, likeliestHeader } from './header.ts'
import { isPadded, type Reading, type Row, SAMPLE_BYTES, SAMPLE_ROWS, Sample } from './sample.ts'
import { findSeparator } from './separator.ts'

const EVERY_CELL = '*'
const SEPARATORS = ',;\t|'
/** Excel's way to name the separator, on a first line of its own. */
const SEPARATOR_LINE = /^"?sep=([\t !#-~])"?\1*(?:[\r\n]|$)/i
const LONGEST_SEPARATOR_LINE = 256

export function tableReader(job: Job): Reader {
  const { maxRecord, format, options } = job
  return {
    format: Format.Table,
    limits: { maxRecord, maxValue: maxRecord, partSize: NO_LIMIT },
    choice: { traits: 0, separator: NO_SEPARATOR, specials: '' },
    separators: format === 'csv' ? '' : `${options.separator ?? '\t'}\r\n`,
    ends: [LF, CR],
    opening: { isRaw: false, isText: true, needsLf: false },
    startHead: () => new TableHead(job),
  }
}

/** What it finds depends only on the bytes: it answers once no further row could change the answer. */
class TableHead implements HeadReader {
  private readonly traits: number
  /** The fields that are digits, as columns. */
  private readonly numbers: number[]
  private sample: Sample | undefined
  /** Where the rows start, after any `sep=` line. */
  private start = 0

  constructor(private readonly job: Job) {
    this.traits = job.format === 'csv' ? Trait.Quoting : 0
    this.numbers = job.fields.flatMap((field) => (field === EVERY_CELL ? 0 : (columnOf(field) ?? [])))
  }

  private get hasNames(): boolean {
    return this.numbers.length < this.job.fields.length
  }

  get wait(): string {
    const { dialect } = this.job
    const flag = this.hasNames ? spell(dialect, 'headerRow', 'N') : spell(dialect, 'separator', 'CHAR')
    return `Waiting for ${SAMPLE_ROWS} rows or the end of the input, to be sure of the columns; ${flag} ends the wait`
  }

  read(kernel: RecordKernel, ended: boolean, isBroken: boolean): Head | undefined {
    this.sample ??= this.begin(kernel, ended)
    const { sample, numbers } = this
    if (!sample) return undefined
    const { readings } = sample
    const isHeaderEnough = this.hasNames && this.job.options.headerRow !== undefined
    const isComplete = sample.extend(isHeaderEnough ? 1 : SAMPLE_ROWS, ended, isBroken)

    const hasColumn = (column: number) =>
      readings.some(({ rows }) => rows.some(({ width }) => width > column))
    const areNumbersKnown = !this.hasNames && hasColumn(Math.max(...numbers))
    if (!isComplete && !(areNumbersKnown && readings.length === 1)) return undefined
    if (hasColumn(0) && this.job.lacksColumn) throw noColumn(readings, this.job)
    if (hasColumn(0)) return areNumbersKnown ? this.byNumber(readings) : this.byName(sample, hasColumn)

    if (isBroken) return undefined
    if (kernel.length > SAMPLE_BYTES)
      throw new Stop('TOO_LARGE', `The header does not end within the first ${SAMPLE_BYTES} bytes`, 0)
    if (this.job.options.headerRow) return this.byName(sample, hasColumn)
    // Every sampled row looks empty. Its cells may hold spaces, which count as values if the options identify the
    // columns.
    if (!this.hasNames && readings.length === 1) return this.head(readings[0].separator, this.start, columnOf)
    return this.head(NO_SEPARATOR, kernel.length, () => undefined)
  }

  /** Gives nothing while the first line may yet turn out to name the separator. */
  private begin(kernel: RecordKernel, ended: boolean): Sample | undefined {
    const { format, options } = this.job
    const text = kernel.input(0, LONGEST_SEPARATOR_LINE).toString('latin1')
    const hasFirstLine = /[\r\n]/.test(text) || text.length === LONGEST_SEPARATOR_LINE
    if (!hasFirstLine && !ended) return undefined
    const [line = '', named] = (format === 'csv' && SEPARATOR_LINE.exec(text)) || []
    const separators = options.separator ?? named ?? (format === 'csv' ? SEPARATORS : '\t')
    this.start = line.length
    return new Sample(kernel, separators, this.traits, this.start, line ? 2 : 1, options.headerRow)
  }

  private byNumber(readings: Reading[]): Head {
    const { numbers, job } = this
    const separator =
      readings.length === 1
        ? readings[0].separator
        : findSeparator(
            readings.map(({ rows }) => rows),
            Math.max(...numbers),
          )
    const first = (readings.find((reading) => reading.separator === separator) ?? readings[0]).rows[0]
    const header = job.options.headerRow ? first?.kept() : undefined
    return { ...this.head(separator, header?.end ?? this.start, columnOf), header }
  }

  /** Digits are a name only if no row has that many cells. */
  private byName(sample: Sample, hasColumn: (column: number) => boolean): Head {
    const { fields, options } = this.job
    const isGiven = options.headerRow !== undefined
    const isName = (field: string) => {
      const column = columnOf(field)
      return column === undefined ? field !== EVERY_CELL : !hasColumn(column)
    }
    const wanted = fields.filter(isName)
    if (isGiven) sample.keepFirst()
    const names = wanted.filter((name) => !options.allowMissing || sample.rowsHolding([name]).length > 0)
    const header =
      (names.length === 0 && likeliestHeader(sample.readings)) || findHeader(sample, names, isGiven)
    const isSingle = header.width === 1 && sample.readings.length > 1
    const place = (field: string) => (names.includes(field) ? placeOf(field, header) : columnOf(field))
    const separator = isSingle ? NO_SEPARATOR : header.separator
    return { ...this.head(separator, header.end, place, isPadded(header)), header: header.kept() }
  }

  private head(
    separator: number,
    end: number,
    place: (field: string) => number | undefined,
    isPadded = false,
  ): Head {
    const columns = this.job.fields.flatMap((field, which): Chosen[] => {
      const column = place(field)
      return column === undefined ? [] : [[column, which]]
    })
    // A later reader of a one-column table may assume any separator, so all of them need quotes.
    const separators = separator === NO_SEPARATOR ? SEPARATORS : String.fromCharCode(separator)
    // Without quoting, the codec refuses an escaped separator. But a space can also come from a `+`, so it is listed
    // here.
    const specials = this.traits ? `"\r\n${separators}` : separator === TAB ? '' : separators
    const takesAll = this.job.fields[0] === EVERY_CELL
    const traits = this.traits | (isPadded ? Trait.Padded : 0) | (takesAll ? Trait.AllCells : 0)
    return { end, choice: { traits, separator, specials, columns } }
  }
}

function placeOf(name: string, { cells, start }: Row): number {
  const places = placesOf(name, cells)
  if (places.length === 1) return places[0]
  const reason = (among: string) =>
    `The column ${list([name])} is ambiguous${among}; give its number (${places
      .slice(0, 10)
      .map((i) => i + 1)
      .join(' or ')})`
  throw new Stop(
    'UNKNOWN_FIELD',
    reason(''),
    start,
    [remedy('headerRow', 'N', 'with it')],
    reason(` among ${list(cells)}`),
  )
}

function noColumn(readings: Reading[], { format, dialect }: Job): Stop {
  const header = likeliestHeader(readings)
  const advice = `use ${spell(dialect, format as 'csv', 'COLUMN')} to choose one, or ${spell(dialect, 'lines')} to read it as lines`
  return new Stop(
    'UNKNOWN_FIELD',
    `By its name this is a table, with the columns ${list(header?.cells ?? [])}; ${advice}`,
    header?.start ?? 0,
  )
}
