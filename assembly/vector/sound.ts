import { DISPLAY, LITERAL, PLUS, UTF8 } from '../portable/bytes/flags'
import { UNSOUND } from '../portable/bytes/layout'
import { decodeBytes } from './decode'
import { isShowable } from './display'
import { copy } from './search'
import { isUtf8 } from './validate'

/** Decodes input that needs no policy for bad input, and returns the end of the output. Otherwise returns UNSOUND. */
export function decodeSound(from: i32, to: i32, out: i32, rule: i32, flags: i32): i32 {
  let end = UNSOUND
  if (!(flags & LITERAL)) end = decodeBytes(from, to, out, rule, flags)
  else if (!(flags & PLUS)) end = copy(from, to, out)
  if (end === UNSOUND) return UNSOUND
  const isSound = flags & DISPLAY ? isShowable(out, end) : !(flags & UTF8) || isUtf8(out, end)
  return isSound ? end : UNSOUND
}
