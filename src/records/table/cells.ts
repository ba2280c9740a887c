// https://www.rfc-editor.org/rfc/rfc4180, and the liberties that real files take with it.
import { CR, LF, QUOTE, SPACE, TAB } from '../../engine/ascii.ts'
import { remedy, Stop } from '../errors.ts'
import { UNFINISHED } from '../format.ts'

/** Stands for the separator of a table that has one column: no byte equals it. */
export const NO_SEPARATOR = -1

export const USE_TSV = remedy('tsv', 'COLUMN', 'if quotes are text in this table', 'csv')

/** What a quote at the start of a cell is: text, a quote unless it is never closed, or always a quote. */
export type Quoting = 'none' | 'lenient' | 'strict'

/** Reads a table's cells, one at a time. */
export class CellReader {
  /** The span of the last cell read, without its quotes. */
  start = 0
  end = 0
  quoted = false

  constructor(
    readonly separator: number,
    private readonly quoting: Quoting,
  ) {}

  /** Reads the cell at `start`. Returns the place of the separator or line end after it, or UNFINISHED. */
  read(bytes: Buffer, start: number, ended: boolean): number {
    const first = this.separator === TAB ? start : this.skipSpaces(bytes, start)
    if (bytes[first] === QUOTE && this.quoting !== 'none') return this.readQuoted(bytes, start, first, ended)
    return this.readPlain(bytes, start, first, ended)
  }

  skipSpaces(bytes: Buffer, at: number): number {
    if (this.separator !== SPACE) while (bytes[at] === SPACE) at++
    return at
  }

  private endsCell(byte: number): boolean {
    return byte === this.separator || byte === LF || byte === CR
  }

  private readPlain(bytes: Buffer, start: number, at: number, ended: boolean): number {
    while (at < bytes.length && !this.endsCell(bytes[at])) at++
    this.start = start
    this.end = at
    this.quoted = false
    return at < bytes.length || ended ? at : UNFINISHED
  }

  private readQuoted(bytes: Buffer, start: number, open: number, ended: boolean): number {
    const { length } = bytes
    let close = bytes.indexOf(QUOTE, open + 1)
    while (close >= 0 && bytes[close + 1] === QUOTE) close = bytes.indexOf(QUOTE, close + 2)
    if (close < 0) close = length
    const next = this.separator === TAB ? close + 1 : this.skipSpaces(bytes, close + 1)
    if (next >= length && !ended) return UNFINISHED
    if (close < length && (next === length || this.endsCell(bytes[next]))) {
      this.start = open + 1
      this.end = close
      this.quoted = true
      return next
    }

    // The quotes are part of the text, as in: "Weird Al" Yankovic
    if (this.separator === TAB) return this.readPlain(bytes, start, open, ended)
    const inside = bytes.subarray(open, close)
    if (close < length && !inside.includes(LF) && !inside.includes(CR))
      return this.readPlain(bytes, start, close, ended)
    if (this.quoting === 'lenient') return this.readPlain(bytes, start, open, ended)
    throw new Stop('BAD_RECORD', 'The quote that opens this cell is not closed', open, [
      remedy('invalid', 'keep', 'to take it as text'),
    ])
  }
}
