import { decodeSound } from '../../twins/loops'
import { byteAt } from '../../twins/primitives'
import { CR, LF } from '../ascii'
import { isContinuation } from '../characters'
import { UNSOUND } from '../layout'
import { escapeAt } from './escapes'
import { decodeScalar } from './scalar'

/** The vector loop takes this much at a time. */
const STRETCH = 8192
/** A stretch with damage is taken in steps, and only a step with damage goes to the scalar kernel. */
const STEP = 384
/** How far `cutFrom` may move, and look. */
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

/** The first place from `at` on that is within no escape, character or CRLF. */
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
