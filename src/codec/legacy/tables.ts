// All that the library takes from @exodus/bytes. The build bundles it as dist/tables.js.
export { normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js'
export { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js'
