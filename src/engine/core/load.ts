/** Instantiates a module of kernels, or throws. */
export function exportsOf<Exports>(binary: BufferSource | WebAssembly.Module, imports = {}): Exports {
  // Evaluating the loader can throw (it assigns to Object), so it must happen inside the caller's guard.
  const loader: typeof import('@assemblyscript/loader') = require('@assemblyscript/loader')
  return loader.instantiateSync(binary, imports).instance.exports as Exports
}

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const characters = atob(base64)
  const binary = new Uint8Array(characters.length)
  for (let i = 0; i < binary.length; i++) binary[i] = characters.charCodeAt(i)
  return binary
}
