import { decodeBytes } from './decode'
import { hasHidden, isPlainLines } from './display'
import { DISPLAY, LITERAL, PLUS, UTF8 } from './flags'
import { DECLINED, FIELDS, NO_MORE_FIELDS } from './layout'
import { toUtf16 } from './to-utf16'
import { isUtf8 } from './validate'

/** Decodes, and declines a result that is not what the flags ask for. Returns the end of the output. */
export function decodeChecked(from: i32, to: i32, out: i32, flags: i32, set: v128): i32 {
  if (flags & LITERAL && flags & PLUS) return DECLINED
  if (flags & LITERAL) memory.copy(out, from, to - from)
  const end = flags & LITERAL ? out + to - from : decodeBytes(from, to, out, flags, set)
  if (end == DECLINED) return DECLINED
  const isSound = flags & DISPLAY ? isPlainLines(out, end) || isShowable(out, end) : !(flags & UTF8) || isUtf8(out, end)
  return isSound ? end : DECLINED
}

function isShowable(from: i32, to: i32): bool {
  store<i32>(FIELDS, NO_MORE_FIELDS)
  const length = toUtf16(from, to)
  return length != DECLINED && !hasHidden(length)
}
