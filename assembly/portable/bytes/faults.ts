// Bad input. The words for each fault are in src/records/faults.ts.
import { setWord } from '../../twins/primitives'
import { Kernel } from './layout'

/** What a function gives in place of an address after a fault. `Kernel.Fault` and `Kernel.FaultAt` say why and where. */
export const FAILED = -1

export const enum Fault {
  None,
  /** JavaScript knows the cause. */
  InCallback,
  /** Its detail is the bad byte, or the bytes of the bad escape. */
  Undecodable,
  RawNul,
  SplitsField,
  LongRecord,
  LongValue,
  LongString,
  LongForm,
  UnclosedQuote,
  MergedRows,
  Formula,
  MakesNull,
  IsText,
  TooManyCells,
  NoStatus,
  NotCombined,
  NotJson,
  JsonCutShort,
  BrokenDocument,
  JsonTooDeep,
  JsonEscape,
  HalfPair,
  /** Its detail is the index of the chosen field. */
  EndsOnContainer,
  NotObject,
  NotFlat,
  FormTooDeep,
  UnsafeKey,
}

// @inline
export function fail(fault: Fault, at: i32): i32 {
  setWord(Kernel.Fault, fault)
  setWord(Kernel.FaultAt, at)
  return FAILED
}
