import { Buffer } from 'node:buffer'
import { Transform, type TransformCallback } from 'node:stream'
import type { Emit } from '../codec/stream/incremental.ts'
import type { Core } from './records.ts'

const isUtf8 = (encoding: string) => encoding === 'utf8' || /^utf-?8$/i.test(encoding)

export class CodecTransform extends Transform {
  /** Destroying a stream discards its buffer, so an error waits until the output before it is read. */
  private fail: (() => void) | undefined

  /** With `toRows`, it gives the objects that this makes of the core's output. */
  constructor(
    private readonly core: Core,
    private readonly toRows?: (output: Uint8Array) => unknown[],
  ) {
    // Node would turn each half of a split surrogate pair into U+FFFD.
    super({ decodeStrings: false, readableObjectMode: toRows !== undefined })
  }

  override _transform(chunk: string | Uint8Array, encoding: BufferEncoding, done: TransformCallback): void {
    const input = typeof chunk === 'string' && !isUtf8(encoding) ? Buffer.from(chunk, encoding) : chunk
    this.run((emit) => this.core.write(input, emit), done)
  }

  override _flush(done: TransformCallback): void {
    this.run((emit) => this.core.end(emit), done)
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.core.release?.()
    done(error)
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
      this.pushAll(output)
      this.fail = () => {
        this.fail = undefined
        done(error as Error)
      }
      this.failOnceDrained()
      // Without a reader, waiting would only hide the error.
      setImmediate(() => this.readableFlowing === null && this.fail?.())
      return
    }
    this.pushAll(output)
    done()
  }

  private pushAll(output: Uint8Array | undefined): void {
    if (!output) return
    if (!this.toRows) this.push(output)
    else for (const row of this.toRows(output)) this.push(row)
  }

  private failOnceDrained(): void {
    if (this.readableLength === 0) this.fail?.()
  }
}
