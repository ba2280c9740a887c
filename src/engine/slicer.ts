import { readText, type Text } from './core/kernels.ts'
import type { Memory } from './memory.ts'

/** A slice keeps its parent alive. A value has at most two parents that it does not fill: 4 KiB in all. */
const MAX_PARENT_UNITS = 1024

/** Strings for parts of a kernel's result, asked for in order. Slicing is cheaper than a call into the runtime. */
export class Slicer {
  private parent = ''
  private parentStart = 0
  private parentEnd = 0

  constructor(
    protected readonly memory: Memory,
    protected readonly text: Text,
  ) {}

  read(from: number, to: number): string {
    if (to > this.parentEnd) this.readParent(from, to)
    return this.parent.slice(from - this.parentStart, to - this.parentStart)
  }

  private readParent(from: number, to: number): void {
    this.parentStart = from
    this.parentEnd = Math.max(to, Math.min(from + MAX_PARENT_UNITS, this.text.length - 1))
    this.parent = readText(this.memory, this.text, from, this.parentEnd)
  }
}
