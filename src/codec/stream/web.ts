import type { Rule } from '../../engine/rule.ts'
import { decodingBytes, encodingBytes } from '../bytes.ts'
import type { DecodeBytesOptions, EncodeBytesOptions } from '../options/types.ts'
import { Incremental } from './incremental.ts'

/** A pair for `pipeThrough`, as TextEncoderStream is. */
class CodecStream {
  readonly readable: ReadableStream<Uint8Array<ArrayBuffer>>
  readonly writable: WritableStream<string | Uint8Array>

  constructor(rule: Rule) {
    const core = new Incremental(rule)
    // An error discards a stream's queue. This one is always empty, since a transform runs only when a reader waits.
    const { readable, writable } = new TransformStream<string | Uint8Array, Uint8Array<ArrayBuffer>>({
      transform: (chunk, controller) => core.write(chunk, (bytes) => controller.enqueue(bytes)),
      flush: (controller) => core.end((bytes) => controller.enqueue(bytes)),
    })
    this.readable = readable
    this.writable = writable
  }
}

/** A Web transform stream that percent-encodes. It takes bytes or strings, and gives bytes. */
export class EncodeStream extends CodecStream {
  constructor(options?: EncodeBytesOptions) {
    super(encodingBytes.rule(options))
  }
}

/** A Web transform stream that decodes escapes. It takes bytes or strings, and gives bytes. */
export class DecodeStream extends CodecStream {
  constructor(options?: DecodeBytesOptions) {
    super(decodingBytes.rule(options))
  }
}
