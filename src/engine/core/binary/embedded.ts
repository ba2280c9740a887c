import callsHex from '../../../../build/calls.wasm?hex'
import kernelsHex from '../../../../build/kernels.wasm?hex'
import { instantiate } from '../wasm.ts'

export { checkSimd, exportsOf } from '../load.ts'

/**
 * The main build: the binary is part of the bundle, so no bundler can lose it. It is in hex, which gzip packs a sixth
 * smaller than Base64.
 */
export const startWasm = (): ReturnType<typeof instantiate> => instantiate(fromHex(kernelsHex))
export const callsBinary = (): WebAssembly.Module => new WebAssembly.Module(fromHex(callsHex))

function fromHex(hex: string): Uint8Array<ArrayBuffer> {
  const view = new DataView(new ArrayBuffer(hex.length / 2 + 3))
  for (let at = 0; at < hex.length; at += 8)
    view.setUint32(at / 2, Number.parseInt(hex.slice(at, at + 8).padEnd(8, '0'), 16))
  return new Uint8Array(view.buffer, 0, hex.length / 2)
}
