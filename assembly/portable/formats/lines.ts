// Input without fields. A value is a line, the text before a NUL, or the whole input.
import { areEqual, byteAt, find, least, pastLast, setWord, wordAt } from '../../twins/primitives'
import { CR, LF } from '../ascii'
import { CUT_REACH, cutFrom } from '../codec/decode'
import { DISPLAY } from '../flags'
import { FAULT_LONG_VALUE, INDIVISIBLE, MANY_LINES, UNFINISHED, VALUE_RULE } from '../records/codes'
import { convert } from '../records/convert'
import { addField } from '../records/fields'
import { fail, flagsOf, hasTrait } from '../records/job'
import { PARTIAL_RECORD, UNQUOTABLE } from '../records/kinds'
import { JOB_PART_SIZE, JOB_SEPARATOR, RECORD_KIND, WRITTEN_TO } from '../records/layout'
import { pastDraft } from '../records/output'

/** `cutByTrial` tries the positions between these two distances from the end of a part. */
const FIRST_TRIAL = 320
const LAST_TRIAL = 256

export function scanLine(from: i32, end: i32, ended: boolean): i32 {
  const separator = wordAt(JOB_SEPARATOR)
  const tooFar = from + wordAt(JOB_PART_SIZE) + 1
  const limit = least(end, tooFar)
  const stop = separator < 0 ? limit : find(from, limit, separator)
  if (stop === tooFar) return scanPart(from, tooFar - 1)
  if (stop === limit && !ended) return UNFINISHED
  if (stop === limit) {
    addField(from, stop, UNQUOTABLE, 0)
    return stop
  }
  if (hasTrait(MANY_LINES)) {
    const last = pastLast(from, limit, LF)
    addField(from, last, UNQUOTABLE, 0)
    return last
  }
  addField(from, withoutCr(from, stop), UNQUOTABLE, 0)
  return stop + 1
}

/** The end of a line's text, without the CR of a CRLF. `stop` is the address of its separator. */
// @inline
export function withoutCr(from: i32, stop: i32): i32 {
  const endsInCrLf = byteAt(stop) === LF && byteAt(stop - 1) === CR
  return endsInCrLf && stop > from ? stop - 1 : stop
}

function scanPart(from: i32, limit: i32): i32 {
  const isCertain = !hasTrait(INDIVISIBLE)
  if (!isCertain && !(flagsOf(VALUE_RULE) & DISPLAY)) return fail(FAULT_LONG_VALUE, from)
  const cut = isCertain ? cutFrom(limit - CUT_REACH, limit) : cutByTrial(from, limit)
  if (cut === from) return fail(FAULT_LONG_VALUE, from)
  addField(from, cut, UNQUOTABLE, 0)
  setWord(RECORD_KIND, PARTIAL_RECORD)
  return cut
}

/**
 * Finds a cut at which converting the two sides gives the same as converting the whole. Returns `from` if none does.
 */
function cutByTrial(from: i32, to: i32): i32 {
  const whole = pastDraft(wordAt(WRITTEN_TO))
  const length = convert(from, to, whole) - whole
  const parts = pastDraft(whole + length)
  for (let cut = to - FIRST_TRIAL; cut < to - LAST_TRIAL; cut++) {
    // The second part is short, so testing it first rules out most positions cheaply.
    const rest = convert(cut, to, parts) - parts
    if (rest > length || !areEqual(parts, whole + length - rest, rest)) continue
    if (convert(from, cut, parts) - parts === length - rest && areEqual(parts, whole, length - rest))
      return cut
  }
  return from
}
