// The streams that turn records into rows.
import type { Transform } from 'node:stream'
import type { InvalidPolicy } from '../codec/options/types.ts'
import { asBuffer } from '../records/buffer.ts'
import type { FieldChoice, ReadRecordOptions, UrlPart } from '../records/options.ts'
import { readOptions, recordCore } from './records.ts'
import { CodecTransform } from './transform.ts'

interface RowOptions extends ReadRecordOptions {
  /** Default `keep`, which leaves a bad escape as it is written. */
  invalid?: InvalidPolicy
  /** A `+` in a parameter is a space. Default true. */
  plus?: boolean
}

/** The options of `createParseStream`. */
export interface ParseStreamOptions extends RowOptions {
  /** Names such as `a[b][]` are objects and lists. */
  nested?: boolean
  /** Gives only the values of this parameter, each as a line or as a string. */
  param?: string
  /** Bytes of JSON lines, which is the default, or objects. */
  to?: 'json' | 'objects'
}

/** The options of `createExtractStream`. */
export interface ExtractStreamOptions extends RowOptions {
  /** Other fields of each record, which are copied. */
  field?: FieldChoice
  part?: UrlPart | readonly UrlPart[]
  param?: string | readonly string[]
  /** Bytes of JSON lines, which is the default, bytes of CSV, or objects. */
  to?: 'json' | 'csv' | 'objects'
  /** In CSV, a spreadsheet formula does not gain a `'`. */
  allowFormulas?: boolean
}

/** A Transform whose output is objects of this type. */
export interface RowStream<Row> extends Transform {
  read(size?: number): Row | null
  [Symbol.asyncIterator](): NodeJS.AsyncIterator<Row>
}

/** A column's value: null if it is absent, and a list if it is there several times. */
type Cell<Value> = Value | Value[] | null

/** What JSON can hold in a field. A number that a double cannot hold exactly is a string of its digits. */
type Scalar = string | number | boolean | null

type Names<Choice> = Choice extends readonly (infer Name)[]
  ? Names<Name>
  : Choice extends string | number
    ? `${Choice}`
    : never

/** A name that an earlier column has gains a prefix. */
type Renamed<Name extends string, Taken, Prefix extends string> = string extends Taken
  ? Name
  : Name extends Taken
    ? `${Prefix}${Name}`
    : Name

type Fields<Options> = Options extends { field: infer Choice } ? Names<Choice> : never
type Parts<Options> = Options extends { part: infer Choice }
  ? Renamed<Names<Choice>, Fields<Options>, 'url.'>
  : never
type Params<Options> = Options extends { param: infer Choice }
  ? Renamed<Names<Choice>, Fields<Options> | Parts<Options>, '?'>
  : never

/** The row that `createExtractStream` gives for these options. Only a path of JSON can lead to several values. */
export type ExtractedRow<Options> = Record<
  Fields<Options>,
  Options extends { json: unknown } ? Cell<Scalar> : string | null
> &
  Record<Parts<Options>, Options extends { json: unknown } ? Cell<string> : string | null> &
  Record<Params<Options>, Cell<string>>

/** What `createParseStream` gives for a name with `nested`. */
export type ParsedValue = string | ParsedValue[] | { [name: string]: ParsedValue }

/**
 * A Node Transform that gives one row for each record: its fields, the parts of its URL and its parameters.
 *
 * @throws {TypeError} for a wrong option. Bad data is a PercentError of the stream.
 */
export function createExtractStream<const Options extends ExtractStreamOptions & { to: 'objects' }>(
  options: Options,
): RowStream<ExtractedRow<Options>>
/** Without `to: 'objects'`, it gives Buffers. */
export function createExtractStream(options: ExtractStreamOptions): Transform
export function createExtractStream(given: ExtractStreamOptions): Transform {
  const options = readOptions('extract', given)
  return new CodecTransform(
    recordCore('extract', options),
    options.to === 'objects' ? lineReader(readRow) : undefined,
  )
}

/**
 * A Node Transform that gives each form, or the query of each URL, as an object.
 *
 * @throws {TypeError} for a wrong option. Bad data is a PercentError of the stream.
 */
export function createParseStream(
  options: ParseStreamOptions & { to: 'objects'; nested?: false; param?: undefined },
): RowStream<Record<string, string | string[]>>
/** With `param`, it gives that parameter's values. */
export function createParseStream(
  options: ParseStreamOptions & { to: 'objects'; param: string },
): RowStream<string>
/** With `nested`, names such as `a[b][]` become objects and lists. */
export function createParseStream(
  options: ParseStreamOptions & { to: 'objects' },
): RowStream<Record<string, ParsedValue>>
/** Without `to: 'objects'`, it gives Buffers. */
export function createParseStream(options?: ParseStreamOptions): Transform
export function createParseStream(given: ParseStreamOptions = {}): Transform {
  const options = readOptions('parse', given)
  return new CodecTransform(
    recordCore('parse', options),
    options.to === 'objects' ? lineReader(JSON.parse) : undefined,
  )
}

/** The kernels write whole lines. */
function lineReader(read: (line: string) => unknown): (output: Uint8Array) => unknown[] {
  return (output) =>
    asBuffer(output)
      .toString()
      .split('\n')
      .slice(0, -1)
      .map((line) => read(line))
}

/** The kernels write a number that a double may not hold as `{"":"digits"}`, which no other value of a row can be. */
function readRow(line: string): unknown {
  if (!line.includes('{"":"')) return JSON.parse(line)
  return JSON.parse(line, (_, value) => (typeof value?.[''] === 'string' ? exactNumber(value['']) : value))
}

function exactNumber(digits: string): number | string {
  const number = Number(digits)
  return Number.isFinite(number) && significant(`${number}`) === significant(digits) ? number : digits
}

/** A number's digits from the first to the last that is not zero. */
function significant(number: string): string {
  const [mantissa] = number.replace('.', '').split(/e/i)
  return /[1-9](?:\d*[1-9])?/.exec(mantissa)?.[0] ?? ''
}
