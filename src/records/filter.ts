// Feeds an input to the record kernels a chunk at a time, and passes on what they write.
import { Buffer } from 'node:buffer'
import { PercentError } from '../codec/errors.ts'
import { Fault } from '../engine/records/codes.ts'
import { RecordKernel } from '../engine/records/kernel.ts'
import type { Choice } from '../engine/records/program.ts'
import { asBuffer } from './buffer.ts'
import { addCensus, type Census, emptyCensus } from './census.ts'
import { asPercentError, type Position, type Remedy, Stop } from './errors.ts'
import { stopFor } from './faults.ts'
import type { Job } from './job.ts'
import { BOM, checkOpening, FIRST_LINE, markLength } from './opening.ts'
import { type Plan, planFor } from './plan.ts'
import type { HeadReader } from './readers/reader.ts'
import type { Row } from './readers/table/sample.ts'
import { RecordServices } from './services.ts'
import type { Place } from './writers/writer.ts'

/** Receives output. The bytes are overwritten once it returns, and it must not use the filter. */
export type Consumer = (bytes: Uint8Array) => void

/** What is known after converting some whole records, apart from their output. */
export interface Summary {
  length: number
  lines: number
  /** The characters after its last line break. */
  characters: number
  census: Census
  /** The choice that is in force at its end. */
  choice: Choice
}

/** Small enough that input and output stay in the processor's cache. */
export const CHUNK_SIZE = 256 * 1024
/** Up to this length, it costs little to read an unfinished record or head anew at each write. */
const SHORT = 4096

/**
 * Converts one input. The output does not depend on the chunking: before a PercentError is thrown, every record that
 * precedes the faulty one has been passed on. Each filter has a memory of its own until it ends or fails.
 */
export class Filter {
  private readonly plan: Plan
  private readonly services: RecordServices
  private readonly kernel: RecordKernel
  private readonly position: Position = { offset: 0, line: 1, column: 1 }
  private stage: 'opening' | 'head' | 'records' = 'opening'
  private head: HeadReader | undefined
  private hasBom = false
  private isBroken = false
  /** The first bytes of the records, kept so that an error about a missing field can list the fields that are there. */
  private start = Buffer.alloc(0)
  /** How many bytes the last attempt has left unconverted. */
  private leftOver = 0
  /** The census of the blocks that other threads have converted. */
  private census: Census

  constructor(
    private readonly job: Job,
    private readonly consume: Consumer,
    private readonly place: Place,
    /** Whether the output has this header already. The head is then left out. It may throw a Stop. */
    private readonly repeats?: (header: Row) => boolean,
  ) {
    this.plan = planFor(job, place)
    const { program, reader } = this.plan
    this.services = new RecordServices(job, this.plan)
    this.kernel = new RecordKernel(program, job.fields.length, this.services)
    this.head = reader.startHead?.()
    this.census = emptyCensus(job)
    if (reader.ends.length === 0) this.kernel.expectRecord()
  }

  /** Memory to read the next chunk into, which saves `write` a copy. */
  space(): Buffer {
    return this.kernel.space(CHUNK_SIZE)
  }

  write(chunk: Uint8Array): void {
    // Read the length first: a chunk from `space` is detached if the memory grows.
    const { length } = chunk
    for (let at = 0; at < length; at += CHUNK_SIZE) {
      const part = length > CHUNK_SIZE ? chunk.subarray(at, at + CHUNK_SIZE) : chunk
      this.kernel.add(part)
      if (this.isDue(part)) this.convert(false)
    }
  }

  /** Says that input has stopped coming for now, as from `tail -f`. Gives what the output waits for, if anything. */
  pause(): string | undefined {
    this.convert(false)
    return this.stage === 'head' ? this.head?.wait : undefined
  }

  /** Converts the rest, and reports which chosen fields the input lacked. */
  end(): Census {
    this.convert(true)
    const { census } = this.summary
    this.abandon()
    return census
  }

  /** For an input that has broken off: converts its whole records, even those that wait for the rest of a head. */
  breakOff(): void {
    try {
      this.isBroken = true
      this.convert(false)
      this.abandon()
    } catch (error) {
      // The break is the fault to report, and may be the cause of this one.
      if (!(error instanceof PercentError)) throw error
    }
  }

  /** Gives up the memory. Any further use throws. */
  abandon(): void {
    this.kernel.release()
  }

  /** Stops at a fault that lies just after all that was written. */
  fail(code: Stop['code'], reason: string, remedies: Remedy[]): never {
    this.convert(false)
    throw this.locate(new Stop(code, reason, this.kernel.length, remedies))
  }

  /** Whether all that was written has been converted, and ends a record. */
  get isBetweenRecords(): boolean {
    return this.stage === 'records' && !this.kernel.isMidRecord
  }

  /** The current choice, or undefined while the head or the first bytes are still being collected. */
  get settledChoice(): Choice | undefined {
    return this.stage === 'records' && !this.wantsStart ? this.services.choice : undefined
  }

  get summary(): Summary {
    const { kernel, services, position, plan } = this
    const { missing } = this
    const names = (missing.length > 0 && plan.reader.namesIn?.(services.choice, this.start.toString())) || []
    const { hasRecords, counts, shapes } = kernel
    const unfilled = this.census.unfilled.filter((column) => !kernel.hasFilled(column))
    const census = addCensus({ hasRecords, unfilled, counts, shapes, missing, names }, this.census)
    const { offset: length, line, column } = position
    return { length, lines: line - 1, characters: column - 1, census, choice: services.choice }
  }

  /**
   * Accounts for records that another filter has converted. This also lets a new filter start in the middle of an
   * input.
   */
  passOver({ length, lines, characters, census, choice }: Summary): void {
    this.move(length, lines, characters)
    this.census = addCensus(this.census, { ...census, names: [] })
    this.startRecords(choice)
  }

  /** The chosen fields that no record has had. A table lacks none, since its columns were checked with its header. */
  private get missing(): number[] {
    return this.head ? [] : this.census.missing.filter((which) => !this.kernel.hasFound(which))
  }

  private get wantsStart(): boolean {
    const isKept = this.plan.reader.namesIn !== undefined && !this.job.options.allowMissing
    return isKept && this.position.offset < FIRST_LINE && this.missing.length > 0
  }

  /** Whether to convert now. A long record that comes in small writes must not be read anew at each of them. */
  private isDue(added: Uint8Array): boolean {
    const { leftOver, stage } = this
    if (leftOver <= SHORT || this.kernel.length >= leftOver * 1.25) return true
    const isLongHead = stage === 'head' && leftOver > FIRST_LINE
    return !isLongHead && this.plan.reader.ends.some((end) => asBuffer(added).includes(end))
  }

  private convert(ended: boolean): void {
    try {
      if (this.stage === 'opening') this.open(ended)
      if (this.stage === 'head') this.readHead(ended)
      if (this.stage === 'records') this.convertRecords(ended)
    } catch (error) {
      const isOutOfMemory = error instanceof RangeError
      if (isOutOfMemory)
        throw this.locate(new Stop('TOO_LARGE', 'There is not enough memory for a record', 0))
      throw error instanceof Stop ? this.locate(error) : error
    }
    this.leftOver = this.kernel.length
  }

  private open(ended: boolean): void {
    const { kernel, plan, job } = this
    const { opening } = plan.reader
    const mark = markLength(kernel.input(0, FIRST_LINE), ended, opening)
    if (mark === undefined) return
    kernel.drop(mark)
    this.position.offset = mark
    this.hasBom = mark > 0
    checkOpening(kernel.input(0, FIRST_LINE - mark), opening, job.options.display === true)
    this.stage = 'head'
  }

  private readHead(ended: boolean): void {
    const { kernel, plan, job } = this
    const head = this.head
      ? this.head.read(kernel, ended, this.isBroken)
      : { choice: plan.reader.choice, end: 0 }
    if (!head) return
    const { rewrites, heading, keepsLines } = plan.writer
    const isRepeated = rewrites && head.header && this.repeats?.(head.header)
    if (isRepeated) {
      const ending = kernel.input(head.end, head.end + 2).toString()
      if (ending === '\r' && !ended) return
      head.end += ending === '\r\n' ? 2 : Math.min(ending.length, 1)
    }
    if (this.place !== 'later') {
      // Plain lines lose their byte order mark. After an earlier input, it would be data.
      if (rewrites && this.hasBom && (job.format !== 'lines' || keepsLines)) this.consume(BOM)
      if (heading) this.consume(Buffer.from(heading))
    }
    if (rewrites && !isRepeated && head.end > 0) this.consume(kernel.input(0, head.end))
    this.advance(head.end)
    this.startRecords(plan.complete(head.choice))
  }

  private startRecords(choice: Choice): void {
    this.services.choice = choice
    this.kernel.choose(choice)
    this.stage = 'records'
  }

  private convertRecords(ended: boolean): void {
    const { kernel, job, services } = this
    for (let hasMore = true; hasMore; ) {
      hasMore = kernel.run(ended, this.consume)
      const { fault, read } = kernel
      if (fault?.code === Fault.InCallback)
        throw Object.assign(services.stop as Stop, { offset: fault.offset })
      if (fault) throw stopFor(fault, job, kernel.input(), read)
      if (read > 0 && this.wantsStart)
        this.start = Buffer.concat([
          this.start,
          kernel.input(0, Math.min(read, FIRST_LINE - this.position.offset)),
        ])
      this.advance(read)
    }
  }

  /** Adds the first `count` buffered bytes to the position, and drops them. */
  private advance(count: number): void {
    if (count === 0) return
    this.move(count, ...this.kernel.measure(count))
    this.kernel.drop(count)
  }

  private move(length: number, lines: number, characters: number): void {
    const { position } = this
    position.offset += length
    position.line += lines
    position.column = (lines > 0 ? 1 : position.column) + characters
  }

  private locate(stop: Stop): PercentError {
    this.advance(stop.offset)
    this.abandon()
    return asPercentError(stop, this.job, this.position)
  }
}
