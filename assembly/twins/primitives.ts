// The primitives through which portable code reaches memory, for asc. The TypeScript build uses primitives.plain.ts.
export { markBytes, nextMark } from '../vector/marks'
export {
  byteAt,
  codeAt,
  hexPairAt,
  least,
  multiply,
  putCode,
  setByte,
  setWord,
  wordAt,
} from '../vector/memory'
export {
  areEqual,
  copy,
  copyMembers,
  copyPlain,
  countBytes,
  find,
  findEither,
  findFar,
  findInSet,
  isPlain,
  pastLast,
} from '../vector/search'
