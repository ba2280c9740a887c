// Hands a value to a caller's function.
import { changeText } from '../../twins/callbacks'
import { byteAt, find, wordAt } from '../../twins/primitives'
import { isContinuation } from '../bytes/characters'
import { FAILED, Fault, fail } from '../bytes/faults'
import { endOf, startOf } from '../bytes/frames'
import { append } from '../bytes/output'
import { copyText } from './convert'
import { Value } from './frames'
import { Spelling } from './spelling'

const SURROGATE_LEAD = 0xed

/** Returns the end of the result, UNCHANGED or FAILED. */
export function map(value: i32, out: i32): i32 {
  const from = startOf(value)
  const to = endOf(value)
  let end = out
  for (let at = from; at < to; ) {
    // An escape of JSON may be half a surrogate pair, which a string can hold too.
    const half = wordAt(value + Value.Spelling) === Spelling.Json ? nextHalfPair(at, to) : to
    end = copyText(at, half, end)
    if (end === FAILED) return FAILED
    at = half < to ? half + 3 : to
    end = append(half, at, end)
  }
  end = changeText(out, end)
  return end === FAILED ? fail(Fault.InCallback, from) : end
}

function nextHalfPair(at: i32, to: i32): i32 {
  for (at = find(at, to, SURROGATE_LEAD); at + 2 < to; at = find(at + 1, to, SURROGATE_LEAD)) {
    if (byteAt(at + 1) >> 5 === 0b101 && isContinuation(byteAt(at + 2))) return at
  }
  return to
}
