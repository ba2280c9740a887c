// https://www.rfc-editor.org/rfc/rfc4180, and the liberties that real files take with it.
import { CR, LF, SPACE, TAB } from '../../../engine/ascii.ts'
import { DataError } from '../../errors.ts'
import { find, wordsOf } from '../../words.ts'
import { UNFINISHED } from '../editor.ts'

export const QUOTE = 0x22
/** Stands for the separator of a table that has one column: no byte equals it. */
export const NO_SEPARATOR = -1

/** Reads a table's cells, one at a time. */
export class CellReader {
  /** The span of the last cell read, without its quotes. */
  start = 0
  end = 0
  quoted = false
  /** Whether that span holds doubled quotes. */
  escaped = false
  private readonly stops = new Uint8Array(256)
  private bytes: Buffer = Buffer.alloc(0)
  private words = wordsOf(this.bytes)

  /** With `lenient`, a quote that is never closed is text. So it is in TSV, which often has no quoting. */
  constructor(
    readonly separator: number,
    private readonly lenient: boolean,
  ) {
    this.stops[CR] = this.stops[LF] = 1
    if (separator !== NO_SEPARATOR) this.stops[separator] = 1
  }

  /** Reads the cell at `start`. Returns the place of the separator or line end after it, or UNFINISHED. */
  read(bytes: Buffer, start: number, last: boolean): number {
    if (bytes !== this.bytes) {
      this.bytes = bytes
      this.words = wordsOf(bytes)
    }
    const first = this.separator === TAB ? start : this.skipSpaces(bytes, start)
    if (first < bytes.length && bytes[first] === QUOTE) return this.readQuoted(bytes, start, first, last)
    return this.readPlain(bytes, start, first, last)
  }

  private readPlain(bytes: Buffer, start: number, at: number, last: boolean): number {
    const { stops } = this
    const { length } = bytes
    const separator = Math.max(this.separator, 0)
    for (; ; at++) {
      at = find(this.words, at, length, separator, separator, CR + 1)
      if (at === length || stops[bytes[at]] === 1) break
    }
    this.start = start
    this.end = at
    this.quoted = this.escaped = false
    return at < length || last ? at : UNFINISHED
  }

  private readQuoted(bytes: Buffer, start: number, open: number, last: boolean): number {
    const { length } = bytes
    let close = open + 1
    let escaped = false
    for (; ; close += 2) {
      close = find(this.words, close, length, QUOTE, QUOTE, 0)
      if (close + 1 >= length || bytes[close + 1] !== QUOTE) break
      escaped = true
    }
    const next = this.separator === TAB ? close + 1 : this.skipSpaces(bytes, close + 1)
    if (next >= length && !last) return UNFINISHED
    if (close < length && (next === length || this.stops[bytes[next]] === 1)) {
      this.start = open + 1
      this.end = close
      this.quoted = true
      this.escaped = escaped
      return next
    }

    // The quotes are part of the text, as in: "Weird Al" Yankovic
    if (this.separator === TAB) return this.readPlain(bytes, start, open, last)
    const inside = bytes.subarray(open, close)
    if (close < length && !inside.includes(LF) && !inside.includes(CR))
      return this.readPlain(bytes, start, close, last)
    if (this.lenient) return this.readPlain(bytes, start, open, last)
    throw new DataError(
      'The quote that opens this cell is not closed; use --invalid keep to take it as text',
      open,
    )
  }

  skipSpaces(bytes: Buffer, at: number): number {
    if (this.separator !== SPACE) while (at < bytes.length && bytes[at] === SPACE) at++
    return at
  }
}
