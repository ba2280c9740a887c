import { FIELD_SLOTS, FIELDS, INPUT } from '../../assembly/layout.ts'
import { liveEngine } from './core/live.ts'
import { isFirstUse, nameIn, noteUnknownName, updateNames } from './names.ts'
import type { Rule } from './rule.ts'
import { Slicer } from './slicer.ts'

/** Decodes one window of a form. Gives nothing at a fault. The result is valid until the engine's next use. */
export function splitForm(window: string | Uint8Array, length: number, rule: Rule): Pieces | undefined {
  const { kernels, memory } = liveEngine()
  updateNames()
  if (typeof window !== 'string') memory.bytes.set(window, INPUT)
  const text =
    typeof window === 'string' ? kernels.decodeFormText(window, rule) : kernels.decodeForm(length, rule)
  return 'isWide' in text ? new Pieces(memory, text) : undefined
}

export type { Pieces }

/** A walk over what the raw ampersands cut a window into. `advance` comes first; there is always one piece. */
class Pieces extends Slicer {
  private index = -1
  private start = 0
  private nameEnd = 0
  private end = -1
  private slot = -1

  get isLast(): boolean {
    return this.end === this.text.length - 1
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
}
