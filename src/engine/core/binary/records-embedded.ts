import base64 from '../../../../build/records.wasm?base64'
import { fromBase64 } from '../load.ts'

export const recordsBinary = (): BufferSource | WebAssembly.Module => fromBase64(base64)
