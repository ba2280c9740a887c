// The loops over sound text, as asc compiles them. The other build takes loops.plain.ts.
export { encodeBytes } from '../vector/encode'
export { decodeSound } from '../vector/sound'
