// Only conversion may be given a value in pieces. Escapes of the format that lie between them then stay as they are
// written, and a line may be of any length. Each function returns the end of its output, or FAILED.
import { areEqual, findInSet, setWord, wordAt } from '../../twins/primitives'
import { CUT_REACH, cutFrom } from '../bytes/decode'
import { FAILED, Fault, fail } from '../bytes/faults'
import { DISPLAY, STRICT } from '../bytes/flags'
import { endOf, startOf } from '../bytes/frames'
import { append, pastDraft, put } from '../bytes/output'
import { RecordKind, Trait } from '../formats/codes'
import { addField, hasTrait } from '../formats/fields'
import { openStringPiece, pastBadEscape, writeString } from '../formats/json-strings'
import { FIELDS, Job, Quoting, State } from '../formats/layout'
import { closeLogField, logPieceEnd, writeLogPiece } from '../formats/log-writer'
import { convert, flagsOf, hasMode } from '../values/convert'
import { Mode, RuleId, SPECIALS } from '../values/layout'
import { escapeLast } from '../values/respell'
import { Spelling } from '../values/spelling'
import { placeFault, Value } from '../values/value'

/** `cutByTrial` tries the positions between these two distances from the end of a part. */
const FIRST_TRIAL = 320
const LAST_TRIAL = 256

export function convertStringPieces(field: i32, out: i32, piece: i32): i32 {
  const end = endOf(field)
  for (let from = startOf(field); from < end; ) {
    const stop = openStringPiece(from, end, piece)
    const written = convert(startOf(piece), endOf(piece), out)
    if (written === FAILED) return placeFault(piece)
    from = stop < end ? pastBadEscape(stop) : end
    if (from === FAILED) return FAILED
    out = append(stop, from, writeString(piece + Value.Source, piece, out, written))
  }
  return out
}

export function convertLogPieces(field: i32, start: i32): i32 {
  let out = start
  for (let from = startOf(field), stop = from; from < endOf(field); from = stop + 1) {
    stop = logPieceEnd(field, from)
    const written = convert(from, stop, out)
    if (written === FAILED) return FAILED
    out = writeLogPiece(field, from, out, written)
    if (stop < endOf(field)) out = append(stop, stop + 1, out)
  }
  return closeLogField(field, start, out)
}

/** Converts a line's value, or a part of it, and ends it in the job's terminator. */
export function convertLine(out: i32): i32 {
  const from = startOf(FIELDS)
  const to = endOf(FIELDS)
  // The codec catches an escaped NUL, but not a raw one, which would also split the result in two.
  const nul = hasMode(Mode.HasSpecials) ? findInSet(from, to, SPECIALS) : to
  if (nul < to && flagsOf(RuleId.Value) & STRICT) return fail(Fault.RawNul, nul)
  let end = convert(from, to, out)
  if (end === FAILED) return FAILED
  if (nul < to) end = escapeLast(out, end, Spelling.Percent)
  return wordAt(State.RecordKind) === RecordKind.Partial ? end : put(end, wordAt(Job.Terminator))
}

/** Lists the next part of an overlong line as its field, and returns the end of that part. `out` is free memory. */
export function cutLine(from: i32, out: i32): i32 {
  const limit = from + wordAt(Job.PartSize)
  const isCertain = !hasTrait(Trait.Indivisible)
  if (!isCertain && !(flagsOf(RuleId.Value) & DISPLAY)) return fail(Fault.LongValue, from)
  const cut = isCertain ? cutFrom(limit - CUT_REACH, limit) : cutByTrial(from, limit, pastDraft(out))
  if (cut === from) return fail(Fault.LongValue, from)
  addField(from, cut, Quoting.Unquotable, 0)
  setWord(State.RecordKind, RecordKind.Partial)
  return cut
}

/** Finds a cut at which converting the two sides gives the same as converting the whole, or else returns `from`. */
function cutByTrial(from: i32, to: i32, whole: i32): i32 {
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
