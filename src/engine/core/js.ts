import { FIELD_SLOTS, FIELDS, INPUT, OUTPUT, TEXT, UNITS } from '../../../assembly/layout.ts'
import { AMPERSAND, EQUALS } from '../ascii.ts'
import { Fault } from '../fault.ts'
import { DISPLAY, REPLACE, UTF8 } from '../flags.ts'
import { findLoneSurrogate, type Memory } from '../memory.ts'
import type { Rule } from '../rule.ts'
import type { Kernels, Text } from './kernels.ts'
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

  function decodeLoaded(loaded: number, rule: Rule, rawBytes: boolean): Text | Fault {
    const length = decodeUnits(units, FIRST_UNIT, FIRST_UNIT + loaded, FIRST_RESULT, rule, rawBytes)
    return typeof length === 'number' ? { length, isWide: true } : length
  }

  function decodeLoadedForm(loaded: number, rule: Rule, rawBytes: boolean): Text | Fault {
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
      const text = decodeLoaded(widen(from, to), rule, true)
      return text instanceof Fault
        ? text
        : toUtf8(memory, FIRST_RESULT, FIRST_RESULT + text.length, out, false)
    },

    encodeText(text, rule) {
      memory.writeUnits(text, FIRST_UNIT)
      const loaded = toUtf8(memory, FIRST_UNIT, FIRST_UNIT + text.length, INPUT, (rule.flags & REPLACE) !== 0)
      if (typeof loaded !== 'number') return loaded
      return { length: encodeBytes(memory, INPUT, INPUT + loaded, OUTPUT, rule), isWide: false }
    },

    decodeText(text, rule) {
      memory.writeUnits(text, FIRST_UNIT)
      return decodeLoaded(text.length, rule, false)
    },

    decodeToText: (length, rule) => decodeLoaded(widen(INPUT, INPUT + length), rule, true),

    decodeForm: (length, rule) => decodeLoadedForm(widen(INPUT, INPUT + length), rule, true),

    decodeFormText(text, rule) {
      const lone = findLoneSurrogate(text)
      if (lone >= 0) return new Fault(lone)
      memory.writeUnits(text, FIRST_UNIT)
      return decodeLoadedForm(text.length, rule, false)
    },

    // In scalar code, finding a name costs as much as making its string.
    addName: () => undefined,
  }
}
