// A table's first rows, under each separator that it could have. A row's cells become text only when they are needed.
import { CR, LF, QUOTE, SPACE } from '../../../engine/ascii.ts'
import type { RecordKernel, RowReader } from '../../../engine/records/kernel.ts'
import { fold } from '../names.ts'
import { mentionsOf } from './mentions.ts'

/** How many rows settle the separator and the header. */
export const SAMPLE_ROWS = 100
/** The sample ends early if it reaches this size. */
export const SAMPLE_BYTES = 1024 * 1024

/** A quoted cell may take a row past its line's end. */
export interface Row {
  separator: number
  cells: string[]
  start: number
  end: number
}

export const isFilled = (cell: string) => cell.trim() !== ''

/** A space follows each separator, as in prose. */
export const isPadded = ({ cells }: Row) =>
  cells.length > 1 && cells.every((cell, i) => i === 0 || cell[0] === ' ')

export function holdsNames({ cells }: Row, names: readonly string[]): boolean {
  const folded = cells.map(fold)
  return names.every((name) => folded.includes(fold(name)))
}

/** A spreadsheet writes an empty row as its separators. */
const EMPTY_CELL = /^[\s,;|"]*$/
/** The bytes that surely make a cell count. */
const IS_SOLID = /* @__PURE__ */ Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte > SPACE && byte < 0x80 && !EMPTY_CELL.test(String.fromCharCode(byte))),
)

/** A row of the sample. It is of use only while the sample is in the kernel's buffer. */
export class SampleRow implements Row {
  private texts: string[] | undefined

  constructor(
    readonly reading: Reading,
    readonly start: number,
    readonly end: number,
    /** The number of its cells. */
    readonly width: number,
    /** An empty row precedes it. */
    readonly followsGap: boolean,
  ) {}

  get separator(): number {
    return this.reading.separator
  }

  get cells(): string[] {
    this.texts ??= this.reading.cellsOf(this)
    return this.texts
  }

  /** A copy that outlasts the sample. */
  kept(): Row {
    const { separator, cells, start, end } = this
    return { separator, cells, start, end }
  }
}

/** The first rows of a table, split once for each possible separator. */
export class Sample {
  readonly readings: Reading[]
  /** The input that it may take, and whether that is all that it will get. */
  bytes!: Buffer
  isCut = false
  isLast = false
  /** Where its last row ends. */
  private end = 0

  /** It reads from the offset `at`, which is on line `line`. With `headerRow`, that line is its first row. */
  constructor(
    readonly kernel: RecordKernel,
    private readonly separators: string,
    readonly traits: number,
    at: number,
    line: number,
    readonly headerRow = 0,
  ) {
    this.readings = Array.from(separators, (one) => new Reading(this, one.charCodeAt(0), at, line))
  }

  /** Adds the rows that have come since the last call, until each reading has `count`. Returns false if more may come. */
  extend(count: number, ended: boolean, isBroken: boolean): boolean {
    const { kernel, readings } = this
    this.bytes = kernel.input(0, SAMPLE_BYTES)
    this.isCut = isBroken || kernel.length > SAMPLE_BYTES
    this.isLast = ended || this.isCut
    for (const reading of readings) reading.expect(count)
    const [{ rows, at }] = readings
    // Without quotes the rows are the lines, under any separator. So the other readings can wait until they are needed.
    const isPlain = !this.bytes.subarray(0, rows.length === count ? at : undefined).includes(QUOTE)
    const read = isPlain ? [rows] : readings.map((reading) => reading.rows)
    this.end = Math.max(...read.map((all) => all.at(-1)?.end ?? 0))
    return this.isLast || read.every((all) => all.length === count)
  }

  /** Forgets all rows but the first of each reading. */
  keepFirst(): void {
    for (const reading of this.readings) reading.expect(1)
  }

  /** The rows of all readings that have a cell for each name. */
  rowsHolding(names: readonly string[]): SampleRow[] {
    const mentions = mentionsOf(names, this.bytes.subarray(0, this.end), this.separators)
    const rows: SampleRow[] = []
    for (const reading of this.readings) {
      let next = 0
      for (const row of reading.rowsUpTo(mentions.at(-1)?.to ?? -1)) {
        while (next < mentions.length && mentions[next].to < row.start) next++
        if (mentions[next]?.from <= row.end && holdsNames(row, names)) rows.push(row)
      }
    }
    return rows
  }
}

/** The first rows of a table, split at one possible separator. They are read when they are asked for. */
export class Reading {
  private readonly read: SampleRow[] = []
  private count = 0
  private followsGap = false
  private reader!: RowReader

  constructor(
    private readonly sample: Sample,
    readonly separator: number,
    /** Where the next row starts. */
    public at: number,
    /** It is counted only as far as `headerRow`. */
    private line: number,
  ) {}

  /** Says that the sample's input has changed, and how many rows are wanted. */
  expect(count: number): void {
    const { kernel, traits, bytes, isLast } = this.sample
    this.count = count
    this.read.splice(count)
    this.reader = kernel.rowReader({ traits, separator: this.separator, specials: '' }, bytes.length, isLast)
  }

  get rows(): SampleRow[] {
    return this.rowsUpTo(SAMPLE_BYTES)
  }

  /** At least those rows that start no later than an offset. */
  rowsUpTo(offset: number): SampleRow[] {
    const { read, reader } = this
    const { bytes, isCut, headerRow } = this.sample
    while (read.length < this.count && this.at < bytes.length && this.at <= offset) {
      const start = this.at
      if (bytes[start] === LF && bytes[start - 1] === CR) {
        this.at++
        continue
      }
      const end = reader.endOf(start)
      if (end === undefined || (isCut && end >= bytes.length)) break
      const row = new SampleRow(this, start, end, reader.width(), this.followsGap)
      const isEmpty = !hasSolidByte(bytes, row) && row.cells.every((cell) => EMPTY_CELL.test(cell))
      if (this.line === headerRow || (this.line > headerRow && !isEmpty)) read.push(row)
      this.followsGap = isEmpty
      this.at = end + 1
      if (this.line <= headerRow) this.line += row.cells.join().split(/\r\n|[\r\n]/).length
    }
    return read
  }

  cellsOf({ start, end }: Row): string[] {
    const text = this.sample.bytes.toString('utf8', start, end)
    return text.includes('"') ? this.reader.cellsOf(start) : text.split(String.fromCharCode(this.separator))
  }
}

function hasSolidByte(bytes: Uint8Array, { start, end, separator }: Row): boolean {
  for (let at = start; at < end; at++) if (IS_SOLID[bytes[at]] && bytes[at] !== separator) return true
  return false
}
