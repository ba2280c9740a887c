import {
  DISPLAY,
  FIELD_SLOTS,
  FIELDS,
  INPUT,
  OUTPUT,
  REPLACE,
  TEXT,
  UNITS,
  UTF8,
} from '../../assembly/layout.ts'
import { AMPERSAND, EQUALS } from './ascii.ts'
import type { Kernels, Text } from './kernels.ts'
import type { Memory } from './memory.ts'
import type { Rule } from './rule.ts'
import { decodeBytes } from './scalar/decode.ts'
import { decodeUnits } from './scalar/decode-units.ts'
import { encodeBytes } from './scalar/encode.ts'
import { findLoneSurrogate, toUtf8 } from './scalar/to-utf8.ts'

const FIRST_UNIT = UNITS >> 1
const FIRST_RESULT = TEXT >> 1

/** The scalar kernels: an engine in their own right, and the judge of what the vector kernels decline. */
export function scalarKernels(memory: Memory): Kernels {
  const { bytes, units, words } = memory

  function widen(from: number, to: number): void {
    units.set(bytes.subarray(from, to), FIRST_UNIT)
  }

  function decodeLoaded(length: number, rule: Rule, rawBytes: boolean): Text {
    return asText(decodeUnits(units, FIRST_UNIT, FIRST_UNIT + length, FIRST_RESULT, rule, rawBytes))
  }

  function decodeLoadedForm(length: number, rule: Rule, rawBytes: boolean): Text {
    units[FIRST_UNIT + length] = AMPERSAND
    let out = FIRST_RESULT
    let piece = 0
    let nameEnd = -1
    for (let from = FIRST_UNIT, at = from; at <= FIRST_UNIT + length; at++) {
      const unit = units[at]
      if (unit !== AMPERSAND && (unit !== EQUALS || nameEnd >= 0)) continue
      out = decodeUnits(units, from, at, out, rule, rawBytes)
      if (out < 0) break
      if (nameEnd < 0) nameEnd = out - FIRST_RESULT
      if (unit === AMPERSAND) {
        words[(FIELDS >> 2) + piece * 2] = nameEnd
        words[(FIELDS >> 2) + piece * 2 + 1] = out - FIRST_RESULT
        words[(FIELD_SLOTS >> 2) + piece++] = -1
        nameEnd = -1
      }
      units[out++] = unit
      from = at + 1
    }
    return asText(out)
  }

  return {
    encode: (from, to, out, rule) => encodeBytes(memory, from, to, out, rule),

    decode(from, to, out, rule) {
      if (!(rule.flags & (DISPLAY | UTF8))) return decodeBytes(memory, from, to, out, rule)
      widen(from, to)
      const text = decodeLoaded(to - from, rule, true)
      return text < 0 ? text : toUtf8(memory, FIRST_RESULT, FIRST_RESULT + (text >> 1), out, false)
    },

    encodeText(text, rule) {
      memory.writeUnits(text)
      const to = toUtf8(memory, FIRST_UNIT, FIRST_UNIT + text.length, INPUT, (rule.flags & REPLACE) !== 0)
      return to < 0 ? to : (encodeBytes(memory, INPUT, to, OUTPUT, rule) - OUTPUT) << 1
    },

    decodeText(text, rule) {
      memory.writeUnits(text)
      return decodeLoaded(text.length, rule, false)
    },

    decodeToText(length, rule) {
      widen(INPUT, INPUT + length)
      return decodeLoaded(length, rule, true)
    },

    decodeForm(length, rule) {
      widen(INPUT, INPUT + length)
      return decodeLoadedForm(length, rule, true)
    },

    decodeFormText(text, rule) {
      const lone = findLoneSurrogate(text)
      if (lone >= 0) return ~lone
      memory.writeUnits(text)
      return decodeLoadedForm(text.length, rule, false)
    },

    // In scalar code, finding a name costs as much as making its string.
    names: [],
    offerName() {},
  }
}

function asText(end: number): Text {
  return end < 0 ? ~(~end - FIRST_UNIT) : ((end - FIRST_RESULT) << 1) | 1
}
