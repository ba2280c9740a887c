// The pairs of a query or a form: https://url.spec.whatwg.org/#urlencoded-parsing
import { byteAt, countBytes, find, least } from '../../twins/primitives'
import { letters } from '../bytes/characters'

/** How many pieces the `&` make, empty ones too. */
// @inline
export function countPieces(from: i32, to: i32): i32 {
  return countBytes(from, to, 0xff, letters('&')) + 1
}

/** Where the first pair from `at` on starts. If there is none, the result is not below `to`. */
// @inline
export function nextPair(at: i32, to: i32): i32 {
  while (at < to && byteAt(at) === letters('&')) at++
  return at
}

// @inline
export function pairEnd(pair: i32, to: i32): i32 {
  return find(pair, to, letters('&'))
}

// @inline
export function nameEnd(pair: i32, end: i32): i32 {
  return find(pair, end, letters('='))
}

/** Where a pair's value starts, given the end of its name. Without a `=`, that is the pair's end. */
// @inline
export function valueStart(equals: i32, end: i32): i32 {
  return least(equals + 1, end)
}
