import { CR, LF, SPACE } from '../../../engine/ascii.ts'
import { DataError } from '../../errors.ts'
import { type EditorSettings, FieldEditor, UNFINISHED } from '../editor.ts'
import type { Emit } from '../filter.ts'
import { JsonScanner } from './scanner.ts'
import {
  BACKSLASH,
  escapeLength,
  escapeString,
  QUOTE,
  readEscape,
  unescapeString,
  utf8Length,
} from './strings.ts'

export interface JsonSettings extends EditorSettings {
  /** A key, or keys joined by dots. */
  field: string
}

/** Converts one string field of each line of JSON. */
export class JsonEditor extends FieldEditor {
  private readonly scanner: JsonScanner

  constructor(
    private readonly settings: JsonSettings,
    emit: Emit,
  ) {
    super(settings, emit)
    this.scanner = new JsonScanner(settings.field, this.addString.bind(this))
  }

  /** Whether any line so far had the field, as a string or null. */
  get found(): boolean {
    return this.scanner.found
  }

  protected scanRecord(bytes: Buffer, start: number, last: boolean): number {
    const lineEnd = bytes.indexOf(LF, start)
    if (lineEnd < 0 && !last) return UNFINISHED
    const end = lineEnd < 0 ? bytes.length : lineEnd
    const before = this.fields.length
    const fault = this.scanner.scan(bytes, this.input, start, end)
    if (fault >= 0) {
      if (!this.lenient) throw notJson(bytes, fault, end)
      this.fields.truncate(before)
    }
    return lineEnd < 0 ? end : end + 1
  }

  private addString(bytes: Buffer, start: number, end: number, escaped: boolean): void {
    const { fields } = this
    const { decodes, options } = this.settings.conversion
    if (!escaped) fields.values.appendSpan(this.input, start, end)
    for (let at = start; escaped && at < end; ) {
      at = unescapeString(bytes, at, end, fields.values)
      if (at === end) break
      const surrogate = readEscape(bytes, at) >= 0
      if (surrogate && !decodes) {
        if (options.invalid !== 'replace') {
          throw new DataError(
            'Half of a surrogate pair has no UTF-8 form; use --invalid replace for U+FFFD',
            at,
          )
        }
        fields.values.append(Buffer.from('\ufffd'))
        at += 6
      } else {
        if (!surrogate && !this.lenient) {
          throw new DataError('This is not an escape of JSON; use --invalid keep to leave it as written', at)
        }
        // The escape is copied, and the text on each side of it is a value of its own.
        fields.add(start, at)
        start = at += surrogate ? 6 : 2
      }
    }
    fields.add(start, end)
  }

  protected isSpecial(byte: number): boolean {
    return byte < SPACE || byte === QUOTE || byte === BACKSLASH
  }

  protected writeField(results: DataView, from: number, to: number): void {
    escapeString(results, from, to, this.output)
  }

  protected locateInField(bytes: Buffer, at: number, offset: number): number {
    while (offset > 0) {
      const point = bytes[at] === BACKSLASH ? readEscape(bytes, at) : -1
      offset -= point < 0 ? 1 : utf8Length(point)
      at += point < 0 ? 1 : escapeLength(bytes, at, point)
    }
    return at
  }
}

function notJson(bytes: Buffer, fault: number, end: number): DataError {
  const cause = fault === end ? 'The JSON on this line is cut short' : 'This line is not JSON'
  if (bytes[fault] === 0 || bytes[fault] >= 0xfe) {
    return new DataError(`${cause}; if it is UTF-16, use --encoding utf-16le or utf-16be`, fault)
  }
  const rule =
    fault < end && bytes[fault - 1] === CR
      ? 'lines end in LF or CRLF, not CR'
      : 'a line holds one whole value'
  return new DataError(`${cause} (${rule}); use --invalid keep to copy such lines`, fault)
}
