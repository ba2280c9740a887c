import { instantiateSync } from '@assemblyscript/loader'
import { INPUT, OUTPUT, RULE } from '../../../assembly/portable/bytes/layout.ts'
import type { Memory } from '../memory.ts'
import type { Loops } from './scalar.ts'

/** Instantiates a module of kernels, or throws. */
export function exportsOf<Exports>(binary: BufferSource | WebAssembly.Module, imports = {}): Exports {
  return instantiateSync(binary, imports).instance.exports as Exports
}

/**
 * Encodes one NUL as a self-test: on x86-64 without AVX, an older V8 silently gets swizzles wrong. The memory must
 * still be all zeros.
 */
export function checkSimd(memory: Memory, { encodeBytes }: Pick<Loops, 'encodeBytes'>): void {
  if (memory.readAscii(OUTPUT, encodeBytes(INPUT, INPUT + 1, OUTPUT, RULE, 0)) !== '%00')
    throw new Error('This runtime miscompiles Wasm SIMD')
}
