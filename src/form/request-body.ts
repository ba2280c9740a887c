import { endedEarly, tooLarge } from './request.ts'

/** Gathers a body's chunks up to a limit. Its memory follows the bytes, however small the chunks. */
export class BodyBytes {
  length = 0
  private buffer: Uint8Array = new Uint8Array(0)
  private expected = 0
  private readonly room: number

  constructor(
    private readonly maxBytes: number,
    compressed = false,
  ) {
    // Compressed data can outgrow what it holds, by a header and a little for each block.
    this.room = compressed ? maxBytes * 2 + 1024 : maxBytes
  }

  /** Takes the Content-Length, so that a body which is too large is refused unread. */
  expect(contentLength: string | null | undefined): void {
    this.expected = Number(contentLength)
    if (this.expected > this.room) throw tooLarge(this.maxBytes)
  }

  add(chunk: Uint8Array): void {
    const length = this.length + chunk.length
    if (length > this.room) throw tooLarge(this.maxBytes)
    if (this.length === 0) {
      // Most bodies come in one chunk, and need no copy.
      this.buffer = chunk
    } else {
      if (length > this.buffer.length) {
        const larger = new Uint8Array(Math.min(length * 2, this.room))
        larger.set(this.buffer.subarray(0, this.length))
        this.buffer = larger
      }
      this.buffer.set(chunk, this.length)
    }
    this.length = length
  }

  /** Some servers end the stream quietly when the client hangs up. */
  take(): Uint8Array {
    if (this.length < this.expected) throw endedEarly()
    return this.length === this.buffer.length ? this.buffer : this.buffer.subarray(0, this.length)
  }
}
