// Input that is nothing but values: one for each line, one before each NUL, or one in all.
import { Buffer } from 'node:buffer'
import { tailStart } from '../codec/cuts.ts'
import { CR, LF } from '../engine/ascii.ts'
import { ByteList } from '../engine/byte-list.ts'
import { DISPLAY } from '../engine/flags.ts'
import { FORMAT_LINES, type RecordKernel, recordKernel, WRITE_VALUES } from '../engine/records.ts'
import { Rule } from '../engine/rule.ts'
import { Converter, splitByNul } from './converter.ts'
import { moved, Stop, tooLarge } from './errors.ts'
import { type Emit, Filter, type Supply } from './filter.ts'
import type { Job } from './job.ts'

/** A value up to this length waits for its end, so that an error leaves no half of it in the output. */
const MAX_WAITING = 64 * 1024
/** Of all rules, this holds back the most: half an escape, half a character, or a CR. */
const CAUTIOUS = new Rule(true, DISPLAY, '')
/** How far from the end of what has come a cut is sought, where no rule says which is safe. */
const TRIAL_CUTS = [320, 256]

/** Converts values of any length. */
export class ValueFilter extends Filter {
  /** What ends a value in the input. With none, the input is one value. */
  private readonly split: number | undefined
  /** What ends each result. With none, a line keeps the end that it came with. */
  readonly terminator: number | undefined
  /** The codec's own `lines` does the whole job. */
  private readonly plainLines: boolean
  /** A value has to be converted in one piece. */
  private readonly indivisible: boolean
  private readonly guardsNul: boolean
  private readonly converter: Converter
  private readonly kernel: RecordKernel | undefined
  private readonly output = new ByteList()
  /** Part of a value has been emitted, but not its terminator. */
  private midValue = false

  /** With `alone`, there is no other input in the output. */
  constructor(job: Job, emit: Emit, alone: boolean) {
    const { whole, text, nullInput, display, binary, times = 1 } = job.options
    const split = whole || text ? undefined : nullInput ? 0 : LF
    super(job, emit, { isRaw: split !== LF, isText: false, needsLf: !binary })
    const terminator = job.options.null ? 0 : split === LF || (whole && alone) ? undefined : LF
    this.split = split
    this.terminator = terminator
    this.plainLines = split === LF && terminator === undefined && !job.charset
    this.indivisible = job.charset !== undefined || times > 1
    this.guardsNul = terminator === 0 && job.command === 'decode' && !display

    const separators = terminator === 0 ? '\0' : split === undefined && alone ? '' : '\r\n'
    this.converter = new Converter(job, job.command === 'encode' ? '' : separators, this.plainLines)
    if (split === undefined || terminator === undefined) return
    const writing = this.converter.writing(WRITE_VALUES, this.guardsNul ? '\0' : '', terminator)
    const finding = {
      format: FORMAT_LINES,
      traits: 0,
      separator: split,
      marks: String.fromCharCode(split),
      choice: new Int32Array(0),
    }
    this.kernel = writing && recordKernel(finding, writing, job.maxRecord)
  }

  protected convert(bytes: Buffer, supply: Supply): number {
    const { split, terminator, job } = this
    const lineStart = (at: number) => (split === undefined ? 0 : bytes.subarray(0, at).lastIndexOf(split) + 1)
    const open = lineStart(bytes.length)
    let end = bytes.length
    if (this.indivisible && !job.options.display) {
      for (let start = 0, next: number; end - start > job.maxRecord; start = next) {
        next = lineStart(start + job.maxRecord + 1)
        if (next > start) continue
        this.convertValues(bytes.subarray(0, start))
        throw tooLarge('A value that cannot be converted in parts', job.maxRecord, start)
      }
    }
    if (supply !== 'ended') {
      const waits =
        end - open <=
        (this.indivisible ? Math.max(job.maxRecord, MAX_WAITING) : split === undefined ? 0 : MAX_WAITING)
      end = waits ? open : this.indivisible ? this.tryCuts(bytes, open) : tailStart(bytes, open, CAUTIOUS)
    }
    this.convertValues(bytes.subarray(0, end))
    if (supply === 'ended' && terminator !== undefined && (this.midValue || split === undefined)) {
      this.emit(Uint8Array.of(terminator))
    }
    return end
  }

  /** A place at which the two parts of a value give what the whole gives or, failing that, its start. */
  private tryCuts(bytes: Buffer, start: number): number {
    const converted = (from: number, to?: number) =>
      Buffer.from(this.converter.convert(bytes.subarray(from, to)))
    const whole = converted(start)
    for (let cut = bytes.length - TRIAL_CUTS[0]; cut < bytes.length - TRIAL_CUTS[1]; cut++) {
      const rest = converted(cut)
      const length = whole.length - rest.length
      if (rest.equals(whole.subarray(length)) && converted(start, cut).equals(whole.subarray(0, length)))
        return cut
    }
    this.convertValues(bytes.subarray(0, start))
    throw tooLarge('A value that cannot be converted in parts', this.job.maxRecord, start)
  }

  private convertValues(bytes: Buffer): void {
    const { split, output } = this
    if (split !== undefined && !this.plainLines) {
      output.length = 0
      try {
        for (let at = 0; at < bytes.length; ) at = this.convertSome(bytes, at, split)
      } finally {
        this.emit(output.view())
      }
      return
    }
    try {
      this.emit(this.convertValue(bytes))
    } catch (error) {
      const start =
        error instanceof Stop && this.plainLines ? bytes.subarray(0, error.offset).lastIndexOf(LF) + 1 : 0
      // The lines before it may hold a fault of a kind that is looked for later: then that one is thrown.
      if (start > 0) this.convertValues(bytes.subarray(0, start))
      throw error
    }
  }

  /** Adds the values that the kernel takes, or else one, to the output. Returns where they end. */
  private convertSome(bytes: Buffer, start: number, split: number): number {
    const { output, terminator } = this
    const progress = this.kernel?.run(bytes, start)
    this.midValue = false
    if (progress?.read) {
      output.append(progress.output)
      return start + progress.read
    }
    const found = bytes.indexOf(split, start)
    const next = found < 0 ? bytes.length : found + 1
    const end =
      found < 0 ? next : split === LF && found > start && bytes[found - 1] === CR ? found - 1 : found
    try {
      output.append(this.convertValue(bytes.subarray(start, end)))
    } catch (error) {
      throw moved(error, (offset) => start + offset)
    }
    this.midValue = found < 0
    if (terminator === undefined) output.append(bytes.subarray(end, next))
    else if (found >= 0) output.push(terminator)
    return next
  }

  /** The codec guards against escapes. A raw NUL would end its result too. */
  private convertValue(value: Buffer): Buffer {
    const nul = this.guardsNul ? value.indexOf(0) : -1
    if (nul >= 0 && (this.job.options.invalid ?? 'throw') === 'throw') throw splitByNul(nul)
    const result = this.converter.convert(value)
    return nul < 0 ? result : Buffer.from(result.toString('latin1').replaceAll('\0', '%00'), 'latin1')
  }
}
