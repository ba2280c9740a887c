import { decodeSound } from '../../twins/loops'
import { byteAt, setWord, wordAt } from '../../twins/primitives'
import { CR, LF } from './ascii'
import { isContinuation } from './characters'
import { escapeAt } from './escapes'
import { Kernel, UNSOUND } from './layout'
import { decodeWidths } from './scalar'

/** The least and the most that the vector loop takes at a time. */
const STEP = 256
const STRETCH = 8192
/** `cutFrom` moves and reads at most this many bytes ahead. */
export const CUT_REACH = 16

/**
 * Decodes bytes to bytes. Returns the end of the output, or `~address` of a fault.
 *
 * A stretch with bad input must be done again, and only one of a single step is left to the scalar kernel. Bad input
 * tends to recur, so after it the stretches start from one step, and each sound one makes the next a step longer.
 */
export function decode(from: i32, to: i32, out: i32, rule: i32, flags: i32): i32 {
  let scalarEnd = 0
  while (from < to && out >= 0) {
    const caution = wordAt(Kernel.Caution)
    let cut = cutFrom(from + STRETCH - caution, to)
    let end = decodeSound(from, cut, out, rule, flags)
    if (end === UNSOUND) {
      setWord(Kernel.Caution, STRETCH - STEP)
      if (cut - from > STEP + CUT_REACH) continue
      // Where two steps in a row are bad, the next few probably are too.
      if (from === scalarEnd) cut = cutFrom(from + STEP * 4, to)
      scalarEnd = cut
      end = decodeWidths(from, cut, out, rule, flags, 1, 1)
    } else if (caution > 0) setWord(Kernel.Caution, caution - STEP)
    out = end
    from = cut
  }
  return out
}

/** The first position from `at` on that does not split an escape, a character or a CRLF, or else `to`. */
export function cutFrom(at: i32, to: i32): i32 {
  if (at >= to) return to
  if (escapeAt(at - 1, to, 1) >= 0) at += 2
  else if (escapeAt(at - 2, to, 1) >= 0) at += 1
  for (let passed = 0; passed < 3 && at < to; passed++) {
    const escaped = escapeAt(at, to, 1)
    if (!isContinuation(escaped < 0 ? byteAt(at) : escaped)) break
    at += escaped < 0 ? 1 : 3
  }
  const splitsCrLf = byteAt(at - 1) === CR && byteAt(at) === LF
  return at < to && splitsCrLf ? at + 1 : at
}
