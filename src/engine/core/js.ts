import { FIELD_SLOTS, FIELDS, INPUT, OUTPUT, TEXT, UNITS } from '../../../assembly/layout.ts'
import { AMPERSAND, EQUALS } from '../ascii.ts'
import { Fault } from '../fault.ts'
import { DISPLAY, REPLACE, UTF8 } from '../flags.ts'
import { findLoneSurrogate, type Memory } from '../memory.ts'
import type { Rule } from '../rule.ts'
import type { Kernels, Loadable, Text } from './kernels.ts'
import { decodeBytes } from './scalar/decode.ts'
import { decodeUnits } from './scalar/decode-units.ts'
import { encodeBytes } from './scalar/encode.ts'
import { toUtf8 } from './scalar/to-utf8.ts'

const FIRST_UNIT = UNITS >> 1
const FIRST_RESULT = TEXT >> 1

/** The scalar kernels: an engine in their own right, and the judge of what the vector kernels decline. */
export function scalarKernels(memory: Memory): Kernels {
  const { bytes, units, words } = memory

  /** Puts each byte in a unit of its own, and gives their number. */
  function widen(from: number, to: number): number {
    units.set(bytes.subarray(from, to), FIRST_UNIT)
    return to - from
  }

  function load(input: Loadable): number {
    if (typeof input === 'number') return widen(INPUT, INPUT + input)
    memory.writeUnits(input, FIRST_UNIT)
    return input.length
  }

  function decodeForm(input: Loadable, rule: Rule): Text | Fault {
    const rawBytes = typeof input === 'number'
    const lone = rawBytes ? -1 : findLoneSurrogate(input)
    if (lone >= 0) return new Fault(lone)
    const loaded = load(input)
    units[FIRST_UNIT + loaded] = AMPERSAND
    let length = 0
    let piece = 0
    let nameEnd = -1
    for (let from = FIRST_UNIT, at = from; at <= FIRST_UNIT + loaded; at++) {
      const unit = units[at]
      if (unit !== AMPERSAND && (unit !== EQUALS || nameEnd >= 0)) continue
      const written = decodeUnits(units, from, at, FIRST_RESULT + length, rule, rawBytes)
      if (typeof written !== 'number') return new Fault(from - FIRST_UNIT + written.offset)
      length += written
      if (nameEnd < 0) nameEnd = length
      if (unit === AMPERSAND) {
        words[(FIELDS >> 2) + piece * 2] = nameEnd
        words[(FIELDS >> 2) + piece * 2 + 1] = length
        words[(FIELD_SLOTS >> 2) + piece++] = -1
        nameEnd = -1
      }
      units[FIRST_RESULT + length++] = unit
      from = at + 1
    }
    return { length, isWide: true }
  }

  return {
    convert(from, to, out, rule, flags = rule.flags) {
      if (!rule.decodes) return encodeBytes(memory, from, to, out, rule)
      if (!(flags & (DISPLAY | UTF8))) return decodeBytes(memory, from, to, out, rule)
      const length = decodeUnits(units, FIRST_UNIT, FIRST_UNIT + widen(from, to), FIRST_RESULT, rule, true)
      return length instanceof Fault
        ? length
        : toUtf8(memory, FIRST_RESULT, FIRST_RESULT + length, out, false)
    },

    convertText(input, rule) {
      const end = FIRST_UNIT + load(input)
      const length = rule.decodes
        ? decodeUnits(units, FIRST_UNIT, end, FIRST_RESULT, rule, typeof input === 'number')
        : toUtf8(memory, FIRST_UNIT, end, INPUT, (rule.flags & REPLACE) !== 0)
      if (typeof length !== 'number') return length
      if (rule.decodes) return { length, isWide: true }
      return { length: encodeBytes(memory, INPUT, INPUT + length, OUTPUT, rule), isWide: false }
    },

    decodeForm,

    // In scalar code, finding a name costs as much as making its string.
    addName: () => undefined,
  }
}
