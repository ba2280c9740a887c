import { Buffer } from 'node:buffer'
import { CR, LF, QUOTE, TAB } from '../../engine/ascii.ts'
import { type Finding, FORMAT_TABLE, NO_FORMULAS, PADDED, QUOTING } from '../../engine/records.ts'
import { moved, remedy, Stop } from '../errors.ts'
import type { Supply } from '../filter.ts'
import {
  type Convert,
  choiceOf,
  edited,
  type Format,
  holdsAny,
  type Scan,
  type Span,
  UNFINISHED,
} from '../format.ts'
import type { Job } from '../job.ts'
import { CellReader, NO_SEPARATOR, USE_TSV } from './cells.ts'
import { becomesFormula } from './formulas.ts'
import { doubtfulHeader, holdsNames } from './header.ts'
import { findLayout, type Layout, SEPARATORS } from './layout.ts'
import { MAX_LINES, readRow, TOO_SOON } from './rows.ts'

/** CSV, and TSV with no quoting. */
export class TableFormat implements Format {
  /** A missing column stops the run, so none needs a warning. */
  found = -1
  readonly separators: string
  special = ''
  private readonly hasQuoting: boolean
  private readonly checksFormulas: boolean
  private layout!: Layout
  private reader!: CellReader
  private kernelFinding: Finding | undefined
  /** After a header that was chosen in a pause, this many rows could still cast doubt on it. */
  private rowsToWatch = 0

  constructor(private readonly job: Job) {
    this.hasQuoting = job.format === 'csv'
    this.separators = this.hasQuoting ? '' : '\t\r\n'
    this.checksFormulas = job.command !== 'encode' && !job.options.allowFormulas
  }

  get finding(): Finding | undefined {
    return this.rowsToWatch > 0 ? undefined : this.kernelFinding
  }

  readHead(bytes: Buffer, supply: Supply): number {
    const layout =
      this.tryLayout(bytes, supply === 'ended') ?? (supply === 'paused' ? this.layoutSoFar(bytes) : undefined)
    if (!layout) return UNFINISHED
    const { separator, columns, padded } = layout
    this.layout = layout
    this.reader = new CellReader(
      separator,
      !this.hasQuoting ? 'none' : this.job.lenient ? 'lenient' : 'strict',
    )
    // Whoever reads a table of one column may take it to have any separator.
    if (this.hasQuoting)
      this.special = `"\r\n${separator === NO_SEPARATOR ? SEPARATORS : String.fromCharCode(separator)}`
    const traits =
      (this.hasQuoting ? QUOTING : 0) | (padded ? PADDED : 0) | (this.checksFormulas ? NO_FORMULAS : 0)
    const choice = choiceOf(new Map(columns.map((column) => [column, 1])))
    const marks = `\r\n${this.hasQuoting ? '"' : ''}${separator === NO_SEPARATOR ? '' : String.fromCharCode(separator)}`
    this.kernelFinding = choice && { format: FORMAT_TABLE, traits, separator, marks, choice }
    return layout.start
  }

  private tryLayout(bytes: Buffer, ended: boolean): Layout | undefined {
    try {
      return findLayout(bytes, ended, this.job)
    } catch (error) {
      if (error !== TOO_SOON) throw error
    }
  }

  /** A live input must not wait for a hundred rows, so a header that has one below it will do. */
  private layoutSoFar(bytes: Buffer): Layout | undefined {
    const whole = bytes.subarray(0, bytes.lastIndexOf(LF) + 1)
    try {
      const layout = findLayout(whole, true, this.job)
      if (!layout.header || whole.toString('latin1', layout.start).trim() === '') return undefined
      this.rowsToWatch = MAX_LINES
      return layout
    } catch (error) {
      if (!(error instanceof Stop)) throw error
    }
  }

  /** A row ends at CR or LF, so the LF of a CRLF is an empty row. */
  scan(bytes: Buffer, start: number, ended: boolean, scan: Scan): number {
    scan.isBlank = bytes[start] === LF || bytes[start] === CR
    if (scan.isBlank) return start + 1
    const { reader } = this
    const { columns, padded } = this.layout
    for (let at = start, column = 0; ; at++, column++) {
      at = reader.read(bytes, at, ended)
      if (at === UNFINISHED) return at
      const { end, quoted } = reader
      if (quoted && reader.separator === TAB) checkOneRow(bytes, reader.start, end)
      if (columns.includes(column)) {
        scan.spans.push({
          start: padded && !quoted ? reader.skipSpaces(bytes, reader.start) : reader.start,
          end,
          quoted,
        })
      }
      if (bytes[at] === reader.separator) continue
      if (this.rowsToWatch > 0) this.watch(bytes, start)
      return Math.min(at + 1, bytes.length)
    }
  }

  private watch(bytes: Buffer, start: number): void {
    const { header, names = [] } = this.layout
    const row = readRow(bytes, start, true, this.reader)
    this.rowsToWatch--
    if (header && row.cells.length > header.cells.length && holdsNames(row, names))
      throw doubtfulHeader(header, row, names)
  }

  valueIn(bytes: Buffer, { start, end, quoted }: Span): Buffer {
    const value = bytes.subarray(start, end)
    return quoted && value.includes(QUOTE) ? edited(value, (text) => text.replaceAll('""', '"')) : value
  }

  locate(bytes: Buffer, { start, quoted }: Span, offset: number): number {
    for (; offset > 0; offset--) start += quoted && bytes[start] === QUOTE ? 2 : 1
    return start
  }

  rewrite(bytes: Buffer, span: Span, convert: Convert): Buffer | undefined {
    const value = this.valueIn(bytes, span)
    let result: Buffer
    try {
      result = convert(value)
    } catch (error) {
      throw moved(error, (offset) => this.locate(bytes, span, offset))
    }
    if (result.equals(value)) return undefined
    if (this.checksFormulas && becomesFormula(value, result)) {
      const { quoteFormulas, display } = this.job.options
      if (!quoteFormulas && display) return undefined
      if (!quoteFormulas) throw wouldBeFormula(span.start)
      result = Buffer.concat([Buffer.from("'"), result])
    }
    if (!holdsAny(result, this.special)) return result
    const quote = span.quoted ? '' : '"'
    return edited(result, (text) => quote + text.replaceAll('"', '""') + quote)
  }
}

/** In a table without quoting, two stray quotes would make one cell of all the rows between them. */
function checkOneRow(bytes: Buffer, start: number, end: number): void {
  const cell = bytes.subarray(start, end)
  if (!cell.includes(TAB) || !holdsAny(cell, '\r\n')) return
  throw new Stop(
    'BAD_RECORD',
    'This quoted cell holds a line break and a tab, so it may be several rows',
    start - 1,
    [USE_TSV],
  )
}

function wouldBeFormula(offset: number): Stop {
  return new Stop('UNSAFE_VALUE', 'Decoded, this cell would be a spreadsheet formula', offset, [
    remedy('quoteFormulas', undefined, 'to make it text'),
    remedy('allowFormulas', undefined, 'to write it as it is'),
  ])
}
