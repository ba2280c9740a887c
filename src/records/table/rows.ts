// A table's first rows as text, under each separator that it could have.
import { CR, LF } from '../../engine/ascii.ts'
import { UNFINISHED } from '../format.ts'
import type { CellReader } from './cells.ts'

/** One way to read a line. A quoted cell may take it past the line's end. */
export interface Row {
  separator: number
  cells: string[]
  start: number
  end: number
}

/** A line that is not empty, with a row for each reader. */
export interface Line {
  /** Lines that adjoin differ in it by one. */
  number: number
  rows: Row[]
}

/** How far down the header may be, and how many rows it is compared with. */
export const MAX_LINES = 100
const MAX_LISTED = 40

/** Thrown where the answer depends on input that has yet to come. */
export const TOO_SOON = Symbol()

export const filled = (row: Row) => row.cells.filter((cell) => cell.trim()).length

/** Starts at the line `first`, which is given even if its cells are blank. */
export function* readLines(
  bytes: Buffer,
  ended: boolean,
  readers: CellReader[],
  first?: number,
): Generator<Line> {
  for (let start = 0, number = 1, given = 0; given < MAX_LINES; number++) {
    if (start >= bytes.length && ended) return
    let end = start
    while (end < bytes.length && bytes[end] !== LF && bytes[end] !== CR) end++
    if (end === bytes.length && !ended) throw TOO_SOON
    if (end > start && number >= (first ?? 1)) {
      const rows = readers.map((reader) => readRow(bytes, start, ended, reader))
      end = Math.max(...rows.map((row) => row.end))
      if (number === first || rows.every((row) => filled(row) > 0)) {
        given++
        yield { number, rows }
      }
    }
    start = end + (bytes[end] === CR && bytes[end + 1] === LF ? 2 : 1)
  }
}

export function readRow(bytes: Buffer, start: number, ended: boolean, reader: CellReader): Row {
  const cells: string[] = []
  for (let end = start; ; end++) {
    end = reader.read(bytes, end, ended)
    if (end === UNFINISHED) throw TOO_SOON
    const text = bytes.toString('utf8', reader.start, reader.end)
    cells.push(reader.quoted ? text.replaceAll('""', '"') : text)
    if (bytes[end] !== reader.separator) return { separator: reader.separator, cells, start, end }
  }
}

/** Cells or names, for a message. */
export function list(cells: readonly string[]): string {
  const names = cells
    .slice(0, MAX_LISTED)
    .map((cell) => JSON.stringify(cell.length > 80 ? `${cell.slice(0, 80)}…` : cell))
  return names.join(', ') + (cells.length > MAX_LISTED ? ` and ${cells.length - MAX_LISTED} more` : '')
}
