import { Buffer } from 'node:buffer'
import type { Transform } from 'node:stream'
import { decodingBytes, encodingBytes } from '../codec/bytes.ts'
import { kindOf, ownOptions } from '../codec/options/arguments.ts'
import type { Signature } from '../codec/options/signature.ts'
import type { DecodeBytesOptions, EncodeBytesOptions } from '../codec/options/types.ts'
import { Incremental } from '../codec/stream/incremental.ts'
import { type JobOptions, optionsOf, type StreamOptions } from '../records/options.ts'
import type { EditOptions, RedactOptions } from '../url/changes.ts'
import { recordCore, streamJob } from './records.ts'
import { CodecTransform } from './transform.ts'

/** The options of `createEncodeStream`. */
export interface EncodeStreamOptions
  extends EncodeBytesOptions,
    Omit<StreamOptions<'encode'>, keyof EncodeBytesOptions> {}
/** The options of `createDecodeStream`. */
export interface DecodeStreamOptions
  extends DecodeBytesOptions,
    Omit<StreamOptions<'decode'>, keyof DecodeBytesOptions> {}
/** The options of `createRedactStream`. */
export interface RedactStreamOptions
  extends RedactOptions,
    Omit<StreamOptions<'redact'>, keyof RedactOptions> {}
/** The options of `createEditStream`. */
export interface EditStreamOptions
  extends EditOptions,
    Omit<StreamOptions<'edit'>, keyof EditOptions | 'assign'> {}
/** The options of `createMapStream`. */
export interface MapStreamOptions extends StreamOptions<'map'> {}

/**
 * Output for a string comes from Node's pool, as in `Buffer.from(string)`: allocating costs more than converting a
 * line.
 */
function toBuffer(view: Uint8Array, isFromString: boolean) {
  const buffer = isFromString ? Buffer.allocUnsafe(view.length) : Buffer.alloc(view.length)
  buffer.set(view)
  return buffer
}

/** It works on records if it is given an option that the codec itself lacks. */
function codecStream(command: 'encode' | 'decode', codec: Signature, options?: JobOptions): Transform {
  const own = ownOptions(typeof options === 'object' ? options : undefined)
  const hasRecords = optionsOf(command, 'properties').some(
    (name) => !codec.accepted.includes(name) && own[name] !== undefined,
  )
  return new CodecTransform(
    options && hasRecords
      ? recordCore(streamJob(command, options))
      : new Incremental(codec.rule(options), toBuffer),
  )
}

/** A Node Transform that percent-encodes all its input, or fields of its records. It takes bytes or strings, and gives Buffers. */
export function createEncodeStream(options?: EncodeStreamOptions): Transform {
  return codecStream('encode', encodingBytes, options)
}

/** A Node Transform that decodes all its input, or fields of its records. It takes bytes or strings, and gives Buffers. */
export function createDecodeStream(options?: DecodeStreamOptions): Transform {
  return codecStream('decode', decodingBytes, options)
}

/**
 * A Node Transform that replaces each line, or each chosen field, with what `change` makes of its value, and copies
 * every other byte. An error that `change` throws becomes the `cause` of a PercentError that has the line.
 */
export function createMapStream(
  change: (value: string) => string,
  options: MapStreamOptions = {},
): Transform {
  if (typeof change !== 'function')
    throw new TypeError(`The first argument must be a function, not ${kindOf(change)}`)
  return new CodecTransform(recordCore(streamJob('map', options, change)))
}

/** A Node Transform that masks secrets in any text, as `redact` does, or in the chosen fields of its records. */
export function createRedactStream(options: RedactStreamOptions = {}): Transform {
  return new CodecTransform(recordCore(streamJob('redact', options)))
}

/** A Node Transform that edits the query of each line or chosen field, as `editQuery` does. */
export function createEditStream(options: EditStreamOptions): Transform {
  return new CodecTransform(recordCore(streamJob('edit', options)))
}
