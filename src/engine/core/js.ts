// The TypeScript engine: the portable codec, compiled as JavaScript.
import { decode } from '../../../assembly/portable/bytes/decode.ts'
import { splitForm } from '../../../assembly/portable/bytes/form.ts'
import { MEMORY_SIZE, RULE } from '../../../assembly/portable/bytes/layout.ts'
import { decodeScalar } from '../../../assembly/portable/bytes/scalar.ts'
import { unitsToUtf8 } from '../../../assembly/portable/bytes/utf8.ts'
import { Memory } from '../memory.ts'
import { encodeBytes } from '../plain/loops.ts'
import { useMemory } from '../plain/memory.ts'
import type { Rule } from '../rule.ts'
import type { Kernels } from './kernels.ts'
import { scalarKernels } from './scalar.ts'

export function startJs(): [Memory, Kernels] {
  const memory = new Memory(new ArrayBuffer(MEMORY_SIZE))
  let current: Rule | undefined

  function use(rule: Rule): number {
    useMemory(memory)
    if (rule !== current) memory.words.set(rule.words, RULE >> 2)
    current = rule
    return rule.flags
  }

  return [memory, scalarKernels(memory, { encodeBytes, decode, decodeScalar, splitForm, unitsToUtf8 }, use)]
}
