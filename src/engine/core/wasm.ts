import {
  INPUT,
  IS_WIDE,
  NAME_SIZE,
  OUTPUT,
  RULE,
  TEXT,
  UNITS,
  UNSOUND,
} from '../../../assembly/portable/bytes/layout.ts'
import { Memory } from '../memory.ts'
import type { Rule } from '../rule.ts'
import type { Kernels, Loadable, Text } from './kernels.ts'
import { checkSimd, exportsOf } from './load.ts'
import { type Loops, scalarKernels } from './scalar.ts'

/**
 * The runtime's UTF-8 encoder is far slower than ours on text beyond ASCII, so it is used only after this many ASCII
 * strings in a row.
 */
const TRUSTED = 16
/** Up to this length, Buffer's encoder is quicker to call than TextEncoder. */
const SHORT = 128

/** The exports of assembly/index.ts. */
interface Exports extends Loops {
  memory: WebAssembly.Memory
  loadUnits(length: number): number
  decodeToText(length: number, flags: number): number
  decodeForm(length: number, flags: number): number
  addName(length: number): number
}

/** Starts the Wasm engine, or throws. */
export function instantiate(binary: BufferSource | WebAssembly.Module): [Memory, Kernels] {
  const wasm = exportsOf<Exports>(binary)
  const { loadUnits, encodeBytes, decodeToText, decodeForm, addName } = wasm
  const memory = new Memory(wasm.memory.buffer)
  const { words } = memory
  /** The scalar kernels take strings with a lone surrogate, and find a fault's offset in UTF-16 units. */
  const scalar = scalarKernels(memory, wasm, use)
  const inputArea = memory.bytes.subarray(INPUT, TEXT)
  const encoder = globalThis.TextEncoder && new TextEncoder()
  let current: Rule | undefined
  let asciiInARow = 0
  checkSimd(memory, wasm)

  /** Makes a rule the current one, and gives its flags. */
  function use(rule: Rule): number {
    if (rule !== current) {
      current = rule
      for (let i = 0; i < 8; i++) words[(RULE >> 2) + i] = rule.words[i]
    }
    return rule.flags
  }

  /** Puts a string's UTF-8 at INPUT, and returns the length of what is there. */
  function load(text: Loadable): number {
    if (typeof text === 'number') return text
    let length = UNSOUND
    if (encoder && (asciiInARow >= TRUSTED || !memory.copier)) {
      const isShort = memory.copier && text.length <= SHORT
      length = isShort ? memory.writeUtf8(text, INPUT) : encoder.encodeInto(text, inputArea).written
      if (length === text.length) return length
    }
    // The runtime's encoder silently replaces a lone surrogate, so its result is not used for such a string.
    if (length === UNSOUND || !text.isWellFormed?.()) {
      memory.writeUnits(text, UNITS >> 1)
      length = loadUnits(text.length)
    }
    asciiInARow = length === text.length ? asciiInARow + 1 : 0
    return length
  }

  const asText = (length: number): Text => ({ length, isWide: words[IS_WIDE >> 2] === 1 })

  const kernels: Kernels = {
    convert: scalar.convert,

    convertText(input, rule) {
      const loaded = load(input)
      if (loaded === UNSOUND) return scalar.convertText(input, rule)
      if (!rule.decodes)
        return { length: encodeBytes(INPUT, INPUT + loaded, OUTPUT, RULE, use(rule)) - OUTPUT, isWide: false }
      const length = decodeToText(loaded, use(rule))
      return length < 0 ? scalar.convertText(input, rule) : asText(length)
    },

    decodeForm(input, rule) {
      const loaded = load(input)
      const length = loaded === UNSOUND ? UNSOUND : decodeForm(loaded, use(rule))
      return length < 0 ? scalar.decodeForm(input, rule) : asText(length)
    },

    addName(name) {
      const loaded = load(name)
      return loaded > 0 && loaded < NAME_SIZE ? addName(loaded) : undefined
    },
  }
  return [memory, kernels]
}
