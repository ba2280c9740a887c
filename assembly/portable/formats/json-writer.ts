// Writes a converted string back into JSON.
import { wordAt } from '../../twins/primitives'
import { REPLACE } from '../flags'
import { ENCODES, FAILED, LENIENT, TEXT_RULE } from '../records/codes'
import { convert, isUnchanged } from '../records/convert'
import { flagsOf, hasTrait } from '../records/job'
import { BACKSLASHED } from '../records/kinds'
import { UNQUOTED_AREA } from '../records/layout'
import { append } from '../records/output'
import { AS_JSON, escapeLast, holdsSpecial } from '../records/requote'
import { escapeEnd, failAtEscape, isHalfPair, placeInField, unquote, unquotedTo } from '../records/unquote'

// @inline
export function rewriteString(start: i32, end: i32, quoting: i32, out: i32): i32 {
  if (quoting === BACKSLASHED) return rewriteEscaped(start, end, out)
  const written = convert(start, end, out)
  if (written === FAILED || !holdsSpecial(out, written)) return written
  return isUnchanged(start, end, out, written) ? written : escapeLast(out, written, AS_JSON)
}

/**
 * A JSON escape with no UTF-8 form, such as a lone surrogate, splits the string. Unless it is a fault it is copied, and
 * the text on each side is converted separately.
 */
function rewriteEscaped(from: i32, end: i32, out: i32): i32 {
  const value = wordAt(UNQUOTED_AREA)
  const replaces = hasTrait(ENCODES) && (flagsOf(TEXT_RULE) & REPLACE) !== 0
  while (from < end) {
    const valueEnd = unquote(from, end, BACKSLASHED, value, replaces)
    const stop = unquotedTo
    const next = stop < end ? escapeEnd : end
    const written = convert(value, valueEnd, out)
    if (written === FAILED) return placeInField(from, stop, BACKSLASHED)
    if (stop < end && (isHalfPair(stop) ? hasTrait(ENCODES) : !hasTrait(LENIENT))) return failAtEscape(stop)
    const isSame = isUnchanged(value, valueEnd, out, written)
    out = append(isSame ? from : stop, next, isSame ? out : escapeLast(out, written, AS_JSON))
    from = next
  }
  return out
}
