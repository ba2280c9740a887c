// The fast encoding and decoding loops, for asc. The TypeScript build uses loops.plain.ts.
export { encodeBytes } from '../vector/encode'
export { decodeSound } from '../vector/sound'
