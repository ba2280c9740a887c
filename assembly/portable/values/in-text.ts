// Converts or maps the URLs of a text, and writes each back so that the text around it keeps its shape.
import { byteAt, copy, find, findBreak, findEither, least, wordAt } from '../../twins/primitives'
import { BACKSLASH, QUOTE, SPACE } from '../bytes/ascii'
import { letters } from '../bytes/characters'
import { putEscape } from '../bytes/escapes'
import { FAILED, fail } from '../bytes/faults'
import { DISPLAY, PLUS } from '../bytes/flags'
import { endOf, SPAN_SIZE, setSpan, startOf } from '../bytes/frames'
import { Kernel } from '../bytes/layout'
import { append, pastDraft, put, reserve } from '../bytes/output'
import { convertNearQuery, encodeAsItIs, flagsOf, hasMode, isUnchanged } from './convert'
import { LONGEST_QUOTE, mateOf, mayEndSentence, withoutPunctuation, wordEndInText } from './extent'
import { Text, Value } from './frames'
import { Mode, RuleId } from './layout'
import { map } from './map'
import { spaceEnd } from './space'
import { Mending, nextEscape, putUnescaped, Spelling } from './spelling'
import { UNCHANGED } from './splice'
import { isJsonAt, nextUrl, openText } from './text'
import { openPart } from './value'

/** Enough of the text after a word to see that it ends there. */
const LONGEST_BREAK = 24

/** Returns the end of the output, or FAILED with a place in the value. `isQuoted` is as for `openText`. */
export function rewriteUrls(value: i32, isQuoted: boolean, maps: boolean, out: i32, text: i32): i32 {
  const frame = text + Text.Size
  let copied = startOf(value)
  openText(copied, endOf(value), isQuoted, text)
  while (nextUrl(text)) {
    const start = append(copied, startOf(text), out)
    const end = maps ? mapUrl(value, text, start, frame) : convertUrl(text, start, frame)
    if (end === FAILED) return FAILED
    const isSame = end === UNCHANGED || isUnchanged(startOf(text), endOf(text), start, end)
    out = isSame ? append(startOf(text), endOf(text), start) : escapeMarks(text, start, end)
    copied = endOf(text)
  }
  return append(copied, endOf(value), out)
}

/** Gives the `span` of the query of the URL that a text has found, as it is written. */
export function findQuery(text: i32, span: i32): void {
  const to = endOf(text)
  let at = find(startOf(text), to, letters('?'))
  setSpan(span, at, to)
  if (wordAt(text + Text.Method) > 0) return
  // The `#` of `&#38;` starts no fragment.
  for (at = find(startOf(text), to, letters('#')); at < to && byteAt(at - 1) === letters('&'); )
    at = find(at + 1, to, letters('#'))
  setSpan(span, least(at, startOf(span)), at)
}

/** The escapes of the text stay as they are written, unless encoding changes what they stand for. */
function convertUrl(text: i32, out: i32, query: i32): i32 {
  const to = endOf(text)
  const spelling = wordAt(text + Text.Spelling)
  const span = query + SPAN_SIZE
  if ((flagsOf(RuleId.Value) & (DISPLAY | PLUS)) === (DISPLAY | PLUS)) findQuery(text, query)
  else setSpan(query, startOf(text), to)
  for (let from = startOf(text); from < to; from = endOf(span)) {
    const stop = spelling === Spelling.Plain ? to : nextEscape(from, to, spelling)
    const end = convertNearQuery(from, stop, query, out)
    if (end === FAILED) return FAILED
    out = isUnchanged(from, stop, out, end) ? end : escapeBreaks(text, out, end)
    if (stop === to) break
    const meaningEnd = putUnescaped(stop, to, spelling, Mending.Keep, reserve(out, to - stop), span)
    const draft = pastDraft(meaningEnd)
    const encoded = hasMode(Mode.Encodes) ? encodeAsItIs(out, meaningEnd, draft, RuleId.Value) : draft
    const changes = encoded > draft && !isUnchanged(out, meaningEnd, draft, encoded)
    out = changes ? copy(draft, encoded, out) : append(stop, endOf(span), out)
  }
  return out
}

function mapUrl(value: i32, text: i32, out: i32, url: i32): i32 {
  openPart(url, value, startOf(text), endOf(text), wordAt(text + Text.Spelling))
  const end = map(url, out)
  if (end === FAILED) return fail(wordAt(Kernel.Fault), startOf(text))
  return end === UNCHANGED
    ? UNCHANGED
    : respellAmpersands(text, out, escapeBreaks(text, out, end), url + Value.Size)
}

/** Each `&` of a result is written as the first one of its URL was. */
function respellAmpersands(text: i32, from: i32, to: i32, span: i32): i32 {
  const spelling = wordAt(text + Text.Spelling)
  if (spelling !== Spelling.Markup && spelling !== Spelling.QuotedText) return to
  const draft = reserve(pastDraft(to), endOf(text) - startOf(text))
  let at = nextEscape(startOf(text), endOf(text), spelling)
  for (; at < endOf(text); at = nextEscape(endOf(span), endOf(text), spelling)) {
    putUnescaped(at, endOf(text), spelling, Mending.Keep, draft, span)
    if (byteAt(draft) === letters('&')) break
  }
  if (at === endOf(text)) return to
  let out = draft
  for (let part = from, stop = from; part < to; part = stop + 1) {
    stop = find(part, to, letters('&'))
    out = append(part, stop, out)
    if (stop < to) out = append(startOf(span), endOf(span), out)
  }
  return copy(draft, out, from)
}

/** Escapes white space, quotes and backslashes. A target that a version ends may hold any space but a control. */
function escapeBreaks(text: i32, from: i32, to: i32): i32 {
  const isFree = wordAt(text + Text.WordEnd) === 0
  const hash = wordAt(text + Text.Spelling) === Spelling.Hashed ? letters('#') : 0
  const draft = pastDraft(to)
  let out = draft
  for (let at = from; at < to; ) {
    const stop = findBreak(at, to, hash, hash)
    out = append(at, stop, out)
    if (stop === to) break
    const byte = byteAt(stop)
    const isUnsafe = byte < SPACE || byte === QUOTE || byte === BACKSLASH || byte === hash
    const end = isUnsafe ? stop + 1 : isFree ? stop : spaceEnd(stop, to, false)
    for (at = stop; at < end; at++) out = putEscape(out, byteAt(at), 1)
    if (end === stop) out = put(out, byteAt(at++))
  }
  return copy(draft, out, from)
}

/** If a result would not be read back whole, escapes the marks that surround it and any last punctuation. */
function escapeMarks(text: i32, start: i32, end: i32): i32 {
  const line = startOf(text + Text.Line)
  const wordEnd = wordAt(text + Text.WordEnd)
  if (wordEnd === 0 || end === start) return end
  // The text before the URL has been copied already. What follows it is copied for this trial.
  const from = start - least(startOf(text) - line, LONGEST_QUOTE)
  const after = append(endOf(text), least(wordEnd + LONGEST_BREAK, endOf(text + Text.Line)), end)
  const found = wordEndInText(from, start, after, isJsonAt(startOf(text), text))
  if (withoutPunctuation(from, start, found, after) === end) return end

  const opener = from < start ? byteAt(start - 1) : 0
  const mate = mateOf(opener)
  const draft = pastDraft(after)
  let out = draft
  for (let at = start, stop = start; at < end; at = stop + 1) {
    stop = mate === 0 ? end - 1 : findEither(at, end - 1, opener, mate)
    out = append(at, stop, out)
    const byte = byteAt(stop)
    const isMark = (mate !== 0 && byte === opener) || mayEndSentence(byte)
    out = isMark ? putEscape(out, byte, 1) : put(out, byte)
  }
  return copy(draft, out, start)
}
