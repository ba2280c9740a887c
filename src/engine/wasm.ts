import { DECLINED, HIDDEN_UNITS, INPUT, NAME_SIZE, NAME_SLOTS, OUTPUT, TEXT } from '../../assembly/layout.ts'
import { scalarKernels } from './js.ts'
import type { Kernels } from './kernels.ts'
import { asKey } from './keys.ts'
import { Memory } from './memory.ts'
import { markHiddenUnits } from './scalar/hidden.ts'

type Words = [flags: number, a: number, b: number, c: number, d: number]

/** The exports of assembly/index.ts. */
interface VectorKernels {
  memory: WebAssembly.Memory
  loadUnits(length: number): number
  encode(from: number, to: number, out: number, ...rule: Words): number
  decode(from: number, to: number, out: number, ...rule: Words): number
  decodeToText(length: number, ...rule: Words): number
  decodeForm(length: number, flags: number): number
  addName(length: number): number
}

/** Starts the vector kernels, or throws. A window that they decline goes to the scalar kernels. */
export function instantiate(binary: BufferSource | WebAssembly.Module): [Memory, Kernels] {
  // Evaluating the loader can throw (it assigns to Object), so it must happen inside the caller's guard.
  const loader: typeof import('@assemblyscript/loader') = require('@assemblyscript/loader')
  const vector = loader.instantiateSync(binary).instance.exports as unknown as VectorKernels
  const { loadUnits, encode, decode, decodeToText, decodeForm, addName } = vector
  const memory = new Memory(vector.memory.buffer)
  const scalar = scalarKernels(memory)
  const input = memory.bytes.subarray(INPUT, TEXT)
  const encoder = new TextEncoder()
  const names: string[] = new Array(NAME_SLOTS).fill('')
  markHiddenUnits(memory.bytes.subarray(HIDDEN_UNITS))

  /** Puts the string's UTF-8 at INPUT and returns its length. Without Buffer, the runtime's encoder is quicker. */
  function load(text: string): number {
    if (!memory.copier && text.isWellFormed?.()) return encoder.encodeInto(text, input).written
    memory.writeUnits(text)
    return loadUnits(text.length)
  }

  const kernels: Kernels = {
    encode: (from, to, out, { flags, mask }) =>
      encode(from, to, out, flags, mask[0], mask[1], mask[2], mask[3]),

    decode(from, to, out, rule) {
      const { flags, mask } = rule
      const end = decode(from, to, out, flags, mask[0], mask[1], mask[2], mask[3])
      return end === DECLINED ? scalar.decode(from, to, out, rule) : end
    },

    encodeText(text, rule) {
      const length = load(text)
      if (length === DECLINED) return scalar.encodeText(text, rule)
      return (kernels.encode(INPUT, INPUT + length, OUTPUT, rule) - OUTPUT) << 1
    },

    decodeText(text, rule) {
      const { flags, mask } = rule
      const length = load(text)
      const result =
        length === DECLINED ? DECLINED : decodeToText(length, flags, mask[0], mask[1], mask[2], mask[3])
      return result === DECLINED ? scalar.decodeText(text, rule) : result
    },

    decodeToText(length, rule) {
      const { flags, mask } = rule
      const result = decodeToText(length, flags, mask[0], mask[1], mask[2], mask[3])
      return result === DECLINED ? scalar.decodeToText(length, rule) : result
    },

    decodeForm(length, rule) {
      const result = decodeForm(length, rule.flags)
      return result === DECLINED ? scalar.decodeForm(length, rule) : result
    },

    decodeFormText(text, rule) {
      const length = load(text)
      const result = length === DECLINED ? DECLINED : decodeForm(length, rule.flags)
      return result === DECLINED ? scalar.decodeFormText(text, rule) : result
    },

    names,

    offerName(name) {
      const length = name.length < NAME_SIZE ? load(name) : DECLINED
      if (length > 0 && length < NAME_SIZE) names[addName(length)] = asKey(name)
    },
  }
  return [memory, kernels]
}
