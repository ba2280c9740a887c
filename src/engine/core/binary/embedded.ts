import base64 from '../../../../build/kernels.wasm?base64'
import { fromBase64 } from '../load.ts'
import { instantiate } from '../wasm.ts'

/** The main build: the binary is part of the bundle, so no bundler can lose it. */
export function startWasm(): ReturnType<typeof instantiate> {
  return instantiate(fromBase64(base64))
}
