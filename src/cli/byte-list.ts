import { copy, wordsOf } from './words.ts'

/** Up to this length, a loop beats a call into the runtime. */
const SHORT_COPY = 256

/** Bytes that grow at the end. The memory is used again and again, since fresh memory costs more than coding. */
export class ByteList {
  bytes = Buffer.allocUnsafeSlow(1024)
  words = wordsOf(this.bytes)
  length = 0
  private capacity = this.bytes.length

  /** Makes room for `count` more bytes, and returns the memory to write them to. */
  reserve(count: number): Buffer {
    if (this.length + count > this.capacity) this.grow(this.length + count)
    return this.bytes
  }

  push(byte: number): void {
    this.reserve(1)[this.length++] = byte
  }

  append(source: Uint8Array): void {
    this.reserve(source.length).set(source, this.length)
    this.length += source.length
  }

  appendSpan(source: DataView, from: number, to: number): void {
    this.reserve(to - from)
    if (to - from <= SHORT_COPY) copy(source, from, to, this.words, this.length)
    else this.bytes.set(new Uint8Array(source.buffer, source.byteOffset + from, to - from), this.length)
    this.length += to - from
  }

  /** Forgets the first `count` bytes. */
  shift(count: number): void {
    this.bytes.copyWithin(0, count, this.length)
    this.length -= count
  }

  /** The contents, valid until the next change. */
  view(): Buffer {
    return this.bytes.subarray(0, this.length)
  }

  private grow(needed: number): void {
    // Pages that are never written to cost nothing, whereas each outgrown buffer lingers.
    this.capacity = needed * 2
    const larger = Buffer.allocUnsafeSlow(this.capacity)
    this.bytes.copy(larger, 0, 0, this.length)
    this.bytes = larger
    this.words = wordsOf(larger)
  }
}
