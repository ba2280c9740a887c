import { Buffer } from 'node:buffer'
import type { Transform } from 'node:stream'
import { decodingBytes, encodingBytes } from '../codec/bytes.ts'
import { Incremental } from '../codec/stream/incremental.ts'
import { type DecodeStreamOptions, type EncodeStreamOptions, editingCore } from './records.ts'
import { CodecTransform } from './transform.ts'

/**
 * Output for a string comes from Node's pool, as in `Buffer.from(string)`: allocating costs more than converting a
 * line.
 */
function toBuffer(view: Uint8Array, isFromString: boolean) {
  const buffer = isFromString ? Buffer.allocUnsafe(view.length) : Buffer.alloc(view.length)
  buffer.set(view)
  return buffer
}

/** A Node Transform that percent-encodes all its input, or fields of its records. It takes bytes or strings, and gives Buffers. */
export function createEncodeStream(options?: EncodeStreamOptions): Transform {
  return new CodecTransform(
    editingCore('encode', options) ?? new Incremental(encodingBytes.rule(options), toBuffer),
  )
}

/** A Node Transform that decodes all its input, or fields of its records. It takes bytes or strings, and gives Buffers. */
export function createDecodeStream(options?: DecodeStreamOptions): Transform {
  return new CodecTransform(
    editingCore('decode', options) ?? new Incremental(decodingBytes.rule(options), toBuffer),
  )
}
