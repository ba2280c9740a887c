import { OUTPUT, TEXT } from '../../../assembly/portable/bytes/layout.ts'
import type { Fault } from '../fault.ts'
import type { Memory } from '../memory.ts'
import type { Rule } from '../rule.ts'

/** A string, or the count of the bytes at INPUT. */
export type Loadable = string | number

/** Text that a kernel left in memory: UTF-16 at TEXT if it is wide, else ASCII bytes at OUTPUT. */
export interface Text {
  readonly length: number
  readonly isWide: boolean
}

/**
 * What both engines provide. A kernel converts at most a WINDOW of input, takes it as complete, and never
 * throws. A number that it gives is the count of bytes written.
 */
export interface Kernels {
  /** Escapes or unescapes the bytes between two addresses. */
  convert(from: number, to: number, out: number, rule: Rule): number | Fault
  /** Only a string can be encoded. */
  convertText(input: Loadable, rule: Rule): Text | Fault
  /** Decodes a form with an `&` added, and lists in FIELDS the pieces that each `&` ends. A lone surrogate is a fault. */
  decodeForm(input: Loadable, rule: Rule): Text | Fault
  /** Puts a name in the table that FIELD_SLOTS refers to, and gives its slot, unless it does not fit. */
  addName(name: string): number | undefined
}

/** Makes a new string of part of a kernel's result. */
export function readText(memory: Memory, { isWide }: Text, from: number, to: number): string {
  return isWide
    ? memory.readUnits((TEXT >> 1) + from, (TEXT >> 1) + to)
    : memory.readAscii(OUTPUT + from, OUTPUT + to)
}
