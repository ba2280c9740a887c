import { ByteList } from '../byte-list.ts'
import { type Conversion, Converter } from '../converter.ts'
import { tooLarge } from '../errors.ts'
import { wordsOf } from '../words.ts'
import { DEFAULT_MAX_RECORD, type Emit, Filter } from './filter.ts'
import { Spans } from './spans.ts'

export interface EditorSettings {
  conversion: Conversion
  /** The most bytes in one record. */
  maxRecord?: number
  /** This input follows another in the output, where its byte order mark would be data. */
  follows?: boolean
}

/** What a scan returns when the bytes end too soon to tell. */
export const UNFINISHED = -1

/** Changes one field of each record, and copies every other byte. A format says how to read and write it. */
export abstract class FieldEditor extends Filter {
  protected readonly fields = new Spans()
  protected readonly output = new ByteList()
  /** The bytes being edited. */
  protected input = wordsOf(new Uint8Array(0))
  /** Malformed records are copied, not refused. */
  protected readonly lenient: boolean
  private readonly converter: Converter
  private readonly maxRecord: number
  /** No result can need quotes or escapes. */
  private verbatim: boolean | undefined
  private recordStarts: number[] = []

  constructor({ conversion, maxRecord = DEFAULT_MAX_RECORD, follows }: EditorSettings, emit: Emit) {
    super(emit, follows ? 'drop' : 'copy')
    this.converter = new Converter(conversion)
    this.maxRecord = maxRecord
    this.lenient = conversion.options.invalid === 'keep' || conversion.options.display === true
  }

  /** Adds the field of the record at `start` to `fields`, and returns the record's end or UNFINISHED. */
  protected abstract scanRecord(bytes: Buffer, start: number, last: boolean): number

  /** Whether a value that holds this byte must be quoted or escaped. */
  protected abstract isSpecial(byte: number): boolean

  /** Writes a changed value to `output`, in place of the field that started at `start`. */
  protected abstract writeField(results: DataView, from: number, to: number, start: number): void

  /** The place in the input of a place in the value of the field at `start`. */
  protected abstract locateInField(bytes: Buffer, start: number, offset: number): number

  protected convert(bytes: Buffer, last: boolean): number {
    return this.edit(bytes, 0, last)
  }

  protected recordStart(_bytes: Buffer, fault: number): number {
    return this.recordStarts.findLast((start) => start <= fault) ?? 0
  }

  /** Edits the records from `first` on, and copies what precedes them. */
  protected edit(bytes: Buffer, first: number, last: boolean): number {
    this.input = wordsOf(bytes)
    const end = this.scanRecords(bytes, first, last)
    const { values, offsets } = this.fields.convert(this.converter, (start, offset) =>
      this.locateInField(bytes, start, offset),
    )
    this.output.length = 0
    const copied = this.splice(wordsOf(values), offsets)
    this.output.appendSpan(this.input, copied, end)
    this.emit(this.output.view())
    return end
  }

  /** Writes each result after the input that precedes its field, and returns how far the input is done. */
  private splice(results: DataView, offsets: Int32Array): number {
    const { fields, input, output } = this
    const { starts, ends, length } = fields
    this.verbatim ??= !this.converter.alphabet().some((byte) => this.isSpecial(byte))
    let copied = 0
    for (let i = 0; i < length; i++) {
      // A value that stays the same keeps its spelling too.
      if (fields.equals(i, results, offsets[i], offsets[i + 1])) continue
      output.appendSpan(input, copied, starts[i])
      if (this.verbatim) output.appendSpan(results, offsets[i], offsets[i + 1])
      else this.writeField(results, offsets[i], offsets[i + 1], starts[i])
      copied = ends[i]
    }
    return copied
  }

  private scanRecords(bytes: Buffer, start: number, last: boolean): number {
    const { fields, maxRecord } = this
    fields.truncate(0)
    this.recordStarts = []
    while (start < bytes.length) {
      this.recordStarts.push(start)
      const found = fields.length
      const end = this.scanRecord(bytes, start, last)
      if ((end === UNFINISHED ? bytes.length : end) - start > maxRecord) {
        throw tooLarge('This record', maxRecord, start)
      }
      if (end === UNFINISHED) {
        fields.truncate(found)
        break
      }
      start = end
    }
    return start
  }
}
