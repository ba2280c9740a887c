// The library, as the command uses it: on text that is checked, into memory that is used again.
import { isUtf8 } from 'node:buffer'
import { convertBytes, convertInto, encodeBytes, encodeInto } from '../codec/bytes.ts'
import { convertColumn, encodeColumn } from '../codec/columns.ts'
import { type ErrorCode, PercentError } from '../codec/errors.ts'
import { type Charset, checkCharset, type LegacyCodec } from '../codec/legacy/option.ts'
import { Signature } from '../codec/options/signature.ts'
import type { DecodeColumnOptions, EncodeColumnOptions } from '../codec/options/types.ts'
import { encode } from '../codec/strings.ts'
import { PERCENT } from '../engine/ascii.ts'
import { LITERAL, STRICT, UTF8 } from '../engine/flags.ts'
import { Rule } from '../engine/rule.ts'
import { ByteList } from './byte-list.ts'
import { DataError } from './errors.ts'

/** What to do with each value. */
export interface Conversion {
  decodes: boolean
  options: EncodeColumnOptions & Omit<DecodeColumnOptions, 'binary'>
  /** Values are any bytes, not only UTF-8. */
  binary?: boolean
  charset?: Charset
}

/** Values that lie end to end. */
export interface Batch {
  values: Uint8Array
  offsets: Int32Array
  length: number
}

const KEEP = '--invalid keep to leave it as written'
const REMEDIES: Partial<Record<ErrorCode, string>> = {
  STRAY_PERCENT: KEEP,
  LINE_BREAK: `-0 to end results in NUL, or ${KEEP}`,
  INVALID_UTF8: `--charset LABEL if the escapes are in another charset, --binary for raw bytes, or ${KEEP}`,
  INVALID_CHARSET: `another --charset, or ${KEEP}`,
}
const FOR_A_LACKING_CHARACTER = 'another --charset, or --invalid replace to write it as browsers do'

/** From this mean length on, a call for each value costs little, and unlike a column it allocates nothing. */
const LONG_VALUE = 2048

const decodingText = new Signature('decode', ['lines', 'binary'])

/** Converts values. A result is valid until the next call, and bad input is a DataError. */
export class Converter {
  private readonly output = new ByteList()
  private readonly results = new ByteList()

  /** A result must not hold any of `separators`. */
  constructor(
    readonly conversion: Conversion,
    private readonly separators = '',
  ) {}

  private decodingRule(lines: boolean): Rule {
    const { options, binary = false } = this.conversion
    return decodingText.compile({ ...options, lines, binary }, this.separators)
  }

  /** Converts one value or, with `lines` and no charset, one for each line. */
  convert(source: Buffer, lines = false): Buffer {
    const { decodes, binary, charset } = this.conversion
    if (charset) return this.convertInCharset(source, charset)
    const options = { ...this.conversion.options, lines }
    if (!decodes && !binary) source = this.checked(source)
    this.output.length = 0
    const target = this.output.reserve(source.length * 3)
    if (!decodes) return target.subarray(0, encodeInto(source, target, options).written)
    try {
      return target.subarray(0, convertInto(source, target, this.decodingRule(lines), false).written)
    } catch (error) {
      throw explain(error, source)
    }
  }

  /** The bytes that a result can hold. */
  alphabet(): Uint8Array {
    const all = Uint8Array.from({ length: 256 }, (_, byte) => byte)
    const { decodes, options } = this.conversion
    return decodes
      ? all
      : Uint8Array.of(...Buffer.from('%0123456789abcdefABCDEF'), ...new Set(encodeBytes(all, options)))
  }

  /** Converts many values in one call. An error names its row. */
  convertBatch(batch: Batch): Batch {
    const { decodes, options, binary, charset } = this.conversion
    if (charset || batch.values.length > batch.length * LONG_VALUE) return this.convertEach(batch)
    if (!(decodes || binary || isText(batch))) return this.convertEach(batch)
    try {
      return decodes ? convertColumn(batch, this.decodingRule(false)) : encodeColumn(batch, options)
    } catch {
      // Going value by value finds the fault again, and explains it.
      return this.convertEach(batch)
    }
  }

  private convertEach({ values, offsets, length }: Batch): Batch {
    const source = Buffer.from(values.buffer, values.byteOffset, values.length)
    const { results } = this
    results.length = 0
    const ends = new Int32Array(length + 1)
    for (let row = 0; row < length; row++) {
      try {
        results.append(this.convert(source.subarray(offsets[row], offsets[row + 1])))
      } catch (error) {
        if (error instanceof DataError) error.row = row
        throw error
      }
      ends[row + 1] = results.length
    }
    return { values: results.view(), offsets: ends, length }
  }

  private convertInCharset(source: Buffer, charset: Charset): Buffer {
    const { decodes, options } = this.conversion
    const text = this.checked(source).toString()
    try {
      if (!decodes) return Buffer.from(encode(text, { ...options, charset }))
      return Buffer.from(
        (checkCharset(charset) as LegacyCodec).decode(text, 0, text.length, this.decodingRule(false)),
      )
    } catch (error) {
      const inBytes = (offset: number) => Buffer.byteLength(text.slice(0, offset))
      if (decodes || !(error instanceof PercentError)) throw explain(error, source, inBytes)
      throw new DataError(`${error.reason}; use ${FOR_A_LACKING_CHARACTER}`, inBytes(error.offset))
    }
  }

  /** Applies the `invalid` policy to input that is not UTF-8. */
  private checked(source: Buffer): Buffer {
    if (isUtf8(source)) return source
    const { decodes, options, charset } = this.conversion
    const policy = options.display ? 'keep' : options.invalid
    if (policy === 'replace') return Buffer.from(source.toString())
    if (policy === 'keep' && !charset) return source
    try {
      return Buffer.from(
        convertBytes(
          source,
          new Rule(true, UTF8 | LITERAL | (policy === 'keep' && decodes ? 0 : STRICT), ''),
        ),
      )
    } catch (error) {
      throw explain(error, source)
    }
  }
}

/** Whether each value is UTF-8: all are together, and none starts within a character. */
function isText({ values, offsets, length }: Batch): boolean {
  if (!isUtf8(values)) return false
  for (let row = 0; row < length; row++) {
    if (offsets[row] < values.length && values[offsets[row]] >> 6 === 2) return false
  }
  return true
}

function notUtf8(source: Buffer, offset: number): DataError {
  if (source[offset - 1] === 0x1f && source[offset] === 0x8b) {
    return new DataError(
      'This is gzip, not UTF-8; name the file .gz or pipe it through gunzip, or take raw bytes with --whole',
      offset,
    )
  }
  return new DataError(
    'The text is not UTF-8; name its encoding with --encoding LABEL (such as windows-1252 or utf-16le), ' +
      'or take raw bytes with --binary (line by line) or --whole',
    offset,
  )
}

export function splitByNul(offset: number): DataError {
  return new DataError(`A NUL would split its result; leave out -0, or use ${KEEP}`, offset)
}

function explain(error: unknown, source: Buffer, inBytes = (offset: number) => offset): unknown {
  if (!(error instanceof PercentError)) return error
  const offset = inBytes(error.offset)
  if (error.code === 'INVALID_UTF8' && source[offset] !== PERCENT) return notUtf8(source, offset)
  if (error.code === 'LINE_BREAK' && source[offset + 2] === 0x30) return splitByNul(offset)
  const remedy = REMEDIES[error.code]
  return new DataError(remedy ? `${error.reason}; use ${remedy}` : error.reason, offset)
}
