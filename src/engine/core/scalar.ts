import { INPUT, OUTPUT, RULE, TEXT, UNITS } from '../../../assembly/portable/bytes/layout.ts'
import { AMPERSAND } from '../ascii.ts'
import { Fault } from '../fault.ts'
import { FROM_UNITS, REPLACE, TO_UNITS } from '../flags.ts'
import { findLoneSurrogate, type Memory } from '../memory.ts'
import type { Rule } from '../rule.ts'
import type { Kernels, Loadable, Text } from './kernels.ts'

/** Gives the end of its output, or `~address` of a fault. */
type Loop = (from: number, to: number, out: number, rule: number, flags: number) => number

/** The portable codec, as either compiler made it. */
export interface Loops {
  encodeBytes: Loop
  decode: Loop
  decodeScalar: Loop
  splitForm: Loop
  unitsToUtf8(from: number, to: number, out: number, replaces: boolean): number
}

/** Kernels that need no vector transcoding. `use` makes a rule the current one, and gives its flags. */
export function scalarKernels(memory: Memory, loops: Loops, use: (rule: Rule) => number): Kernels {
  const { encodeBytes, decode, decodeScalar, splitForm, unitsToUtf8 } = loops

  /** Decodes a string's units, or the bytes at INPUT, to UTF-16. A form gains its last `&`. */
  function toUnits(loop: Loop, input: Loadable, rule: Rule, added: number): Text | Fault {
    const isText = typeof input === 'string'
    const length = isText ? input.length : input
    const from = isText ? UNITS : INPUT
    const shift = Number(isText)
    if (isText) memory.writeUnits(input, UNITS >> 1)
    if (added) memory.view.setUint16(from + (length << shift), AMPERSAND, true)
    const flags = use(rule) | TO_UNITS | (isText ? FROM_UNITS : 0)
    const end = loop(from, from + ((length + added) << shift), TEXT, RULE, flags)
    return end < 0 ? new Fault((~end - from) >> shift) : { length: (end - TEXT) >> 1, isWide: true }
  }

  return {
    convert(from, to, out, rule) {
      const end = (rule.decodes ? decode : encodeBytes)(from, to, out, RULE, use(rule))
      return end < 0 ? new Fault(~end - from) : end - out
    },

    convertText(input, rule) {
      if (rule.decodes || typeof input === 'number') return toUnits(decodeScalar, input, rule, 0)
      const flags = use(rule)
      const length = input.isWellFormed?.() ? memory.writeUtf8(input, INPUT) : -1
      if (length < 0) memory.writeUnits(input, UNITS >> 1)
      const to =
        length < 0
          ? unitsToUtf8(UNITS, UNITS + input.length * 2, INPUT, (flags & REPLACE) !== 0)
          : INPUT + length
      if (to < 0) return new Fault((~to - UNITS) >> 1)
      return { length: encodeBytes(INPUT, to, OUTPUT, RULE, flags) - OUTPUT, isWide: false }
    },

    decodeForm(input, rule) {
      const lone = typeof input === 'number' ? -1 : findLoneSurrogate(input)
      return lone < 0 ? toUnits(splitForm, input, rule, 1) : new Fault(lone)
    },

    // In scalar code, finding a name costs as much as making its string.
    addName: () => undefined,
  }
}
