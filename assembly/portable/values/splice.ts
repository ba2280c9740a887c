// `redact` and `edit` copy what they keep from the input itself, so that it keeps its spelling. A splice is the span of
// the input that is still to be copied.
import { setWord } from '../../twins/primitives'
import { endOf, startOf } from '../bytes/frames'
import { append } from '../bytes/output'

/** What a transform may give in place of the end of its output, so that the value keeps its bytes. */
export const UNCHANGED = -2

/** Copies the input up to `from`, and passes over it up to `to`. Returns the end of the output. */
// @inline
export function cutOut(splice: i32, from: i32, to: i32, out: i32): i32 {
  const end = append(startOf(splice), from, out)
  setWord(splice, to)
  return end
}

// @inline
export function copyRest(splice: i32, out: i32): i32 {
  return append(startOf(splice), endOf(splice), out)
}
