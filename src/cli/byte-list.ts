import { ByteList as Bytes } from '../engine/byte-list.ts'
import { copy, wordsOf } from './words.ts'

/** Up to this length, a loop beats a call into the runtime. */
const SHORT_COPY = 256

/** A list of bytes with the views that the filters read it through. */
export class ByteList extends Bytes {
  override bytes = Buffer.alloc(0)
  words = wordsOf(this.bytes)

  override reserve(count: number): Buffer<ArrayBuffer> {
    if (this.length + count <= this.bytes.length) return this.bytes
    this.bytes = Buffer.from(super.reserve(count).buffer)
    this.words = wordsOf(this.bytes)
    return this.bytes
  }

  appendSpan(source: DataView, from: number, to: number): void {
    this.reserve(to - from)
    if (to - from <= SHORT_COPY) copy(source, from, to, this.words, this.length)
    else this.bytes.set(new Uint8Array(source.buffer, source.byteOffset + from, to - from), this.length)
    this.length += to - from
  }

  override view(): Buffer<ArrayBuffer> {
    return this.bytes.subarray(0, this.length)
  }
}
