// The command starts sooner if each engine's kernels lie beside it, and it reads only those that it runs.
import { readFileSync } from 'node:fs'
import type * as plain from '../../plain/records.ts'

export const recordsBinary = (): WebAssembly.Module =>
  new WebAssembly.Module(readFileSync(new URL('./cli/records.wasm', import.meta.url)))

export const plainRecords: typeof plain.plainRecords = () => require('./cli/records.cjs').plainRecords()
