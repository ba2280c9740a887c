// Writing. Each function returns the end of what it wrote.
import { growMemory } from '../../twins/callbacks'
import { copy, setByte, wordAt } from '../../twins/primitives'
import { Kernel, SLACK } from './layout'

/** `reserve` leaves this much more room than it is asked for. */
export const SPARE_ROOM = 256

/** Makes room for `count` bytes at `out`, and for a few single ones after them. Returns `out`. */
// @inline
export function reserve(out: i32, count: i32): i32 {
  if (count > wordAt(Kernel.MemoryEnd) - SPARE_ROOM - out) growMemory(out, count)
  return out
}

/** The same for bytes that may each become an escape. */
// @inline
export function reserveEscapes(out: i32, count: i32): i32 {
  // A larger count would overflow when tripled. Asking for the maximum instead makes the request fail.
  return reserve(out, count > 0x2a000000 ? 0x7fffffff : count * 3)
}

// @inline
export function append(from: i32, to: i32, out: i32): i32 {
  return copy(from, to, reserve(out, to - from))
}

/** Writes one byte without making room. `reserve` always leaves enough for a few such calls. */
// @inline
export function put(out: i32, byte: i32): i32 {
  setByte(out, byte)
  return out + 1
}

/** An address after `end` for a temporary result. The gap is there because vector loops write past their end. */
// @inline
export function pastDraft(end: i32): i32 {
  return reserve(end + SLACK, 0)
}

/** Inserts a byte before the text that was written last. */
export function prepend(byte: i32, from: i32, end: i32): i32 {
  const draft = pastDraft(end)
  return copy(draft, append(from, end, put(draft, byte)), from)
}
