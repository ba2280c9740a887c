// Input that is nothing but values: one for each line, one before each NUL, or one in all.
import { decodeInto } from '../../codec/bytes.ts'
import { CR, LF } from '../../engine/ascii.ts'
import { ByteList } from '../byte-list.ts'
import { type Conversion, Converter, splitByNul } from '../converter.ts'
import { tooLarge } from '../errors.ts'
import { wordsOf } from '../words.ts'
import { DEFAULT_MAX_RECORD, type Emit, Filter } from './filter.ts'
import { Spans } from './spans.ts'

export interface ValueSettings {
  conversion: Conversion
  /** What ends a value in the input. With none, the input is one value. */
  split?: '\n' | '\0'
  /** What ends each result. With none, a line keeps the end that it came with. */
  terminator?: '\n' | '\0'
  /** There is no other value in the output, so a line break in the result splits nothing. */
  alone?: boolean
  /** The limit on a value in a charset, which cannot be converted in parts. */
  maxRecord?: number
}

/** A value up to this length waits for its end, so that an error leaves no half of it in the output. */
const MAX_WAITING = 64 * 1024
/** More than the longest tail that further input could change the meaning of. */
const TAIL = 32

/** Converts values of any length. */
export class ValueFilter extends Filter {
  private readonly converter: Converter
  private readonly fields = new Spans()
  private readonly output = new ByteList()
  /** The library's `lines` option does the whole job. */
  private readonly plainLines: boolean
  /** Otherwise, these would decode to the end of a result. */
  private readonly endings: string
  /** Part of a value has been emitted, but not its terminator. */
  private open = false

  constructor(
    private readonly settings: ValueSettings,
    emit: Emit,
  ) {
    const { conversion, split, terminator, alone } = settings
    super(emit, split === '\n' ? 'drop' : 'data')
    const { decodes, options, charset } = conversion
    this.plainLines = split === '\n' && !terminator && !charset
    const guarded = decodes && !options.display && !this.plainLines && (split ?? terminator)
    this.endings = !guarded ? '' : terminator === '\0' ? '\0' : alone ? '' : '\r\n'
    this.converter = new Converter(conversion, this.endings)
  }

  protected convert(bytes: Buffer, last: boolean): number {
    const { split, terminator } = this.settings
    const end = this.settledEnd(bytes, last)
    const source = this.guard(bytes.subarray(0, end))
    if (split && !this.plainLines) {
      this.emit(this.convertEach(source, split, last))
    } else {
      this.emit(this.converter.convert(source, this.plainLines))
      if (last && terminator) this.emit(Buffer.from(terminator))
    }
    return end
  }

  protected recordStart(bytes: Buffer, fault: number): number {
    const { split } = this.settings
    return split ? bytes.subarray(0, fault).lastIndexOf(split) + 1 : 0
  }

  /** Where the input ends that can be converted now. */
  private settledEnd(bytes: Buffer, last: boolean): number {
    const { conversion, split, maxRecord = DEFAULT_MAX_RECORD } = this.settings
    const { charset, options } = conversion
    if (charset && !options.display) {
      for (let start = 0, end: number; bytes.length - start > maxRecord; start = end + 1) {
        end = split ? bytes.lastIndexOf(split, start + maxRecord) : -1
        if (end < start) throw tooLarge('With --charset, this value', maxRecord, start)
      }
    }
    if (last) return bytes.length
    const start = split ? bytes.lastIndexOf(split.charCodeAt(0)) + 1 : 0
    if (bytes.length - start <= (charset ? maxRecord : split ? MAX_WAITING : 0)) return start
    // Of all rules, `display` holds back the most: half an escape, half a character, or a CR.
    const tail = bytes.subarray(-TAIL)
    const { read } = decodeInto(tail, new Uint8Array(TAIL * 3), { display: true, stream: true })
    return bytes.length - tail.length + read
  }

  /** The library guards against escapes. A raw NUL would end its result too. */
  private guard(source: Buffer): Buffer {
    if (this.endings !== '\0' || !source.includes(0)) return source
    const { invalid = 'throw' } = this.settings.conversion.options
    if (invalid === 'throw') throw splitByNul(source.indexOf(0))
    return Buffer.from(source.toString('latin1').replaceAll('\0', '%00'), 'latin1')
  }

  private convertEach(source: Buffer, split: string, last: boolean): Buffer {
    const { fields, output } = this
    const { terminator } = this.settings
    const separator = split.charCodeAt(0)
    const words = wordsOf(source)
    fields.truncate(0)
    for (let start = 0, next: number; start < source.length; start = next) {
      let end = source.indexOf(separator, start)
      next = end < 0 ? source.length : end + 1
      if (end < 0) end = source.length
      else if (separator === LF && source[end - 1] === CR) end--
      fields.values.appendSpan(words, start, end)
      fields.add(start, end)
    }

    const { values, offsets, length } = fields.convert(this.converter, (start, offset) => start + offset)
    const results = wordsOf(values)
    output.length = 0
    for (let i = 0; i < length; i++) {
      output.appendSpan(results, offsets[i], offsets[i + 1])
      this.open = fields.ends[i] === source.length
      if (!terminator)
        output.appendSpan(words, fields.ends[i], i + 1 < length ? fields.starts[i + 1] : source.length)
      else if (!this.open) output.push(terminator.charCodeAt(0))
    }
    if (last && this.open && terminator) output.push(terminator.charCodeAt(0))
    return output.view()
  }
}
