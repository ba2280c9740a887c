/** The pure build. */
export function startWasm(): never {
  throw new Error('percent-codec/pure has no Wasm')
}

export { startWasm as callsBinary, startWasm as checkSimd, startWasm as exportsOf }
