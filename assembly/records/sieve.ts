// Passes over the lines that cannot hold a parameter, without finding their fields. Most lines of a log are such.
import { splat } from '../vector'
import { FORMAT_LINES, FORMAT_LOG, WRITE_PARAM } from './flags'
import { PARAM } from './layout'
import { findMarks } from './marks'
import { byteAt, findBefore, isPlain, LF, SPACE } from './search'
import { Job } from './state'

/** Where a window was mostly suspects, this many are read in the usual way, which is then the quicker. */
const PAUSE = 16
let pause = 0
let passedOver = 0

/** Decides for the next window. */
export function shouldSieve(length: i32): bool {
  pause = Job.sieves && passedOver < length / 3 ? PAUSE : max(pause - 1, 0)
  passedOver = 0
  return pause == 0 && canSieve(length)
}

/** Whether the lines that `nextSuspect` passes over would write nothing and be no fault. */
function canSieve(length: i32): bool {
  const last = PARAM + Job.paramLength - 1
  if (Job.action != WRITE_PARAM || length > Job.maxRecord) return false
  // Until a log has had the field, every line has a say in the warning, or in the error, about that.
  if (Job.format != FORMAT_LINES && (Job.format != FORMAT_LOG || !Job.hasFound)) return false
  // A space may be written as `+`, and the result of a bad byte is no printable ASCII, or has a `%`.
  return isPlain(PARAM, last + 1, 0x25) && byteAt(PARAM) != SPACE && byteAt(last) != SPACE
}

/** Marks where the name's first and last byte stand at their distance, and each `%` and `#`, with `!` and `'`. */
@inline function suspects(at: i32, distance: i32, first: v128, last: v128, x06: v128, x27: v128): v128 {
  const bytes = v128.load(at)
  const fits = v128.and(i8x16.eq(bytes, first), i8x16.eq(v128.load(at + distance), last))
  return v128.or(fits, i8x16.eq(v128.or(bytes, x06), x27))
}

/** The start of the next line that may hold the name, raw or escaped, or be a directive. Failing that, of the last. */
export function nextSuspect(from: i32): i32 {
  const distance = Job.paramLength - 1
  const first = splat(byteAt(PARAM))
  const last = splat(byteAt(PARAM + distance))
  const x06 = splat(0x06)
  const x27 = splat(0x27)
  const end = Job.end
  let at = from
  for (; at < end; at += 32) {
    const low = suspects(at, distance, first, last, x06, x27)
    const high = suspects(at + 16, distance, first, last, x06, x27)
    if (!v128.any_true(v128.or(low, high))) continue
    at += ctz(i8x16.bitmask(low) | (i8x16.bitmask(high) << 16))
    break
  }
  at = min(at, end)
  const start = lineStart(from, at)
  passedOver += start - from
  findMarks(start, findBefore(at, end, LF, LF))
  return start
}

@inline function lineStart(from: i32, at: i32): i32 {
  for (; at > from; at -= 16) {
    const breaks = i8x16.bitmask(i8x16.eq(v128.load(at - 16), splat(LF)))
    if (breaks) return max(from, at + 16 - clz(breaks))
  }
  return from
}
