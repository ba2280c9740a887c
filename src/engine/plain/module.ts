import type { Memory } from '../memory.ts'
import { type Callbacks, useCallbacks } from './callbacks.ts'
import { useMemory } from './memory.ts'

/** Kernels that were compiled as JavaScript. */
export interface PlainModule<Exports> {
  kernels: Exports
  /** All instances share one copy of the code. This points it at one of them. */
  enter(memory: Memory, callbacks: Callbacks): void
}

export function enter(memory: Memory, callbacks: Callbacks): void {
  useMemory(memory)
  useCallbacks(callbacks)
}
