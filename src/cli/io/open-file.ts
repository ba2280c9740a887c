// A regular file that is being read. Blocking reads are quicker than those of the thread pool, and never wait for long.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { CHUNK_SIZE } from '../../records/filter.ts'
import { InputError } from '../errors.ts'

/** A name that is not UTF-8 can be given only as bytes. */
export type Path = string | Buffer

export const STDIN = 0
/** Signals are handled only between turns of the event loop. */
const CHUNKS_PER_TURN = 16

export class OpenFile {
  readonly fd: number
  /** Its length when it was opened. */
  readonly size: number
  /** The end of the furthest read. */
  private reached = 0
  private isOpen = true

  constructor(path: Path) {
    this.fd = path === '-' ? STDIN : openSync(path, 'r')
    this.size = fstatSync(this.fd).size
  }

  async *chunks(nextSpace: () => Buffer): AsyncGenerator<Buffer> {
    for (let chunks = 1; this.isOpen; chunks++) {
      const space = nextSpace()
      const count = readSync(this.fd, space)
      if (count === 0) return this.checkEnd()
      this.reached += count
      yield space.subarray(0, count)
      if (chunks % CHUNKS_PER_TURN === 0) await new Promise(setImmediate)
    }
  }

  readAt(into: Uint8Array, position: number): number {
    const count = readSync(this.fd, into, 0, into.length, position)
    if (count > 0) this.reached = Math.max(this.reached, position + count)
    return count
  }

  /** Its first bytes, once more. Each chunk overwrites the one before. */
  *start(length: number): Generator<Buffer> {
    const space = Buffer.allocUnsafe(CHUNK_SIZE)
    for (let at = 0, count = 1; at < length && count > 0; at += count) {
      count = this.readAt(space.subarray(0, length - at), at)
      yield space.subarray(0, count)
    }
  }

  close(): void {
    this.isOpen = false
    if (this.fd !== STDIN) closeSync(this.fd)
  }

  /** Throws if the file has shrunk. Only a change counts: the files of /proc and /sys are not as long as they claim. */
  checkEnd(): void {
    const { size } = fstatSync(this.fd)
    if (size !== this.size && size < Math.max(this.size, this.reached))
      throw new InputError(`It was cut short while it was read, and now has ${size} bytes`)
  }
}
