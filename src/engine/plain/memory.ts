// The TypeScript engine's twins of assembly/vector/memory.ts.
import { HEX_VALUES } from '../ascii.ts'
import type { Memory } from '../memory.ts'

export let bytes: Uint8Array
export let view: DataView
let units: Uint16Array

/** Says which memory the addresses of portable code lie in, from now on. */
export function useMemory(memory: Memory): void {
  if (bytes === memory.bytes) return
  bytes = memory.bytes
  units = memory.units
  view = memory.view
}

export const byteAt = (at: number): number => bytes[at]
export const unitAt = (at: number): number => units[at >> 1]
export const wordAt = (at: number): number => view.getInt32(at, true)

export function setByte(at: number, byte: number): void {
  bytes[at] = byte
}

export function setUnit(at: number, unit: number): void {
  units[at >> 1] = unit
}

export function setWord(at: number, word: number): void {
  view.setInt32(at, word, true)
}

export const hexValue = (code: number): number => (code < 0x100 ? HEX_VALUES[code] : -1)
export const least = (a: number, b: number): number => Math.min(a, b)
export const multiply = (a: number, b: number): number => Math.imul(a, b)
