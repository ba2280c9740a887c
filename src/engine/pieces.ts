import { FIELD_SLOTS, FIELDS, INPUT } from '../../assembly/portable/bytes/layout.ts'
import { readText, type Text } from './core/kernels.ts'
import { liveEngine } from './core/live.ts'
import type { Memory } from './memory.ts'
import { isFirstUse, nameIn, noteUnknownName, updateNames } from './names.ts'
import type { Rule } from './rule.ts'

/**
 * Values are sliced from a longer parent string, which they keep in memory. A value can share at most two parents with
 * its neighbours, so this size limits what it keeps of them to 4 KiB.
 */
const MAX_PARENT_UNITS = 1024

/** Decodes one window of a form. Gives nothing at a fault. The result is valid until the engine's next use. */
export function splitForm(window: string | Uint8Array, length: number, rule: Rule): Pieces | undefined {
  const { kernels, memory } = liveEngine()
  updateNames()
  if (typeof window !== 'string') memory.bytes.set(window, INPUT)
  const text = kernels.decodeForm(typeof window === 'string' ? window : length, rule)
  return 'isWide' in text ? new Pieces(memory, text.length, text.isWide) : undefined
}

export type { Pieces }

/** Iterates over a window's pieces: the text between raw ampersands. Call `advance` first. There is at least one. */
class Pieces implements Text {
  private index = -1
  private start = 0
  private nameEnd = 0
  private end = -1
  private slot = -1
  // Slicing a string is cheaper than a call into the runtime.
  private parent = ''
  private parentStart = 0
  private parentEnd = 0

  constructor(
    private readonly memory: Memory,
    readonly length: number,
    readonly isWide: boolean,
  ) {}

  get isLast(): boolean {
    return this.end === this.length - 1
  }

  advance(): void {
    const { words } = this.memory
    const entry = (FIELDS >> 2) + ++this.index * 2
    this.start = this.end + 1
    this.nameEnd = words[entry]
    this.end = words[entry + 1]
    this.slot = words[(FIELD_SLOTS >> 2) + this.index]
  }

  name(): string {
    if (this.slot >= 0) return nameIn(this.slot)
    const name = this.read(this.start, this.nameEnd)
    noteUnknownName(name)
    return name
  }

  /** What follows the first raw `=`, if there is one. Read it after the name. */
  value(): string | undefined {
    return this.nameEnd < this.end ? this.read(this.nameEnd + 1, this.end) : undefined
  }

  /** All of the piece, for a value that began in an earlier window. */
  whole(): string {
    return this.read(this.start, this.end)
  }

  /** True only if no earlier piece has this name. It is quicker than asking an object. */
  hasNewName(): boolean {
    return this.slot >= 0 && isFirstUse(this.memory.words, this.slot, this.index)
  }

  private read(from: number, to: number): string {
    if (to > this.parentEnd) this.readParent(from, to)
    return this.parent.slice(from - this.parentStart, to - this.parentStart)
  }

  private readParent(from: number, to: number): void {
    this.parentStart = from
    this.parentEnd = Math.max(to, Math.min(from + MAX_PARENT_UNITS, this.length - 1))
    this.parent = readText(this.memory, this, from, this.parentEnd)
  }
}
