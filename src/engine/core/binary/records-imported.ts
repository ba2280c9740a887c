import compiled from '../../../../build/records.wasm'

export const recordsBinary = (): WebAssembly.Module => compiled
