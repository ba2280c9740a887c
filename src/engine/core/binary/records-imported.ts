import compiled from '../../../../build/records.wasm'

export { plainRecords } from '../../plain/records.ts'

export const recordsBinary = (): WebAssembly.Module => compiled
