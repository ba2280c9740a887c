// Only conversion may be given a value in pieces. Escapes of the format that lie between them then stay as they are
// written, and a line may be of any length. Each function returns the end of its output, or FAILED.
import { areEqual, findInSet, setWord, wordAt } from '../../twins/primitives'
import { CUT_REACH, cutFrom } from '../bytes/decode'
import { FAILED, Fault, fail } from '../bytes/faults'
import { DISPLAY, STRICT } from '../bytes/flags'
import { endOf, SPAN_SIZE, setSpan, startOf } from '../bytes/frames'
import { append, pastDraft, put } from '../bytes/output'
import { RecordKind, Trait, Transform } from '../formats/codes'
import { addField, hasTrait } from '../formats/fields'
import { openStringPiece, pastBadEscape, writeString } from '../formats/json-strings'
import { FIELDS, Job, Quoting, State } from '../formats/layout'
import { logPieceEnd, writeLogPiece } from '../formats/log-writer'
import { convert, convertNearQuery, flagsOf, hasMode } from '../values/convert'
import { Url, Value } from '../values/frames'
import { findQuery, rewriteUrls } from '../values/in-text'
import { Mode, RuleId, SPECIALS } from '../values/layout'
import { Known, readValue, Shape } from '../values/reading'
import { escapeLast } from '../values/respell'
import { Spelling } from '../values/spelling'
import { nextUrl, openText } from '../values/text'
import { schemeEnd, startsUrl } from '../values/url'
import { openPlain, placeFault } from '../values/value'

/** `cutByTrial` tries the positions between these two distances from the end of a part. */
const FIRST_TRIAL = 320
const LAST_TRIAL = 256

/** Converts a value, or a piece of one. */
// @inline
export function convertValue(value: i32, out: i32): i32 {
  if (wordAt(Job.Transform) === Transform.Convert) return convert(startOf(value), endOf(value), out)
  return convertQueries(value, 0, out)
}

export function convertStringPieces(field: i32, out: i32, piece: i32): i32 {
  const end = endOf(field)
  for (let from = startOf(field); from < end; ) {
    const stop = openStringPiece(from, end, piece)
    const written = convertValue(piece, out)
    if (written === FAILED) return placeFault(piece)
    from = stop < end ? pastBadEscape(stop) : end
    if (from === FAILED) return FAILED
    out = append(stop, from, writeString(piece + Value.Source, piece, out, written))
  }
  return out
}

/** Converts the part of a log's field from `from` to `to`. With a `query`, a `+` is a space only there. */
// @inline
export function convertLogPieces(field: i32, from: i32, to: i32, query: i32, out: i32): i32 {
  for (let stop = from; from < to; from = stop + 1) {
    stop = logPieceEnd(field, from, to)
    const written = query === 0 ? convert(from, stop, out) : convertNearQuery(from, stop, query, out)
    if (written === FAILED) return FAILED
    out = writeLogPiece(field, from, out, written)
    if (stop < to) out = append(stop, stop + 1, out)
  }
  return out
}

/** Converts a value, or a part of a log's `field` if one is given, with its queries as ConvertQueries says. */
export function convertQueries(value: i32, field: i32, out: i32): i32 {
  let from = startOf(value)
  const to = endOf(value)
  const query = value + Value.Size
  const text = query + SPAN_SIZE
  const findsUrls = findPlusSpan(value, query, text)
  if (findsUrls) openText(from, to, field !== 0, text)
  while (from < to && out !== FAILED) {
    const hasUrl = findsUrls && nextUrl(text)
    if (hasUrl) findQuery(text, query)
    const stop = hasUrl ? endOf(query) : to
    out =
      field === 0 ? convertNearQuery(from, stop, query, out) : convertLogPieces(field, from, stop, query, out)
    from = stop
  }
  return out
}

/** Gives the `span` in which a `+` is a space. Returns true if that is empty, and the value's URLs must be looked for. */
function findPlusSpan(value: i32, span: i32, reading: i32): boolean {
  const from = startOf(value)
  const to = endOf(value)
  const shape = readValue(value, Known.Nothing, reading)
  const hasQuery = startOf(reading + Url.Query) > 0
  // A name such as `photos/a+b.jpg` is more likely a key than a URL.
  if (shape === Shape.Form || (shape === Shape.Url && !hasQuery && !startsUrl(from, schemeEnd(from, to), to)))
    setSpan(span, from, to)
  else if (shape === Shape.Url && hasQuery)
    setSpan(span, startOf(reading + Url.Query), endOf(reading + Url.Query))
  else setSpan(span, to, to)
  return shape !== Shape.Form && shape !== Shape.Url
}

/** Converts a line's value, or a part of it, and ends it in the job's terminator. */
export function convertLine(out: i32, value: i32): i32 {
  const from = startOf(FIELDS)
  const to = endOf(FIELDS)
  // The codec catches an escaped NUL, but not a raw one, which would also split the result in two.
  const nul = hasMode(Mode.HasSpecials) ? findInSet(from, to, SPECIALS) : to
  if (nul < to && flagsOf(RuleId.Value) & STRICT) return fail(Fault.RawNul, nul)
  openPlain(value, 0, from, to)
  let end = hasTrait(Trait.Urls)
    ? rewriteUrls(value, false, false, out, value + Value.Size)
    : convertValue(value, out)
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
