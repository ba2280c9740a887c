// Runs the command's Filter inside a Node stream.
import { Buffer } from 'node:buffer'
import { HALF_PAIR } from '../codec/errors.ts'
import { checkOptions, ownOptions } from '../codec/options/arguments.ts'
import type { DecodeBytesOptions, EncodeBytesOptions } from '../codec/options/types.ts'
import { ChunkReader } from '../codec/stream/chunks.ts'
import type { Emit, Incremental } from '../codec/stream/incremental.ts'
import { basisOf, type CommandName } from '../records/commands.ts'
import { REPLACE } from '../records/errors.ts'
import { Filter } from '../records/filter.ts'
import { FORMATS } from '../records/job.ts'
import { checkCensus } from '../records/missing.ts'
import {
  type DecodeRecordOptions,
  type EncodeRecordOptions,
  type JobOptions,
  ONLY_FLAGS,
  type OptionName,
} from '../records/options.ts'
import { checkedJob } from '../records/plan.ts'

/** The options of `createEncodeStream`. */
export interface EncodeStreamOptions extends EncodeBytesOptions, EncodeRecordOptions {
  /** Values may hold any bytes, not only UTF-8. Default true, but false for records. */
  binary?: boolean
}

/** The options of `createDecodeStream`. */
export interface DecodeStreamOptions extends DecodeBytesOptions, DecodeRecordOptions {}

export type Core = Pick<Incremental, 'write' | 'end'>

/** With any of these options, an encoding or decoding stream works on records. */
const RECORDS: OptionName[] = [
  ...FORMATS,
  'times',
  'charset',
  'fallbackCharset',
  'maxRecord',
  'separator',
  'headerRow',
  'allowMissing',
  'quoteFormulas',
  'allowFormulas',
]

/** Gives nothing if the options ask for no records. */
export function editingCore(command: 'encode' | 'decode', given: JobOptions | undefined): Core | undefined {
  if (typeof given !== 'object' || given === null) return undefined
  const own = ownOptions(given)
  // The codec itself takes `binary` only in decoding.
  const names = command === 'encode' ? RECORDS.concat('binary') : RECORDS
  if (names.every((name) => own[name] === undefined)) return undefined
  const options = readOptions(command, given)
  // As in any other stream, the whole input is one value unless something says otherwise.
  options.whole = !options.lines && FORMATS.every((name) => options[name] === undefined)
  return recordCore(command, options)
}

/** Reads each of a command's options once, into an object that inherits nothing. */
export function readOptions(command: CommandName, given: object): JobOptions {
  const names = basisOf(command, 'properties').options.filter((name) => !ONLY_FLAGS.includes(name))
  checkOptions(given, names)
  const own: JobOptions = ownOptions(given)
  return Object.assign(Object.create(null), Object.fromEntries(names.map((name) => [name, own[name]])))
}

export function recordCore(command: CommandName, options: JobOptions): Core {
  const job = checkedJob(command, options, 'properties')
  const reader = new ChunkReader(options.invalid === 'replace' || options.display === true)
  let parts: Buffer<ArrayBuffer>[] = []
  let filter: Filter | undefined

  /** Most writes are one short line, for which a pooled Buffer is cheaper than a new array. */
  function bytesOf(chunk: string | Uint8Array): { bytes: Uint8Array; cutShort: boolean }[] {
    const isWholeText = typeof chunk === 'string' && !reader.midPair && chunk.isWellFormed()
    return isWholeText ? [{ bytes: Buffer.from(chunk), cutShort: false }] : reader.read(chunk)
  }

  /** Without a chunk, the input ends. */
  function feed(chunk: string | Uint8Array | undefined, emit: Emit): void {
    // A stream that is never written to takes no memory.
    filter ??= new Filter(job, (bytes) => parts.push(Buffer.from(bytes)), 'only')
    try {
      for (const { bytes, cutShort } of chunk === undefined ? reader.end() : bytesOf(chunk)) {
        filter.write(bytes)
        if (cutShort) filter.fail('LONE_SURROGATE', HALF_PAIR, [REPLACE])
      }
      if (chunk === undefined) checkCensus(filter.end(), job)
    } finally {
      const output = parts
      parts = []
      if (output.length > 0) emit(output.length === 1 ? output[0] : Buffer.concat(output))
    }
  }

  return {
    write: feed,
    end: (emit) => feed(undefined, emit),
  }
}
