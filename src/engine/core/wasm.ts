import {
  DECLINED,
  HIDDEN_UNITS,
  INPUT,
  IS_WIDE,
  NAME_SIZE,
  OUTPUT,
  SET,
  TEXT,
  UNITS,
} from '../../../assembly/layout.ts'
import type { Fault } from '../fault.ts'
import { UTF8 } from '../flags.ts'
import { markHiddenUnits } from '../hidden.ts'
import { Memory } from '../memory.ts'
import type { Rule } from '../rule.ts'
import { scalarKernels } from './js.ts'
import type { Kernels, Loadable, Text } from './kernels.ts'
import { exportsOf } from './load.ts'
import { repair } from './repair.ts'

/** Shorter input is not worth repairing in parts. */
const SHORT = 256
/** The runtime's encoder is tried once this many strings in a row have been ASCII. On others it is far slower. */
const TRUSTED = 16

/** The exports of assembly/index.ts. DECLINED goes no further than this file. */
interface VectorKernels {
  memory: WebAssembly.Memory
  loadUnits(length: number): number
  encode(from: number, to: number, out: number, flags: number): number
  decode(from: number, to: number, out: number, flags: number): number
  decodeToText(length: number, flags: number): number
  toText(length: number): number
  decodeForm(length: number, flags: number): number
  addName(length: number): number
}

/** Starts the vector kernels, or throws. A window that they decline goes to the scalar kernels. */
export function instantiate(binary: BufferSource | WebAssembly.Module): [Memory, Kernels] {
  const vector = exportsOf<VectorKernels>(binary)
  const { loadUnits, encode, decode, decodeToText, toText, decodeForm, addName } = vector
  const memory = new Memory(vector.memory.buffer)
  const { words } = memory
  const scalar = scalarKernels(memory)
  const inputArea = memory.bytes.subarray(INPUT, TEXT)
  const encoder = globalThis.TextEncoder && new TextEncoder()
  let current: Rule | undefined
  // What the last inputs were like says which way to try first. It changes no result.
  let asciiInARow = 0
  let wasDamaged = false
  markHiddenUnits(memory.bytes.subarray(HIDDEN_UNITS))
  // On x86-64 without AVX, an older V8 gets swizzles wrong, and says nothing. Memory is still all zeros.
  if (memory.readAscii(OUTPUT, OUTPUT + encode(INPUT, INPUT + 1, OUTPUT, 0)) !== '%00')
    throw new Error('This runtime miscompiles Wasm SIMD')

  /** Makes a rule the current one, and gives its flags. */
  function use(rule: Rule): number {
    if (rule !== current) {
      current = rule
      for (let i = 0; i < 8; i++) words[(SET >> 2) + i] = rule.masks[i]
    }
    return rule.flags
  }

  /** Puts a string's UTF-8 at INPUT, and returns the length of what is there. */
  function load(text: Loadable): number {
    if (typeof text === 'number') return text
    let length = DECLINED
    if (encoder && (asciiInARow >= TRUSTED || !memory.copier)) {
      length = encoder.encodeInto(text, inputArea).written
      if (length === text.length) return length
    }
    // The encoder replaces a lone surrogate.
    if (length === DECLINED || !text.isWellFormed?.()) {
      memory.writeUnits(text, UNITS >> 1)
      length = loadUnits(text.length)
    }
    asciiInARow = length === text.length ? asciiInARow + 1 : 0
    return length
  }

  function decodeDamaged(from: number, to: number, out: number, rule: Rule, flags: number): number | Fault {
    if (to - from <= SHORT) return scalar.convert(from, to, out, rule, flags)
    wasDamaged = false
    function tryVector(start: number, end: number, target: number): number | undefined {
      const length = decode(start, end, target, flags)
      if (length !== DECLINED) return length
      wasDamaged = true
    }
    return repair(memory.bytes, from, to, out, tryVector, (start, end, target) =>
      scalar.convert(start, end, target, rule, flags),
    )
  }

  /** Gives nothing at a fault, which only the scalar kernel can place in a string. */
  function decodeLoaded(loaded: number, rule: Rule): Text | undefined {
    const flags = use(rule)
    const length = wasDamaged && loaded > SHORT ? DECLINED : decodeToText(loaded, flags)
    if (length !== DECLINED) return asText(length)
    const written = decodeDamaged(INPUT, INPUT + loaded, OUTPUT, rule, flags | UTF8)
    return typeof written === 'number' ? asText(toText(written)) : undefined
  }

  const asText = (length: number): Text => ({ length, isWide: words[IS_WIDE >> 2] === 1 })

  const kernels: Kernels = {
    convert(from, to, out, rule) {
      if (!rule.decodes) return encode(from, to, out, use(rule))
      const flags = use(rule)
      const length = wasDamaged && to - from > SHORT ? DECLINED : decode(from, to, out, flags)
      return length === DECLINED ? decodeDamaged(from, to, out, rule, flags) : length
    },

    convertText(input, rule) {
      const loaded = load(input)
      if (loaded === DECLINED) return scalar.convertText(input, rule)
      if (rule.decodes) return decodeLoaded(loaded, rule) ?? scalar.convertText(input, rule)
      return { length: encode(INPUT, INPUT + loaded, OUTPUT, use(rule)), isWide: false }
    },

    decodeForm(input, rule) {
      const loaded = load(input)
      const length = loaded === DECLINED ? DECLINED : decodeForm(loaded, rule.flags)
      return length === DECLINED ? scalar.decodeForm(input, rule) : asText(length)
    },

    addName(name) {
      const loaded = load(name)
      return loaded > 0 && loaded < NAME_SIZE ? addName(loaded) : undefined
    },
  }
  return [memory, kernels]
}
