// When zlib meets damage, it drops all that the same call has unpacked, and how much that is depends on the chunks. So a
// spare unpacker is brought up to the damage, and then given one byte at a time.
import type { Transform } from 'node:stream'

export class Spare {
  private unpacked = 0
  /** Output is kept from this offset on. */
  private from = Number.POSITIVE_INFINITY
  private readonly kept: Buffer[] = []
  private onError = () => {}

  constructor(private readonly unpacker: Transform) {
    unpacker.on('error', () => this.onError())
    unpacker.on('data', (chunk: Buffer) => {
      if (this.unpacked + chunk.length > this.from)
        this.kept.push(chunk.subarray(Math.max(this.from - this.unpacked, 0)))
      this.unpacked += chunk.length
    })
  }

  /** Settles when the bytes have been unpacked, or have failed. */
  write(bytes: Uint8Array): Promise<void> {
    return new Promise((resolve) => {
      this.onError = resolve
      this.unpacker.write(bytes, () => resolve())
    })
  }

  /** Gives the output that follows the first `from` bytes. The first `sound` bytes of the chunk are known to be good. */
  async salvage(chunk: Buffer, sound: number, from: number): Promise<Buffer[]> {
    this.from = from
    await this.write(chunk.subarray(0, sound))
    for (let at = sound; at < chunk.length && !this.unpacker.destroyed; at++)
      await this.write(chunk.subarray(at, at + 1))
    return this.kept
  }
}
