import { CR, LF } from '../engine/ascii.ts'
import { FORMAT_LINES } from '../engine/records.ts'
import { type Convert, type Format, type Scan, type Span, UNFINISHED } from './format.ts'

/** Records that are lines. As it is, the whole line is the one field. */
export class LineFormat implements Format {
  finding: Format['finding'] = {
    format: FORMAT_LINES,
    traits: 0,
    separator: LF,
    marks: '\n',
    choice: new Int32Array(0),
  }
  found = 0
  readonly separators: string = ''
  readonly special: string = ''

  readHead(): number {
    return 0
  }

  scan(bytes: Buffer, start: number, ended: boolean, scan: Scan): number {
    const lf = bytes.indexOf(LF, start)
    if (lf < 0 && !ended) return UNFINISHED
    this.scanLine(
      bytes,
      start,
      lf < 0 ? bytes.length : lf > start && bytes[lf - 1] === CR ? lf - 1 : lf,
      scan,
    )
    return lf < 0 ? bytes.length : lf + 1
  }

  valueIn(bytes: Buffer, { start, end }: Span): Buffer {
    return bytes.subarray(start, end)
  }

  locate(_bytes: Buffer, { start }: Span, offset: number): number {
    return start + offset
  }

  rewrite(bytes: Buffer, span: Span, convert: Convert): Buffer | undefined {
    return convert(this.valueIn(bytes, span))
  }

  /** `end` is before the line's end. */
  protected scanLine(_bytes: Buffer, start: number, end: number, scan: Scan): void {
    scan.spans.push({ start, end, quoted: false })
  }
}
