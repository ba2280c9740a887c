// All that the package takes from @exodus/bytes. The build bundles it as a file of its own.
export { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js'
export { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js'
