import { INPUT, MEMORY_SIZE, OUTPUT, WINDOW } from '../../assembly/layout.ts'
import { liveEngine } from '../engine/index.ts'
import type { Rule } from '../engine/rule.ts'
import { nextCut } from './cuts.ts'
import { decodingFault } from './errors.ts'

/** Room for one window's output, and for the stores that run past it. */
const LAST_START = MEMORY_SIZE - 64 - WINDOW * 3

export function concat(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0))
  let at = 0
  for (const part of parts) {
    whole.set(part, at)
    at += part.length
  }
  return whole
}

/**
 * Gathers converted bytes into one new array. They wait in the engine's memory until it fills up, so
 * most results are copied only once, and no other code may use the engine until `take` is called.
 */
export class Collector {
  private readonly engine = liveEngine()
  private readonly parts: Uint8Array<ArrayBuffer>[] = []
  private spilled = 0
  private end = OUTPUT

  constructor(private readonly rule: Rule) {}

  get length(): number {
    return this.spilled + this.end - OUTPUT
  }

  /** Converts one complete value. When it throws, all that came before the fault has been gathered. */
  add(source: Uint8Array, start: number, end: number): void {
    for (let from = start, to: number; from < end; from = to) {
      to = nextCut(source, from, end, WINDOW, this.rule)
      this.load(source, from, to)
      const fault = this.addLoaded(0, to - from)
      if (fault >= 0) {
        this.addLoaded(0, fault)
        throw decodingFault(source, from + fault, end)
      }
    }
  }

  /** Copies at most a window of input into the engine. */
  load(source: Uint8Array, from: number, to: number): void {
    this.engine.memory.bytes.set(source.subarray(from, to), INPUT)
  }

  /** Converts a value within the loaded input. Returns the offset of its fault, or -1. */
  addLoaded(from: number, to: number): number {
    if (this.end > LAST_START) this.spill()
    const { rule } = this
    const { kernels } = this.engine
    const end = rule.decodes
      ? kernels.decode(INPUT + from, INPUT + to, this.end, rule)
      : kernels.encode(INPUT + from, INPUT + to, this.end, rule)
    if (end < 0) return ~end
    this.end = end
    return -1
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
