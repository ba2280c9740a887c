// The record kernels. They are a module of their own, with its own memory, so the main entry does not carry them.
import { recordsBinary } from '#records-binary'
import { GUARDED as GUARD_MASK, HIDDEN_UNITS } from '../../assembly/layout.ts'
import { VERBATIM } from '../../assembly/records/flags.ts'
import {
  CHOICE,
  CHOICE_SIZE,
  FOUND,
  PARAM,
  PARAM_SIZE,
  PASS_SIZE,
  PASSES,
  READ,
  RECORD_WINDOW,
  RECORDS,
  RESULTS,
  SPECIAL,
} from '../../assembly/records/layout.ts'
import { liveEngine } from './core/live.ts'
import { exportsOf } from './core/load.ts'
import { markHiddenUnits } from './hidden.ts'
import { Rule } from './rule.ts'

export * from '../../assembly/records/flags.ts'

/** Where the values are. */
export interface Finding {
  format: number
  traits: number
  separator: number
  /** The ASCII characters that may be structure. */
  marks: string
  /** Which fields are chosen, as the format's scanner in assembly/records/ reads it. */
  choice: Int32Array
}

/** What becomes of them. */
export interface Writing {
  action: number
  traits: number
  /** The rule of each pass over a value. */
  rules: readonly Rule[]
  /** The ASCII characters that a result cannot hold as they are. */
  special: string
  terminator: number
  param: Uint8Array
}

/** What a call to the kernels has done. `output` is valid until the next. */
export interface Progress {
  read: number
  output: Uint8Array
  /** A bit for each chosen field that it met. */
  found: number
}

interface Exports {
  memory: WebAssembly.Memory
  setFormat(format: number, traits: number, separator: number, choices: number, maxRecord: number): void
  setAction(action: number, passes: number, terminator: number, paramLength: number): void
  prepare(length: number): void
  run(start: number): number
}

interface Module extends Exports {
  bytes: Uint8Array<ArrayBuffer>
  words: Int32Array
  /** Whose job and input the memory holds. */
  owner: RecordKernel | undefined
}

let started: Module | null | undefined

function liveModule(): Module | null {
  if (started === undefined) started = start()
  return started
}

function start(): Module | null {
  if (liveEngine().reason !== undefined) return null
  try {
    const vector = exportsOf<Exports>(recordsBinary())
    const { buffer } = vector.memory
    markHiddenUnits(new Uint8Array(buffer, HIDDEN_UNITS))
    return { ...vector, bytes: new Uint8Array(buffer), words: new Int32Array(buffer), owner: undefined }
  } catch {
    // There may be room for one Wasm memory and not for two. The scalar code gives the same results.
    return null
  }
}

/** The kernels' own area for input. Records at its start need no copy, but any other input overwrites them. */
export function recordWindow(): Uint8Array<ArrayBuffer> | undefined {
  return liveModule()?.bytes.subarray(RECORDS, RECORDS + RECORD_WINDOW)
}

/** Gives nothing where there is no Wasm, or the job does not fit the kernels' memory. */
export function recordKernel(
  finding: Finding,
  writing: Writing,
  maxRecord: number,
): RecordKernel | undefined {
  const module = liveModule()
  const fits = finding.choice.byteLength <= CHOICE_SIZE && writing.param.length <= PARAM_SIZE
  return module && fits ? new RecordKernel(module, finding, writing, maxRecord) : undefined
}

export type { RecordKernel }

class RecordKernel {
  /** The sets SPECIAL and MARKED, which adjoin. */
  private readonly sets: Int32Array
  /** The input of which a window is loaded. A caller must not change an array that it has passed. */
  private source: Uint8Array | undefined
  private from = 0
  private to = 0

  constructor(
    private readonly module: Module,
    private readonly finding: Finding,
    private readonly writing: Writing,
    private readonly maxRecord: number,
  ) {
    this.sets = new Rule(true, 0, writing.special, finding.marks).masks
  }

  /** Takes the records from `at` on, up to one that is irregular or unfinished, or to the end of a window. */
  run(source: Uint8Array, at: number): Progress {
    const { module } = this
    const { bytes, words } = module
    if (module.owner !== this) this.install()
    if (
      source !== this.source ||
      at < this.from ||
      (this.to < source.length && at > this.from + RECORD_WINDOW / 2)
    ) {
      const isInPlace = source.buffer === bytes.buffer
      this.source = source
      this.from = isInPlace ? 0 : at
      this.to = Math.min(this.from + RECORD_WINDOW, source.length)
      if (!isInPlace) bytes.set(source.subarray(at, this.to), RECORDS)
      module.prepare(this.to - this.from)
    }
    const written = module.run(at - this.from)
    return {
      read: words[READ >> 2],
      output: bytes.subarray(RESULTS, RESULTS + written),
      found: words[FOUND >> 2],
    }
  }

  private install(): void {
    const { module, finding, writing } = this
    const { bytes, words } = module
    const { rules } = writing
    const last = rules[rules.length - 1]
    for (const [pass, { masks, flags }] of [rules[0], rules.at(1) ?? last, last].entries()) {
      words.set(masks.subarray(0, 4), (PASSES + pass * PASS_SIZE) >> 2)
      words[(PASSES + pass * PASS_SIZE + 16) >> 2] = flags
    }
    words.set(last.masks.subarray(4), GUARD_MASK >> 2)
    words.set(this.sets, SPECIAL >> 2)
    words.set(finding.choice, CHOICE >> 2)
    bytes.set(writing.param, PARAM)
    const traits = finding.traits | writing.traits | (writing.special ? 0 : VERBATIM)
    module.setFormat(finding.format, traits, finding.separator, finding.choice.length, this.maxRecord)
    module.setAction(writing.action, rules.length, writing.terminator, writing.param.length)
    module.owner = this
    this.source = undefined
  }
}
