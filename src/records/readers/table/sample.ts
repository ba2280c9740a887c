// A table's first rows as text, under each separator that it could have.
import { CR, LF } from '../../../engine/ascii.ts'
import type { RecordKernel } from '../../../engine/records/kernel.ts'

/** How many rows settle the separator and the header. */
export const SAMPLE_ROWS = 100
/** The sample ends early if it reaches this size. */
export const SAMPLE_BYTES = 1024 * 1024

/** A row that is not empty. A quoted cell may take it past its line's end. */
export interface Row {
  separator: number
  cells: string[]
  start: number
  end: number
  /** An empty row precedes it. */
  followsGap: boolean
}

export const isFilled = (cell: string) => cell.trim() !== ''

/** A space follows each separator, as in prose. */
export const isPadded = ({ cells }: Row) =>
  cells.length > 1 && cells.every((cell, i) => i === 0 || cell[0] === ' ')

/** The first rows of a table, split at one possible separator. */
export class Reading {
  readonly rows: Row[] = []
  /** More input would add no row. */
  isComplete = false
  private followsGap = false

  /** It reads from the offset `at`, which is on line `line`. With `headerRow`, that line is its first row. */
  constructor(
    readonly separator: number,
    private readonly traits: number,
    private at: number,
    private line: number,
    private readonly headerRow = 0,
  ) {}

  /** Adds the rows that have come since the last call. */
  extend(kernel: RecordKernel, ended: boolean, isBroken: boolean): void {
    if (this.isComplete) return
    const { separator, traits, rows, headerRow } = this
    const bytes = kernel.input(0, SAMPLE_BYTES)
    const isCut = isBroken || kernel.length > SAMPLE_BYTES
    kernel.choose({ traits, separator, specials: '' })
    const readRow = kernel.rowReader(bytes.length, ended || isCut)
    while (rows.length < SAMPLE_ROWS && this.at < bytes.length) {
      const start = this.at
      if (bytes[start] === LF && bytes[start - 1] === CR) {
        this.at++
        continue
      }
      const [cells, end] = readRow(start) ?? []
      if (!cells || end === undefined || (isCut && end >= bytes.length)) break
      // A spreadsheet writes an empty row as its separators.
      const isEmpty = cells.every((cell) => /^[\s,;|"]*$/.test(cell))
      if (this.line === headerRow || (this.line > headerRow && !isEmpty))
        rows.push({ separator, cells, start, end, followsGap: this.followsGap })
      this.followsGap = isEmpty
      this.at = end + 1
      this.line += cells.join().split(/\r\n|[\r\n]/).length
    }
    this.isComplete = rows.length === SAMPLE_ROWS || ended || isCut
  }
}
