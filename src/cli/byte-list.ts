/** Up to this length, a loop beats a call into the runtime. */
const SHORT_COPY = 64

/** Bytes that grow at the end. The memory is used again and again, since fresh memory costs more than coding. */
export class ByteList {
  bytes = Buffer.allocUnsafeSlow(1024)
  length = 0

  /** Makes room for `count` more bytes, and returns the memory to write them to. */
  reserve(count: number): Buffer {
    if (this.length + count > this.bytes.length) {
      const larger = Buffer.allocUnsafeSlow(Math.max(this.length + count, this.bytes.length * 2))
      this.bytes.copy(larger, 0, 0, this.length)
      this.bytes = larger
    }
    return this.bytes
  }

  push(byte: number): void {
    this.reserve(1)[this.length++] = byte
  }

  append(source: Uint8Array, from = 0, to = source.length): void {
    const bytes = this.reserve(to - from)
    if (to - from > SHORT_COPY) {
      bytes.set(new Uint8Array(source.buffer, source.byteOffset + from, to - from), this.length)
    } else {
      for (let i = from, out = this.length; i < to; i++) bytes[out++] = source[i]
    }
    this.length += to - from
  }

  appendText(text: string): void {
    this.length += this.reserve(text.length * 3).write(text, this.length)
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
}
