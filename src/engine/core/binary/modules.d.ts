declare module '*.wasm' {
  const compiled: WebAssembly.Module
  export default compiled
}

declare module '*.wasm?hex' {
  const hex: string
  export default hex
}

declare module '*.wasm?base64' {
  const base64: string
  export default base64
}
