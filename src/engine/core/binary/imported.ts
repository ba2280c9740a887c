import calls from '../../../../build/calls.wasm'
import compiled from '../../../../build/kernels.wasm'
import { instantiate } from '../wasm.ts'

export { checkSimd, exportsOf } from '../load.ts'

/** The workerd build: that runtime compiles only the modules that a Worker imports. */
export function startWasm(): ReturnType<typeof instantiate> {
  return instantiate(compiled)
}

export const callsBinary = (): WebAssembly.Module => calls
