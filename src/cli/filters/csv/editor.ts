import { CR, LF } from '../../../engine/ascii.ts'
import { DataError } from '../../errors.ts'
import { find } from '../../words.ts'
import { type EditorSettings, FieldEditor, UNFINISHED } from '../editor.ts'
import type { Emit } from '../filter.ts'
import { CellReader, NO_SEPARATOR, QUOTE } from './cells.ts'
import { type FormulaPolicy, isFormula } from './formulas.ts'
import {
  type ColumnChoice,
  checkNotHeader,
  findLayout,
  type Layout,
  MAX_LINES,
  readRow,
  SEPARATORS,
} from './layout.ts'

export interface CsvSettings extends EditorSettings, ColumnChoice {
  /** Default `refuse`, or `quote` with `display`, which never refuses a value. */
  formulas?: FormulaPolicy
}

const APOSTROPHE = 0x27
/** A longer row is data, and not worth searching for the column's name. */
const LONGEST_DOUBTED = 16 * 1024

/** Converts one column of CSV or TSV. */
export class CsvEditor extends FieldEditor {
  private readonly formulas: FormulaPolicy
  /** 1 for each byte that only a quoted cell can hold. */
  private readonly special = new Uint8Array(256)
  private layout: Layout | undefined
  private reader = new CellReader(NO_SEPARATOR, false)
  private rowsRead = 0

  constructor(
    private readonly settings: CsvSettings,
    emit: Emit,
  ) {
    super(settings, emit)
    const { decodes, options } = settings.conversion
    this.formulas = !decodes ? 'allow' : (settings.formulas ?? (options.display ? 'quote' : 'refuse'))
  }

  protected override convert(bytes: Buffer, last: boolean): number {
    const layout = this.layout ?? this.start(bytes, last)
    if (!layout) return 0
    const end = this.edit(bytes, layout.start, last)
    layout.start = 0
    return end
  }

  private start(bytes: Buffer, last: boolean): Layout | undefined {
    this.layout = findLayout(bytes, last, this.settings)
    if (!this.layout) return undefined
    const { separator } = this.layout
    this.reader = new CellReader(separator, this.lenient)
    // Whoever reads a table of one column may take it to have any separator.
    const separators = separator === NO_SEPARATOR ? Buffer.from(SEPARATORS) : [separator]
    for (const byte of [QUOTE, CR, LF, ...separators]) this.special[byte] = 1
    return this.layout
  }

  /** A row ends at CR or LF, so the LF of a CRLF is an empty row. */
  protected scanRecord(bytes: Buffer, start: number, last: boolean): number {
    if (bytes[start] === LF || bytes[start] === CR) return start + 1
    const { reader } = this
    const layout = this.layout as Layout
    const { index } = layout
    for (let at = start, cell = 0; ; at++, cell++) {
      at = reader.read(bytes, at, last)
      if (at === UNFINISHED) return at
      if (cell === index) this.addCell(bytes)
      if (at < bytes.length && bytes[at] === reader.separator) continue
      if (this.rowsRead < MAX_LINES) {
        if (layout.header && at - start < LONGEST_DOUBTED)
          checkNotHeader(this.settings, layout, readRow(bytes, start, true, reader))
        this.rowsRead++
      }
      return Math.min(at + 1, bytes.length)
    }
  }

  private addCell(bytes: Buffer): void {
    const { fields, input, reader } = this
    const { end, quoted, escaped } = reader
    const start = !quoted && this.layout?.padded ? reader.skipSpaces(bytes, reader.start) : reader.start
    if (start === end) return
    let at = start
    while (escaped && at < end) {
      const quote = find(input, at, end, QUOTE, QUOTE, 0)
      if (quote === end) break
      fields.values.appendSpan(input, at, quote + 1)
      at = quote + 2
    }
    fields.values.appendSpan(input, at, end)
    fields.add(start, end)
  }

  protected writeField(results: DataView, from: number, to: number, start: number): void {
    const { output } = this
    const formula = this.formulas !== 'allow' && isFormula(results, from, to)
    if (formula && this.formulas === 'refuse') {
      throw new DataError(
        'Decoded, this cell would be a spreadsheet formula; ' +
          'use --quote-formulas to make it text, or --allow-formulas to write it as it is',
        start,
      )
    }

    const wasQuoted = this.isQuoted(start)
    const addQuotes = !wasQuoted && this.needsQuotes(results, from, to)
    if (addQuotes) output.push(QUOTE)
    if (formula) output.push(APOSTROPHE)
    // Each span after the first starts at the quote that ended the one before, which doubles it.
    for (let at = from; wasQuoted || addQuotes; from = at++) {
      at = find(results, at, to, QUOTE, QUOTE, 0)
      if (at === to) break
      output.appendSpan(results, from, at + 1)
    }
    output.appendSpan(results, from, to)
    if (addQuotes) output.push(QUOTE)
  }

  private needsQuotes(results: DataView, at: number, to: number): boolean {
    const { separator } = this.reader
    // With no one separator to look for, every ASCII byte is looked up.
    const below = separator === NO_SEPARATOR ? 0x80 : CR + 1
    for (; ; at++) {
      at = find(results, at, to, QUOTE, Math.max(separator, 0), below)
      if (at === to) return false
      if (this.isSpecial(results.getUint8(at))) return true
    }
  }

  protected isSpecial(byte: number): boolean {
    return this.special[byte] === 1
  }

  private isQuoted(valueStart: number): boolean {
    return valueStart > 0 && this.input.getUint8(valueStart - 1) === QUOTE
  }

  protected locateInField(bytes: Buffer, start: number, offset: number): number {
    if (!this.isQuoted(start)) return start + offset
    for (; offset > 0; offset--) start += bytes[start] === QUOTE ? 2 : 1
    return start
  }
}
