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
import { LITERAL } from '../flags.ts'
import { markHiddenUnits } from '../hidden.ts'
import { Memory } from '../memory.ts'
import type { Rule } from '../rule.ts'
import { scalarKernels } from './js.ts'
import type { Kernels, Text } from './kernels.ts'
import { exportsOf } from './load.ts'

/** The exports of assembly/index.ts. DECLINED goes no further than this file. */
interface VectorKernels {
  memory: WebAssembly.Memory
  loadUnits(length: number): number
  encode(from: number, to: number, out: number, flags: number): number
  decode(from: number, to: number, out: number, flags: number): number
  decodeToText(length: number, flags: number): number
  decodeForm(length: number, flags: number): number
  addName(length: number): number
}

/** Starts the vector kernels, or throws. A window that they decline goes to the scalar kernels. */
export function instantiate(binary: BufferSource | WebAssembly.Module): [Memory, Kernels] {
  const vector = exportsOf<VectorKernels>(binary)
  const { loadUnits, encode, decode, decodeToText, decodeForm, addName } = vector
  const memory = new Memory(vector.memory.buffer)
  const { words } = memory
  const scalar = scalarKernels(memory)
  const input = memory.bytes.subarray(INPUT, TEXT)
  const encoder = !memory.copier && globalThis.TextEncoder && new TextEncoder()
  let current: Rule | undefined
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

  /** Puts the string's UTF-8 at INPUT and returns its length. Without Buffer, the runtime's encoder is quicker. */
  function load(text: string): number {
    if (encoder && text.isWellFormed?.()) return encoder.encodeInto(text, input).written
    memory.writeUnits(text, UNITS >> 1)
    return loadUnits(text.length)
  }

  const asText = (length: number): Text => ({ length, isWide: words[IS_WIDE >> 2] === 1 })

  const kernels: Kernels = {
    convert(from, to, out, rule) {
      if (!rule.decodes) return encode(from, to, out, use(rule))
      const length = rule.flags & LITERAL ? DECLINED : decode(from, to, out, use(rule))
      return length === DECLINED ? scalar.convert(from, to, out, rule) : length
    },

    encodeText(text, rule) {
      const loaded = load(text)
      if (loaded === DECLINED) return scalar.encodeText(text, rule)
      return { length: encode(INPUT, INPUT + loaded, OUTPUT, use(rule)), isWide: false }
    },

    decodeText(text, rule) {
      const loaded = load(text)
      const length = loaded === DECLINED ? DECLINED : decodeToText(loaded, use(rule))
      return length === DECLINED ? scalar.decodeText(text, rule) : asText(length)
    },

    decodeToText(loaded, rule) {
      const length = decodeToText(loaded, use(rule))
      return length === DECLINED ? scalar.decodeToText(loaded, rule) : asText(length)
    },

    decodeForm(loaded, rule) {
      const length = decodeForm(loaded, rule.flags)
      return length === DECLINED ? scalar.decodeForm(loaded, rule) : asText(length)
    },

    decodeFormText(text, rule) {
      const loaded = load(text)
      const length = loaded === DECLINED ? DECLINED : decodeForm(loaded, rule.flags)
      return length === DECLINED ? scalar.decodeFormText(text, rule) : asText(length)
    },

    addName(name) {
      const loaded = load(name)
      return loaded > 0 && loaded < NAME_SIZE ? addName(loaded) : undefined
    },
  }
  return [memory, kernels]
}
