// The record kernels' Wasm module, which the main entry does not carry.
import { buildTables } from './vector/tables'

export * from './portable/run'
export { encodeBytes } from './twins/loops'

buildTables()
