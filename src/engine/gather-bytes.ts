import { INPUT, LAST_OUTPUT, OUTPUT } from '../../assembly/portable/bytes/layout.ts'
import { concat } from './byte-list.ts'
import { type Engine, holding } from './core/live.ts'
import type { Fault } from './fault.ts'
import type { Rule } from './rule.ts'

/** Gives all that `fill` converts, as one new array. `fill` must not use the engine in any other way. */
export function gatherBytes(rule: Rule, fill: (gatherer: ByteGatherer) => void): Uint8Array<ArrayBuffer> {
  return holding((engine) => {
    const gatherer = new ByteGatherer(engine, rule)
    fill(gatherer)
    return gatherer.take()
  })
}

export type { ByteGatherer }

/** Converted bytes wait in the engine's memory until it fills up, so most results are copied only once. */
class ByteGatherer {
  private readonly parts: Uint8Array<ArrayBuffer>[] = []
  private spilled = 0
  private end = OUTPUT

  constructor(
    private readonly engine: Engine,
    readonly rule: Rule,
  ) {}

  get length(): number {
    return this.spilled + this.end - OUTPUT
  }

  /** Copies at most a window of input into the engine. */
  load(window: Uint8Array): void {
    this.engine.memory.bytes.set(window, INPUT)
  }

  /** Converts a value within the loaded window, or adds nothing and gives its fault. */
  add(from: number, to: number): Fault | undefined {
    if (this.end > LAST_OUTPUT) this.spill()
    const written = this.engine.kernels.convert(INPUT + from, INPUT + to, this.end, this.rule)
    if (typeof written !== 'number') return written
    this.end += written
  }

  take(): Uint8Array<ArrayBuffer> {
    this.spill()
    return this.parts.length === 1 ? this.parts[0] : concat(this.parts)
  }

  private spill(): void {
    this.parts.push(this.engine.memory.bytes.slice(OUTPUT, this.end))
    this.spilled = this.length
    this.end = OUTPUT
  }
}
