// The Wasm module of `redact` and `editQuery`, which a bundle carries only if it calls them.
import { buildTables } from './vector/tables'

export * from './portable/calls'

buildTables()
