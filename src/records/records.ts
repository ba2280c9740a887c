import { ByteList } from '../engine/byte-list.ts'
import {
  type Finding,
  type RecordKernel,
  recordKernel,
  recordWindow,
  type Writing,
} from '../engine/records.ts'
import { tooLarge } from './errors.ts'
import { type Emit, Filter, type Supply } from './filter.ts'
import { bitOf, type Format, type Scan, UNFINISHED } from './format.ts'
import type { Job } from './job.ts'

/** What is made of each record. */
export interface Action {
  /** The output holds the input's other bytes too. */
  readonly copies: boolean
  /** How the kernels do the same, if they can. */
  writing(): Writing | undefined
  write(bytes: Buffer, start: number, end: number, scan: Scan, output: ByteList): void
}

/** Lets the kernels take all the records that they can, and gives each of the others to a format and an action. */
export class RecordFilter extends Filter {
  private readonly output = new ByteList()
  private hasHead = false
  private finding: Finding | undefined
  private kernel: RecordKernel | undefined

  /** With `follows`, the output holds an earlier input, after which a byte order mark would be data. */
  constructor(
    job: Job,
    emit: Emit,
    private readonly format: Format,
    private readonly action: Action,
    private readonly follows: boolean,
  ) {
    const needsLf = job.format !== 'csv' && job.format !== 'tsv'
    super(job, emit, { isRaw: false, isText: true, needsLf })
  }

  override get missing(): string[] {
    return this.job.fields.filter((_, field) => !(this.format.found & bitOf(field)))
  }

  override space(): Buffer {
    if (this.held.bytes.length === 0) this.held.bytes = recordWindow() ?? this.held.bytes
    return super.space()
  }

  protected convert(bytes: Buffer, supply: Supply): number {
    const { format, output } = this
    let at = this.hasHead ? 0 : format.readHead(bytes, supply)
    if (at === UNFINISHED) return 0
    output.length = 0
    if (!this.hasHead && this.action.copies && !this.follows) output.append(this.bom)
    this.hasHead = true
    if (this.action.copies) output.append(bytes.subarray(0, at))
    try {
      while (at < bytes.length) {
        at = this.convertMany(bytes, at)
        const end = at < bytes.length ? this.convertOne(bytes, at, supply === 'ended') : UNFINISHED
        if (end === UNFINISHED) break
        at = end
      }
    } finally {
      this.emit(output.view())
    }
    return at
  }

  private convertMany(bytes: Buffer, start: number): number {
    const { format, output } = this
    if (format.finding !== this.finding) {
      this.finding = format.finding
      const writing = this.action.writing()
      this.kernel = this.finding && writing && recordKernel(this.finding, writing, this.job.maxRecord)
    }
    if (!this.kernel) return start
    const progress = this.kernel.run(bytes, start)
    format.found |= progress.found
    // A long run is not worth copying.
    if (progress.output.length < 16_384) {
      output.append(progress.output)
    } else {
      const before = output.view()
      output.length = 0
      this.emit(before)
      this.emit(progress.output)
    }
    return start + progress.read
  }

  private convertOne(bytes: Buffer, start: number, ended: boolean): number {
    const { output } = this
    const { maxRecord } = this.job
    const scan: Scan = { spans: [], isBlank: false }
    // Seeing no more than this makes the outcome the same however much has come.
    const seen = bytes.subarray(0, start + maxRecord + 1)
    const end = this.format.scan(seen, start, ended && bytes.length - start <= maxRecord, scan)
    if ((end === UNFINISHED ? seen.length : end) - start > maxRecord)
      throw tooLarge('This record', maxRecord, start)
    if (end === UNFINISHED) return end
    const { length } = output
    try {
      this.action.write(bytes, start, end, scan, output)
    } catch (error) {
      output.length = length
      throw error
    }
    return end
  }
}
