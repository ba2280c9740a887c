// A converted field of a log, written so that it is still one field.
import { byteAt, copy, find, findEither } from '../../twins/primitives'
import { BACKSLASH, CLOSE_BRACKET, HASH, LF, OPEN_BRACKET, QUOTE, SPACE } from '../ascii'
import { putEscape } from '../codec/escapes'
import { FAILED } from '../records/codes'
import { convert, isUnchanged } from '../records/convert'
import { BRACKETED, LOG_QUOTED, QUOTED, UNQUOTABLE } from '../records/kinds'
import { append, pastDraft, prepend, put, reserve } from '../records/output'
import { AS_LOG, escapeLast } from '../records/requote'
import { opensBrackets } from './log-words'

export function rewriteLogField(start: i32, end: i32, quoting: i32, out: i32): i32 {
  const written = quoting === UNQUOTABLE ? convert(start, end, out) : convertAroundEscapes(start, end, out)
  const isInQuotes = quoting === LOG_QUOTED || quoting === QUOTED
  if (written === FAILED || isInQuotes) return written
  if (isUnchanged(start, end, out, written)) return written

  const wouldBeComment = byteAt(out) === HASH && byteAt(start - 1) === LF
  if (quoting === UNQUOTABLE) {
    if (!wouldBeComment) return written
    const draft = pastDraft(written)
    return copy(draft, append(out + 1, written, putEscape(draft, HASH, 1)), out)
  }
  const holdsTogether =
    quoting === BRACKETED ? closesOnce(out, written) : isOneWord(out, written) && !wouldBeComment
  return holdsTogether ? written : quote(out, written)
}

/** Raw quotes and backslashes stay as written, and decoded ones gain a backslash. */
function convertAroundEscapes(from: i32, to: i32, out: i32): i32 {
  let isEscaping = false
  while (from < to) {
    const stop = findEither(from, to, QUOTE, BACKSLASH)
    if (stop > from) {
      let end = convert(from, stop, out)
      if (end === FAILED) return FAILED
      // A lone backslash in the input would escape the backslash that is added here, so it is doubled.
      const followsBackslash = isEscaping && (byteAt(out) === QUOTE || byteAt(out) === BACKSLASH)
      end = escapeLast(out, end, AS_LOG)
      out = followsBackslash && end > out ? prepend(BACKSLASH, out, end) : end
      isEscaping = false
    }
    if (stop === to) break
    isEscaping = !isEscaping && byteAt(stop) === BACKSLASH
    out = put(reserve(out, 1), byteAt(stop))
    from = stop + 1
  }
  return out
}

function closesOnce(from: i32, to: i32): boolean {
  if (!opensBrackets(from, to)) return find(from, to, SPACE) === to
  let at = find(from, to, CLOSE_BRACKET)
  while (at < to && byteAt(at + 1) !== SPACE) at = find(at + 1, to, CLOSE_BRACKET)
  return at >= to - 1
}

function isOneWord(from: i32, to: i32): boolean {
  const opensBracket = byteAt(from) === OPEN_BRACKET && byteAt(to - 1) !== CLOSE_BRACKET
  const opensField = opensBracket || byteAt(from) === QUOTE
  return !opensField && find(from, to, SPACE) === to
}

/** Puts quotes around the text that was written last. Its backslash escapes stay as they are. */
function quote(from: i32, to: i32): i32 {
  const draft = pastDraft(to)
  let out = put(draft, QUOTE)
  for (let at = from; at < to; ) {
    const stop = findEither(at, to, QUOTE, BACKSLASH)
    out = append(at, stop, out)
    if (stop === to) break
    const isEscape = byteAt(stop) === BACKSLASH && stop + 1 < to
    at = stop + (isEscape ? 2 : 1)
    out = put(put(out, BACKSLASH), byteAt(at - 1))
  }
  return copy(draft, put(out, QUOTE), from)
}
