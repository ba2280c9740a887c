// The TypeScript engine's twins of assembly/vector/memory.ts. They call nothing, so that V8 can inline them all.
import { HEX_VALUES } from '../ascii.ts'
import type { Memory } from '../memory.ts'

export let current: Memory
export let bytes: Uint8Array
export let view: DataView
let units: Uint16Array

/** Selects the memory that portable code reads and writes from now on. */
export function useMemory(memory: Memory): void {
  if (current === memory) return
  current = memory
  bytes = memory.bytes
  units = memory.units
  view = memory.view
}

export const byteAt = (at: number): number => bytes[at]
export const codeAt = (at: number, width: number): number => (width === 1 ? bytes[at] : units[at >> 1])
export const wordAt = (at: number): number => view.getInt32(at, true)

export function setByte(at: number, byte: number): void {
  bytes[at] = byte
}

export function putCode(out: number, code: number, width: number): number {
  if (width === 1) bytes[out] = code
  else units[out >> 1] = code
  return out + width
}

export function setWord(at: number, word: number): void {
  view.setInt32(at, word, true)
}

export function hexPairAt(at: number, width: number): number {
  const high = width === 1 ? bytes[at] : units[at >> 1]
  const low = width === 1 ? bytes[at + 1] : units[(at >> 1) + 1]
  return (high | low) > 0xff ? -1 : (HEX_VALUES[high] << 4) | HEX_VALUES[low]
}

export const least = (a: number, b: number): number => Math.min(a, b)
export const multiply = (a: number, b: number): number => Math.imul(a, b)
