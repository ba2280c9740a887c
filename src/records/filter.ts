import { Buffer } from 'node:buffer'
import type { PercentError } from '../codec/errors.ts'
import { CR, LF } from '../engine/ascii.ts'
import { ByteList } from '../engine/byte-list.ts'
import { asBuffer } from './buffer.ts'
import { asPercentError, ENCODING, type Remedy, remedy, Stop } from './errors.ts'
import type { Job } from './job.ts'
import { Position } from './position.ts'

/** Receives output. The bytes are overwritten once it returns, and it must not use this package. */
export type Emit = (bytes: Uint8Array) => void

/** What may follow the bytes in hand: more, more but not soon, or nothing. */
export type Supply = 'flowing' | 'paused' | 'ended'

/** What a kind of input should start like. */
export interface Opening {
  /** It is any bytes, so nothing is checked, and a byte order mark is data. */
  isRaw: boolean
  /** It is text, so UTF-16 is a mistake. */
  isText: boolean
  /** Its lines end in LF or CRLF, so a text with only CR is a mistake. */
  needsLf: boolean
}

/** Small enough that input and output stay in the processor's cache. */
export const CHUNK_SIZE = 256 * 1024
/** How far a first LF is waited for. */
const FIRST_LINE = 64 * 1024

const BOM = Buffer.from('\ufeff')
/** An unfinished record is read anew as it grows: freely while short, then this often, then on doubling. */
const SHORT_RECORD = 1024
const EAGER_ATTEMPTS = 100

/**
 * Converts one input, given in chunks. The output does not depend on the chunking: before a
 * PercentError is thrown, every record that precedes the faulty one has been emitted.
 */
export abstract class Filter {
  /** Gives a span of the input again. Where that can be done, lines are counted only after an error. */
  reread: ((from: number, to: number) => Iterable<Buffer>) | undefined
  protected readonly held = new ByteList()
  private readonly position = new Position()
  /** The span of the input, less its byte order mark, that has been converted. */
  private readonly done = { from: 0, to: 0 }
  private isOpen = false
  private attempts = 0
  private leftOver = 0

  constructor(
    protected readonly job: Job,
    protected readonly emit: Emit,
    private readonly opening: Opening,
  ) {}

  /** The chosen fields that no record has had. */
  get missing(): string[] {
    return []
  }

  /** Memory to read the next chunk into, which saves `write` a copy. No other filter may run until this one ends. */
  space(): Buffer {
    const { held } = this
    return asBuffer(held.reserve(CHUNK_SIZE)).subarray(held.length, held.length + CHUNK_SIZE)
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
        this.drain('flowing')
      }
    }
  }

  /** Says that input has stopped coming for now, as from `tail -f`. */
  pause(): void {
    this.drain('paused')
  }

  end(): void {
    this.drain('ended')
  }

  /** Stops at a fault that lies just after all that was written. */
  fail(code: Stop['code'], reason: string, remedies: Remedy[]): never {
    this.drain('flowing')
    throw this.locate(new Stop(code, reason, this.held.length, remedies))
  }

  /** The input's UTF-8 byte order mark, which `convert` does not see, or no bytes. */
  protected get bom(): Buffer {
    return BOM.subarray(0, this.done.from)
  }

  /** Converts and emits the complete records, and returns where they end. */
  protected abstract convert(bytes: Buffer, supply: Supply): number

  private drain(supply: Supply): void {
    const { held } = this
    let used = 0
    try {
      this.isOpen ||= this.open(supply === 'ended')
      if (this.isOpen) used = this.convert(asBuffer(held.view()), supply)
    } catch (error) {
      throw error instanceof Stop ? this.locate(error) : error
    }
    if (used > 0) {
      if (!this.reread) this.position.advance(asBuffer(held.view()).subarray(0, used))
      this.done.to += used
      held.shift(used)
      this.attempts = 0
    }
    this.leftOver = held.length
  }

  /** Checks how the input starts, and passes its byte order mark. Returns false while it is too soon to tell. */
  private open(ended: boolean): boolean {
    const { isRaw, isText, needsLf } = this.opening
    const head = asBuffer(this.held.view()).subarray(0, FIRST_LINE)
    if (isRaw) return true
    if (!ended && head.length < BOM.length && !(head[0] < BOM[0])) return false
    const lf = head.indexOf(LF)
    if (needsLf && lf < 0 && !ended && head.length < FIRST_LINE) return false
    // `show` takes any bytes, so there a NUL must bear the mark out.
    const mayBeWide =
      isText || (this.job.options.display && head.subarray(0, lf < 0 ? undefined : lf).includes(0))
    if (mayBeWide && head[0] >= 0xfe && head[1] >= 0xfe) {
      throw new Stop('INVALID_UTF8', 'This looks like UTF-16, not UTF-8', 0, [ENCODING])
    }
    if (needsLf && lf < 0) {
      const cr = head.subarray(0, FIRST_LINE - 1).indexOf(CR)
      const reason = "The lines end in CR alone; change that to LF, as tr '\\r' '\\n' does"
      if (cr >= 0)
        throw new Stop('BAD_RECORD', reason, cr, [remedy('whole', undefined, 'if this is one value')])
    }
    if (head.subarray(0, BOM.length).equals(BOM)) {
      this.held.shift(BOM.length)
      this.done.from = this.done.to = BOM.length
    }
    return true
  }

  private locate(stop: Stop): PercentError {
    const { position, done } = this
    for (const bytes of this.reread?.(done.from, done.to) ?? []) position.advance(bytes)
    position.advance(asBuffer(this.held.view()).subarray(0, stop.offset))
    return asPercentError(stop, this.job, done.to + stop.offset, position.line, position.column)
  }
}
