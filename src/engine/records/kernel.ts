// Runs the record kernels on one input. Its callers never see an address: their offsets count from the start of the
// buffered input.
import { Buffer } from 'node:buffer'
import { DOUBLED } from '../../../assembly/portable/records/kinds.ts'
import * as at from '../../../assembly/portable/records/layout.ts'
import { LF } from '../ascii.ts'
import type { Imports } from '../plain/host.ts'
import type { Rule } from '../rule.ts'
import { FAILED, FAULT_IN_HOST, UNFINISHED } from './codes.ts'
import { Instance } from './instance.ts'
import { type Choice, type Program, writeChoice, writeProgram } from './program.ts'

/** What the kernels ask of the runtime. A number in place of a result is the offset of a fault in what was given. */
export interface Host {
  convertInCharset(text: string, rule: Rule): string | number
  /**
   * Takes a JSON list of names and values, and gives the JSON of an object. `form` gives what they came from.
   * Only ASCII shapes the tree, so both strings hold UTF-8 as a character for each byte, which saves transcoding.
   */
  nestPairs(json: string, form: () => Uint8Array): string | number
  /** Gives a new choice if the comment is a directive that changes it. */
  readDirective(comment: string): Choice | undefined | number
}

export interface KernelFault {
  code: number
  offset: number
  /** The index of the chosen field that it concerns, where that matters. */
  which: number
}

/** The input that the memory has room for at first. */
const FIRST_CAPACITY = 640 * 1024

/** An idle instance, kept for the next input, since starting one takes longer than converting a small file. */
let spare: Instance | undefined

export class RecordKernel {
  private held: Instance | undefined
  private readonly fieldCount: number
  private capacity = 0
  private bytes!: Buffer
  private words!: Int32Array

  constructor(
    private readonly program: Program,
    chosen: number,
    host: Host,
  ) {
    // Plain lines have no chosen field, but the line itself counts as one.
    this.fieldCount = Math.max(chosen, 1)
    const instance = spare ?? new Instance()
    spare = undefined
    this.held = instance
    instance.imports = this.importsFor(host)
    this.grow(0)
    this.words.fill(0, at.STATE >> 2, at.STATE_END >> 2)
    this.bytes.fill(0, at.IS_FOUND, at.IS_FOUND + this.fieldCount)
    this.bytes[at.RECORDS - 1] = LF
    this.words[at.INPUT_END >> 2] = at.RECORDS
    writeProgram(instance.memory, program)
    this.makeRoom(0)
  }

  /** Gives up the instance. Its memory may go to another input, so any further use throws. */
  release(): void {
    const { instance } = this
    instance.imports = undefined
    if (!instance.hasGrown) spare = instance
    this.held = undefined
    this.capacity = 0
  }

  private get instance(): Instance {
    if (!this.held) throw new Error('This input has ended')
    return this.held
  }

  get isWasm(): boolean {
    return this.instance.isWasm
  }

  /** The number of bytes of buffered input. */
  get length(): number {
    return this.words[at.INPUT_END >> 2] - at.RECORDS
  }

  /** Some of those bytes, valid until the next change. */
  input(from = 0, to = this.length): Buffer {
    return this.bytes.subarray(at.RECORDS + from, at.RECORDS + Math.min(to, this.length))
  }

  /** The memory that the next `count` bytes will be added to. */
  space(count: number): Buffer {
    this.makeRoom(count)
    const end = at.RECORDS + this.length
    return this.bytes.subarray(end, end + count)
  }

  /** Appends input. A chunk that was read into `space` is copied onto itself, which takes no time. */
  add(chunk: Uint8Array): void {
    this.makeRoom(chunk.length)
    const end = this.words[at.INPUT_END >> 2]
    this.bytes.set(chunk, end)
    this.bytes[end + chunk.length] = LF
    this.words[at.INPUT_END >> 2] = end + chunk.length
  }

  /** Forgets the first `count` bytes. */
  drop(count: number): void {
    if (count > 0) this.instance.kernels.dropInput(count)
  }

  choose(choice: Choice): void {
    writeChoice(this.instance.memory, choice, this.fieldCount)
    this.words[at.MARKED_TO >> 2] = 0
  }

  /** Makes even an empty input one record. */
  expectRecord(): void {
    this.words[at.IS_MID_RECORD >> 2] = 1
  }

  /**
   * Converts the whole records in the buffer, and gives `emit` their output. Returns true if it must be called again.
   */
  run(ended: boolean, emit: (output: Buffer) => void): boolean {
    const hasMore = this.instance.kernels.run(ended)
    const { bytes, words } = this
    const start = words[at.OUTPUT_AREA >> 2]
    const end = words[at.WRITTEN_TO >> 2]
    if (end === start) return Boolean(hasMore)
    emit(bytes.subarray(start, end))
    const held = words[at.HELD_LENGTH >> 2]
    if (held > 0) bytes.copyWithin(start, end, end + held)
    return Boolean(hasMore)
  }

  /** How many bytes the last run has converted. */
  get read(): number {
    return this.words[at.READ_TO >> 2] - at.RECORDS
  }

  /** What has stopped the last run, if anything has. */
  get fault(): KernelFault | undefined {
    const { words } = this
    const code = words[at.FAULT >> 2]
    if (code === 0) return undefined
    return { code, offset: words[at.FAULT_AT >> 2] - at.RECORDS, which: words[at.FAULT_FIELD >> 2] }
  }

  get isMidRecord(): boolean {
    return this.length > 0 || this.words[at.IS_MID_RECORD >> 2] !== 0
  }

  get hasRecords(): boolean {
    return this.words[at.HAS_RECORDS >> 2] !== 0
  }

  get hasParam(): boolean {
    return this.words[at.HAS_PARAM >> 2] !== 0
  }

  hasFound(which: number): boolean {
    return this.bytes[at.IS_FOUND + which] !== 0
  }

  /** How many LFs there are before an offset, and how many characters after the last of them. */
  measure(to: number): [lines: number, characters: number] {
    const { kernels } = this.instance
    const end = at.RECORDS + to
    const lines = kernels.countLines(at.RECORDS, end)
    const endsLine = lines > 0 && this.bytes[end - 1] === LF
    if (endsLine) return [lines, 0]
    return [
      lines,
      kernels.countCharacters(lines > 0 ? this.bytes.lastIndexOf(LF, end - 1) + 1 : at.RECORDS, end),
    ]
  }

  /** Gives a function that reads the row at an offset, by the current choice. It gives nothing for an unfinished one. */
  rowReader(limit: number, ended: boolean): (start: number) => [cells: string[], end: number] | undefined {
    const { kernels } = this.instance
    const { bytes, words } = this
    kernels.markInput()
    return (start) => {
      const cells: string[] = []
      for (let stop = at.RECORDS + start; ; stop++) {
        stop = kernels.sampleCell(stop, at.RECORDS + limit, ended)
        if (stop === UNFINISHED) return undefined
        const text = bytes.toString('utf8', words[at.CELL_START >> 2], words[at.CELL_END >> 2])
        cells.push(words[at.CELL_QUOTING >> 2] === DOUBLED ? text.replaceAll('""', '"') : text)
        if (bytes[stop] !== words[at.JOB_SEPARATOR >> 2]) return [cells, stop - at.RECORDS]
      }
    }
  }

  /** Moves the later areas up if `count` more bytes would not fit the input's area. */
  private makeRoom(count: number): void {
    const needed = this.length + count
    if (needed < this.capacity) return
    const capacity = Math.max(FIRST_CAPACITY, (needed + (needed >> 1)) & ~63)
    const marks = at.RECORDS + capacity + at.SLACK
    const unquoted = marks + (capacity >> 3) + at.SLACK
    const unescaped = unquoted + capacity + at.SLACK
    const output = unescaped + capacity + at.SLACK
    const held = this.words[at.HELD_LENGTH >> 2]
    const heldAt = this.words[at.OUTPUT_AREA >> 2]
    this.grow(output + held + at.OUTPUT_BATCH + at.SLACK)
    this.bytes.copyWithin(output, heldAt, heldAt + held)
    this.words.set([marks, unquoted, unescaped, output], at.MARKS_AREA >> 2)
    this.words[at.MARKED_TO >> 2] = 0
    this.capacity = capacity
  }

  private grow(size: number): void {
    const { instance } = this
    instance.grow(size)
    this.bytes = Buffer.from(instance.memory.bytes.buffer)
    this.words = instance.memory.words
    this.words[at.MEMORY_END >> 2] = this.bytes.length
  }

  private importsFor(host: Host): Imports {
    const text = (from: number, to: number) => this.bytes.toString('utf8', from, to)
    const growMemory = (out: number, count: number) => {
      if (out + count + at.SLACK > this.bytes.length) this.grow(out + count + at.SLACK)
    }
    /** Writes the host's result at `out`, or notes its fault. */
    const answer = (
      result: string | number,
      out: number,
      from: number,
      encoding: BufferEncoding = 'utf8',
    ) => {
      this.instance.enter()
      if (typeof result === 'number') {
        this.words.set([FAULT_IN_HOST, from + result], at.FAULT >> 2)
        return FAILED
      }
      growMemory(out, result.length * 3)
      return out + this.bytes.write(result, out, encoding)
    }
    return {
      growMemory,
      convertInCharset: (from, to, out, rule) =>
        answer(host.convertInCharset(text(from, to), this.program.rules[rule]), out, from),
      nestPairs: (out, end, from, to) =>
        answer(
          host.nestPairs(this.bytes.toString('latin1', out, end), () => this.bytes.subarray(from, to)),
          out,
          from,
          'latin1',
        ),
      readDirective: (from, to) => {
        const choice = host.readDirective(text(from, to))
        if (typeof choice === 'number') return answer(choice, 0, from)
        if (choice) this.choose(choice)
        return 0
      },
    }
  }
}
