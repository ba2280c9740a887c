import { Buffer } from 'node:buffer'
import base64 from '../../../../build/records.wasm?base64'

export { plainRecords } from '../../plain/records.ts'

export const recordsBinary = (): WebAssembly.Module => new WebAssembly.Module(Buffer.from(base64, 'base64'))
