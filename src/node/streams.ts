import { Buffer } from 'node:buffer'
import { Transform, type TransformCallback } from 'node:stream'
import { decodingBytes, encodingBytes } from '../codec/bytes.ts'
import { type Emit, Incremental } from '../codec/stream/incremental.ts'
import { type Core, type DecodeStreamOptions, type EncodeStreamOptions, recordCore } from './records.ts'

class CodecTransform extends Transform {
  private readonly core: Core
  /** Destroying a stream discards its buffer, so an error waits until the output before it is read. */
  private fail: (() => void) | undefined

  constructor(start: (warn: (message: string) => void) => Core) {
    // Node would turn each half of a split surrogate pair into U+FFFD.
    super({ decodeStrings: false })
    this.core = start((message) => this.emit('warning', message))
  }

  override _transform(chunk: string | Uint8Array, encoding: BufferEncoding, done: TransformCallback): void {
    const input =
      typeof chunk === 'string' && !/^utf-?8$/i.test(encoding) ? Buffer.from(chunk, encoding) : chunk
    this.run((emit) => this.core.write(input, emit), done)
  }

  override _flush(done: TransformCallback): void {
    this.run((emit) => this.core.end(emit), done)
  }

  override read(size?: number): unknown {
    // No more output will come, so a reader that waits for `size` bytes gets what there is.
    const chunk = super.read(this.fail && size ? Math.min(size, this.readableLength) : size)
    this.failOnceDrained()
    return chunk
  }

  private run(step: (emit: Emit) => void, done: TransformCallback): void {
    let output: Uint8Array | undefined
    try {
      step((bytes) => {
        output = bytes
      })
    } catch (error) {
      if (output) this.push(output)
      this.fail = () => {
        this.fail = undefined
        done(error as Error)
      }
      this.failOnceDrained()
      // Without a reader, waiting would only hide the error.
      setImmediate(() => this.readableFlowing === null && this.fail?.())
      return
    }
    done(null, output)
  }

  private failOnceDrained(): void {
    if (this.readableLength === 0) this.fail?.()
  }
}

/** A Node Transform that percent-encodes all its input, or fields of its records. It takes bytes or strings, and gives Buffers. */
export function createEncodeStream(options?: EncodeStreamOptions): Transform {
  return new CodecTransform(
    (warn) => recordCore('encode', options, warn) ?? new Incremental(encodingBytes.rule(options)),
  )
}

/** A Node Transform that decodes all its input, or fields of its records. It takes bytes or strings, and gives Buffers. */
export function createDecodeStream(options?: DecodeStreamOptions): Transform {
  return new CodecTransform(
    (warn) => recordCore('decode', options, warn) ?? new Incremental(decodingBytes.rule(options)),
  )
}
