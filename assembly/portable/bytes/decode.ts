import { decodeSound } from '../../twins/loops'
import { byteAt } from '../../twins/primitives'
import { CR, LF } from './ascii'
import { isContinuation } from './characters'
import { escapeAt } from './escapes'
import { UNSOUND } from './layout'
import { decodeScalar } from './scalar'

/** The vector loop takes this much at a time. */
const STRETCH = 8192
/** A stretch with bad input is redone in steps of this size, so that only the bad steps need the scalar kernel. */
const STEP = 384
/** `cutFrom` moves and reads at most this many bytes ahead. */
export const CUT_REACH = 16

/** Decodes bytes to bytes. Returns the end of the output, or `~address` of a fault. */
export function decode(from: i32, to: i32, out: i32, rule: i32, flags: i32): i32 {
  let stepsEnd = from
  while (from < to && out >= 0) {
    const size = from < stepsEnd ? STEP : STRETCH
    const cut = to - from > size ? cutFrom(from + size, to) : to
    const end = decodeSound(from, cut, out, rule, flags)
    if (end === UNSOUND && cut - from > STEP + CUT_REACH) {
      stepsEnd = cut
      continue
    }
    out = end === UNSOUND ? decodeScalar(from, cut, out, rule, flags) : end
    from = cut
  }
  return out
}

/** The first position from `at` on that does not split an escape, a character or a CRLF. */
export function cutFrom(at: i32, to: i32): i32 {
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
