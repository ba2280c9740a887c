// Runs the record kernels on one input. Its callers never see an address: their offsets count from the start of the
// buffered input.
import { Buffer } from 'node:buffer'
import { plainRecords, recordsBinary } from '#records-binary'
import { Fault } from '../../../assembly/portable/bytes/faults.ts'
import { Kernel } from '../../../assembly/portable/bytes/layout.ts'
import { SPARE_ROOM } from '../../../assembly/portable/bytes/output.ts'
import { UNFINISHED } from '../../../assembly/portable/formats/codes.ts'
import {
  COLUMNS,
  Column,
  Field,
  IS_FOUND,
  Job,
  OUTPUT_BATCH,
  Quoting,
  RECORDS,
  State,
} from '../../../assembly/portable/formats/layout.ts'
import { Conversion, FRAMES } from '../../../assembly/portable/values/layout.ts'
import { LF } from '../ascii.ts'
import { Instance, type Module } from '../instance.ts'
import { readCounts } from '../patterns.ts'
import type { RecordExports } from '../plain/records.ts'
import { callbacksFor, type Services } from './callbacks.ts'
import { type Choice, type Program, writeChoice, writeProgram } from './program.ts'

export interface KernelFault {
  code: Fault
  offset: number
  detail: number
}

export interface RowReader {
  /** Where the row at an offset ends. Gives nothing if it is unfinished. */
  endOf(start: number): number | undefined
  /** The number of cells that the last `endOf` has passed. */
  width(): number
  /** The row must be finished. */
  cellsOf(start: number): string[]
}

type RecordInstance = Instance<RecordExports>

const MODULE: Module<RecordExports> = { binary: recordsBinary, plain: plainRecords, pages: 104 }

/** Whether the record kernels can run as Wasm here. */
export const hasRecordWasm = (): boolean => new Instance(MODULE).isWasm

/** The input that the memory has room for at first. */
const FIRST_CAPACITY = 640 * 1024

/** Idle instances, kept for the next inputs, since starting one takes longer than converting a small file. */
const spares: RecordInstance[] = []
const MOST_SPARES = 8

export class RecordKernel {
  private held: RecordInstance | undefined
  private readonly fieldCount: number
  private choice: Choice | undefined
  private capacity = 0
  private bytes!: Buffer
  private words!: Int32Array

  constructor(
    private readonly program: Program,
    chosen: number,
    services: Services,
  ) {
    // Plain lines have no chosen field, but the line itself counts as one.
    this.fieldCount = Math.max(chosen, 1)
    const instance = spares.pop() ?? new Instance(MODULE)
    this.held = instance
    instance.callbacks = callbacksFor(services, program.rules, {
      bytes: () => this.bytes,
      grow: (size) => this.grow(size),
      enter: () => this.instance.enter(),
      choose: (choice) => this.choose(choice),
    })
    this.grow(0)
    this.words.fill(0, Kernel.Fault >> 2, State.End >> 2)
    this.bytes.fill(0, IS_FOUND, IS_FOUND + this.fieldCount)
    this.bytes[RECORDS - 1] = LF
    this.words[State.InputEnd >> 2] = RECORDS
    writeProgram(instance.memory, program)
    this.makeRoom(0)
  }

  /** Gives up the instance. Its memory may go to another input, so any further use throws. */
  release(): void {
    const instance = this.held
    if (!instance) return
    instance.callbacks = undefined
    if (!instance.hasGrown && spares.length < MOST_SPARES) spares.push(instance)
    this.held = undefined
    this.capacity = 0
  }

  private get instance(): RecordInstance {
    if (!this.held) throw new Error('This input has ended')
    return this.held
  }

  /** The number of bytes of buffered input. */
  get length(): number {
    return this.words[State.InputEnd >> 2] - RECORDS
  }

  /** Some of those bytes, valid until the next change. */
  input(from = 0, to = this.length): Buffer {
    return this.bytes.subarray(RECORDS + from, RECORDS + Math.min(to, this.length))
  }

  /** The memory that the next `count` bytes will be added to. */
  space(count: number): Buffer {
    this.makeRoom(count)
    const end = RECORDS + this.length
    return this.bytes.subarray(end, end + count)
  }

  /** Appends input. A chunk that was read into `space` is copied onto itself, which takes no time. */
  add(chunk: Uint8Array): void {
    this.makeRoom(chunk.length)
    const end = this.words[State.InputEnd >> 2]
    this.bytes.set(chunk, end)
    this.bytes[end + chunk.length] = LF
    this.words[State.InputEnd >> 2] = end + chunk.length
  }

  /** Forgets the first `count` bytes. */
  drop(count: number): void {
    if (count > 0) this.instance.kernels.dropInput(count)
  }

  choose(choice: Choice): void {
    this.choice = choice
    writeChoice(this.instance.memory, choice, this.fieldCount)
    this.words[State.MarkedTo >> 2] = 0
  }

  /** Makes even an empty input one record. */
  expectRecord(): void {
    this.words[State.IsMidRecord >> 2] = 1
  }

  /**
   * Converts the whole records in the buffer, and gives `emit` their output. Returns true if it must be called again.
   */
  run(ended: boolean, emit: (output: Buffer) => void): boolean {
    const hasMore = this.instance.kernels.run(ended)
    const { bytes, words } = this
    const start = words[Job.OutputArea >> 2]
    const end = words[State.WrittenTo >> 2]
    if (end === start) return Boolean(hasMore)
    emit(bytes.subarray(start, end))
    const held = words[State.HeldLength >> 2]
    if (held > 0) bytes.copyWithin(start, end, end + held)
    return Boolean(hasMore)
  }

  /** How many bytes the last run has converted. */
  get read(): number {
    return this.words[State.ReadTo >> 2] - RECORDS
  }

  /** What has stopped the last run, if anything has. */
  get fault(): KernelFault | undefined {
    const { words } = this
    const code = words[Kernel.Fault >> 2]
    if (code === Fault.None) return undefined
    return { code, offset: words[Kernel.FaultAt >> 2] - RECORDS, detail: words[Kernel.FaultDetail >> 2] }
  }

  get isMidRecord(): boolean {
    return this.length > 0 || this.words[State.IsMidRecord >> 2] !== 0
  }

  get hasRecords(): boolean {
    return this.words[State.HasRecords >> 2] !== 0
  }

  /** A bit for each Shape of value that something has been taken from. */
  get shapes(): number {
    return this.words[State.Shapes >> 2]
  }

  /** Whether any record has had the part or the parameter of this column of the output. */
  hasFilled(column: number): boolean {
    return this.words[(COLUMNS + column * Column.Size + Column.IsFound) >> 2] !== 0
  }

  /** For `redact`, those of `readCounts`. Otherwise how many cells have gained a `'`. */
  get counts(): number[] {
    return this.program.changes ? readCounts(this.instance.memory) : [this.words[State.Formulas >> 2]]
  }

  hasFound(which: number): boolean {
    return this.bytes[IS_FOUND + which] !== 0
  }

  /** How many LFs there are before an offset, and how many characters after the last of them. */
  measure(to: number): [lines: number, characters: number] {
    const { kernels } = this.instance
    const end = RECORDS + to
    const lines = kernels.countLines(RECORDS, end)
    const endsLine = lines > 0 && this.bytes[end - 1] === LF
    if (endsLine) return [lines, 0]
    return [
      lines,
      kernels.countCharacters(lines > 0 ? this.bytes.lastIndexOf(LF, end - 1) + 1 : RECORDS, end),
    ]
  }

  /** Reads the rows in the first `limit` bytes. Several readers may take turns, each with its own choice. */
  rowReader(choice: Choice, limit: number, ended: boolean): RowReader {
    const chosen = () => {
      if (this.choice !== choice) this.choose(choice)
      return this.instance.kernels
    }
    return {
      endOf(start) {
        const stop = chosen().sampleRow(RECORDS + start, RECORDS + limit, ended, FRAMES)
        return stop === UNFINISHED ? undefined : stop - RECORDS
      },
      width: () => this.words[FRAMES >> 2],
      cellsOf: (start) => {
        const kernels = chosen()
        kernels.markInput()
        const { bytes, words } = this
        const cells: string[] = []
        for (let stop = RECORDS + start; ; stop++) {
          stop = kernels.sampleCell(stop, RECORDS + limit, ended, FRAMES)
          const text = bytes.toString('utf8', words[FRAMES >> 2], words[(FRAMES >> 2) + 1])
          const isDoubled = words[(FRAMES + Field.Quoting) >> 2] === Quoting.Doubled
          cells.push(isDoubled ? text.replaceAll('""', '"') : text)
          if (bytes[stop] !== choice.separator) return cells
        }
      },
    }
  }

  /** Moves the later areas up if `count` more bytes would not fit the input's area. */
  private makeRoom(count: number): void {
    const needed = this.length + count
    if (needed < this.capacity) return
    const capacity = Math.max(FIRST_CAPACITY, (needed + (needed >> 1)) & ~63)
    const marks = RECORDS + capacity + SPARE_ROOM
    const room = marks + (capacity >> 3) + SPARE_ROOM
    // A field's value, and a value within that.
    const output = room + 2 * (capacity + SPARE_ROOM)
    const held = this.words[State.HeldLength >> 2]
    const heldAt = this.words[Job.OutputArea >> 2]
    this.grow(output + held + OUTPUT_BATCH + SPARE_ROOM)
    this.bytes.copyWithin(output, heldAt, heldAt + held)
    this.words.set([marks, output], Job.MarksArea >> 2)
    this.words[Conversion.Room >> 2] = room
    this.words[State.MarkedTo >> 2] = 0
    this.capacity = capacity
  }

  private grow(size: number): void {
    const { instance } = this
    instance.grow(size)
    this.bytes = Buffer.from(instance.memory.bytes.buffer)
    this.words = instance.memory.words
  }
}
