// The record options of the Node streams.
import { checkOptions, ownOptions } from '../codec/options/arguments.ts'
import type { DecodeBytesOptions, EncodeBytesOptions } from '../codec/options/types.ts'
import { type Chunk, ChunkReader } from '../codec/stream/chunks.ts'
import type { Emit, Incremental } from '../codec/stream/incremental.ts'
import { concat } from '../engine/byte-list.ts'
import { remedy } from '../records/errors.ts'
import { createFilter, missingFields } from '../records/index.ts'
import {
  createJob,
  type DecodeRecordOptions,
  type Dialect,
  type EncodeRecordOptions,
  type JobOptions,
  type OptionName,
} from '../records/job.ts'

/** The options of `createEncodeStream`. */
export interface EncodeStreamOptions extends EncodeBytesOptions, EncodeRecordOptions {
  /** With fields: they may hold any bytes, not only UTF-8. */
  binary?: boolean
}

/** The options of `createDecodeStream`. */
export interface DecodeStreamOptions extends DecodeBytesOptions, DecodeRecordOptions {}

export type Core = Pick<Incremental, 'write' | 'end'>

/** Any of these asks for records. The others need one of them. */
const RECORDS: OptionName[] = [
  'csv',
  'tsv',
  'log',
  'json',
  'times',
  'separator',
  'headerRow',
  'quoteFormulas',
  'allowFormulas',
]
const NAMES: OptionName[] = [
  ...RECORDS,
  'maxRecord',
  'charset',
  'binary',
  'lines',
  'set',
  'keep',
  'escape',
  'plus',
  'keepEscapes',
  'hex',
  'invalid',
  'display',
]

const PROPERTIES: Dialect = {
  names: NAMES,
  quotesInput: false,
  spell: (name, value) =>
    value && value === value.toLowerCase() ? `${name}: '${value}'` : `the option "${name}"`,
}

/** Gives nothing if the options ask for no records. */
export function recordCore(
  command: 'encode' | 'decode',
  given: JobOptions | undefined,
  warn: (message: string) => void,
): Core | undefined {
  if (typeof given !== 'object' || given === null) return undefined
  const own = ownOptions(given)
  if (RECORDS.every((name) => own[name] === undefined)) return undefined
  checkOptions(given, NAMES)
  const options: JobOptions = Object.assign(
    Object.create(null),
    Object.fromEntries(NAMES.map((name) => [name, own[name]])),
  )
  // As in any other stream, the whole input is one value unless something says otherwise.
  options.whole = !options.lines && RECORDS.slice(0, 4).every((name) => options[name] === undefined)

  const job = createJob(command, options, PROPERTIES)
  const reader = new ChunkReader(options.invalid === 'replace' || options.display === true)
  const parts: Uint8Array<ArrayBuffer>[] = []
  const filter = createFilter(job, (bytes) => bytes.length > 0 && parts.push(new Uint8Array(bytes)), 'only')
  let hasInput = false

  function feed(chunks: Chunk[], isLast: boolean, emit: Emit): void {
    try {
      for (const { bytes, cutShort } of chunks) {
        hasInput ||= bytes.length > 0
        filter.write(bytes)
        if (cutShort)
          filter.fail('LONE_SURROGATE', 'Half of a surrogate pair has no UTF-8 form', [
            remedy('invalid', 'replace', 'for U+FFFD'),
          ])
      }
      if (isLast) filter.end()
    } finally {
      const output = parts.splice(0)
      if (output.length > 0) emit(output.length === 1 ? output[0] : concat(output))
    }
  }

  return {
    write: (chunk, emit) => feed(reader.read(chunk), false, emit),
    end(emit) {
      feed(reader.end(), true, emit)
      const warning = hasInput && missingFields(job, filter.missing)
      if (warning) warn(warning)
    },
  }
}
