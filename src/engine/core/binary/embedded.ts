import base64 from '../../../../build/kernels.wasm?base64'
import { instantiate } from '../wasm.ts'

/** The main build: the binary is part of the bundle, so no bundler can lose it. */
export function startWasm(): ReturnType<typeof instantiate> {
  const characters = atob(base64)
  const binary = new Uint8Array(characters.length)
  for (let i = 0; i < binary.length; i++) binary[i] = characters.charCodeAt(i)
  return instantiate(binary)
}
