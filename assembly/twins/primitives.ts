// What portable code reaches memory through, as asc compiles it. The other build takes primitives.plain.ts.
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
