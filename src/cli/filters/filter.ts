import { ByteList } from '../byte-list.ts'
import { DataError } from '../errors.ts'
import { Position } from './position.ts'

/** Receives output. The bytes are overwritten once it returns. */
export type Emit = (bytes: Buffer) => void

/** What becomes of a UTF-8 byte order mark at the start of the input. */
export type BomPolicy = 'drop' | 'copy' | 'data'

/** Small enough that input and output stay in the processor's cache. */
export const CHUNK_SIZE = 256 * 1024
export const DEFAULT_MAX_RECORD = 4 * 1024 * 1024

const BOM = Buffer.from('\ufeff')
/** An unfinished record is read anew as it grows: freely while short, then this often, then on doubling. */
const SHORT_RECORD = 1024
const EAGER_ATTEMPTS = 100

/**
 * Converts one input, given in chunks. The output does not depend on the chunking: before a
 * DataError is thrown, every record that precedes the faulty one has been emitted.
 */
export abstract class Filter {
  /** Gives a span of the input again. Where that can be done, lines are counted only after an error. */
  reread?: (from: number, to: number) => Iterable<Buffer>
  private readonly held = new ByteList()
  private readonly position = new Position()
  /** The span of the input, less its byte order mark, that has been converted. */
  private readonly done = { from: 0, to: 0 }
  private attempts = 0
  private leftOver = 0

  constructor(
    protected readonly emit: Emit,
    private bom: BomPolicy,
  ) {}

  /** Memory to read the next chunk into, which saves `write` a copy. */
  space(): Buffer {
    return this.held.reserve(CHUNK_SIZE).subarray(this.held.length, this.held.length + CHUNK_SIZE)
  }

  write(chunk: Uint8Array): void {
    const { held } = this
    for (let at = 0; at < chunk.length; at += CHUNK_SIZE) {
      if (chunk.buffer === held.bytes.buffer) held.length += chunk.length
      else held.append(chunk.subarray(at, at + CHUNK_SIZE))
      if (
        this.leftOver < SHORT_RECORD ||
        this.attempts++ < EAGER_ATTEMPTS ||
        held.length > this.leftOver * 2
      ) {
        this.drain(false)
      }
    }
  }

  end(): void {
    this.drain(true)
  }

  /** Stops at a fault that lies just after all that was written. */
  fail(message: string): never {
    this.drain(false)
    throw this.locate(new DataError(message, this.held.length))
  }

  /** Converts and emits the complete records, and returns where they end. It emits nothing if it throws. */
  protected abstract convert(bytes: Buffer, last: boolean): number

  /** Where the record starts in which the last call to `convert` found a fault. */
  protected abstract recordStart(bytes: Buffer, fault: number): number

  private drain(last: boolean): void {
    if (!this.passBom(last)) return
    const bytes = this.held.view()
    let used: number
    try {
      used = this.convertUpToFault(bytes, last)
    } catch (error) {
      throw error instanceof DataError ? this.locate(error) : error
    }
    if (used > 0) {
      if (!this.reread) this.position.advance(bytes.subarray(0, used))
      this.done.to += used
      this.held.shift(used)
      this.attempts = 0
    }
    this.leftOver = this.held.length
  }

  private convertUpToFault(bytes: Buffer, last: boolean): number {
    try {
      return this.convert(bytes, last)
    } catch (error) {
      // An earlier record may hold a fault of a kind that is looked for later: then that one is thrown.
      const start = error instanceof DataError ? this.recordStart(bytes, error.offset) : 0
      if (start > 0) this.convertUpToFault(bytes.subarray(0, start), true)
      throw error
    }
  }

  /** Returns false while it is too soon to tell whether there is a mark. */
  private passBom(last: boolean): boolean {
    if (this.bom === 'data') return true
    const head = this.held.view().subarray(0, BOM.length)
    if (head.equals(BOM)) {
      if (this.bom === 'copy') this.emit(head)
      this.held.shift(BOM.length)
      this.done.from = this.done.to = BOM.length
    } else if (!last && head.equals(BOM.subarray(0, head.length))) {
      return false
    }
    this.bom = 'data'
    return true
  }

  private locate(error: DataError): DataError {
    for (const bytes of this.reread?.(this.done.from, this.done.to) ?? []) this.position.advance(bytes)
    this.position.advance(this.held.view().subarray(0, error.offset))
    error.line = this.position.line
    error.column = this.position.column
    return error
  }
}
