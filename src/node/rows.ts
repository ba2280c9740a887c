// The streams that turn records into rows.
import type { Transform } from 'node:stream'
import { asBuffer } from '../records/buffer.ts'
import type { Job } from '../records/job.ts'
import type { StreamOptions } from '../records/options.ts'
import { recordCore, streamJob } from './records.ts'
import { CodecTransform } from './transform.ts'

/** The options of `createParseStream`. */
export interface ParseStreamOptions extends StreamOptions<'parse'> {
  /** Gives only the values of this parameter, each as a line or as a string. */
  param?: string
  /** Bytes of JSON lines, which is the default, or objects. */
  to?: 'json' | 'objects'
}

/** The options of `createExtractStream`. */
export interface ExtractStreamOptions extends StreamOptions<'extract'> {}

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

/** The row that `createExtractStream` gives for these options. Only JSON and logfmt can give a field several values. */
export type ExtractedRow<Options> = Record<
  Fields<Options>,
  Options extends { json: unknown }
    ? Cell<Scalar>
    : Options extends { logfmt: unknown }
      ? Cell<string>
      : string | null
> &
  Record<
    Parts<Options>,
    Options extends { json: unknown } | { logfmt: unknown } ? Cell<string> : string | null
  > &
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
export function createExtractStream(options: ExtractStreamOptions): Transform {
  return rowStream(streamJob('extract', options))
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
export function createParseStream(options: ParseStreamOptions = {}): Transform {
  return rowStream(streamJob('parse', options))
}

function rowStream(job: Job): Transform {
  // The kernels write whole lines.
  const toRows = (output: Uint8Array) =>
    JSON.parse(`[${asBuffer(output).toString().slice(0, -1).replaceAll('\n', ',')}]`)
  return new CodecTransform(recordCore(job), job.options.to === 'objects' ? toRows : undefined)
}
