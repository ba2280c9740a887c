// What a secret lies in: a URL or a word of a text, or a value that is one URL or form. It is looked for only once a
// name has matched, and the addresses that are asked about must only grow.
import { byteAt, find, pastLast, setWord, wordAt } from '../../twins/primitives'
import { LF } from '../bytes/ascii'
import { letters } from '../bytes/characters'
import { endOf, setSpan, startOf } from '../bytes/frames'
import { followsMark, isSeparator, mateOf, wordEndInText, wordStart } from './extent'
import { Around, Text } from './frames'
import { enterLine, isJsonAt, nextUrlInLine, openText } from './text'

export const enum Kind {
  Word,
  Url,
  /** A request's target or a form, in which a raw `#` is data. */
  Query,
}

// @inline
export function openSurroundings(from: i32, to: i32, around: i32): void {
  setSpan(around, from, from)
  setWord(around + Around.IsField, 0)
  setWord(around + Around.TextStart, from)
  openText(from, to, false, around + Around.Search)
}

/** In a field that is one URL or form, a backslash is data. */
// @inline
export function surroundWithField(from: i32, to: i32, kind: Kind, around: i32): void {
  setSurroundings(from, to, kind, around)
  setWord(around + Around.IsField, 1)
}

// @inline
function setSurroundings(from: i32, to: i32, kind: Kind, around: i32): void {
  setSpan(around, from, to)
  setWord(around + Around.Kind, kind)
}

/** Whether JSON's escapes count at an address. */
export function isInJson(at: i32, around: i32): boolean {
  reachLine(at, around)
  return isJsonAt(at, around + Around.Search)
}

function reachLine(at: i32, around: i32): void {
  const text = around + Around.Search
  if (at <= endOf(text + Text.Line)) return
  enterLine(pastLast(wordAt(around + Around.TextStart), at, LF), text)
  if (!nextUrlInLine(text)) setSpan(text, 0, 0)
}

/** Finds what an address lies in. */
export function surround(at: i32, around: i32): void {
  if (at < endOf(around)) return
  const text = around + Around.Search
  reachLine(at, around)
  let from = endOf(around) > startOf(text + Text.Line) ? endOf(around) : startOf(text + Text.Line)
  while (startOf(text) > 0 && wholeUrlEnd(text) <= at) {
    if (wholeUrlEnd(text) > from) from = wholeUrlEnd(text)
    if (!nextUrlInLine(text)) setSpan(text, 0, 0)
  }
  const isInUrl = startOf(text) > 0 && startOf(text) <= at
  if (isInUrl)
    setSurroundings(
      startOf(text),
      wholeUrlEnd(text),
      wordAt(text + Text.Method) > 0 ? Kind.Query : Kind.Url,
      around,
    )
  else surroundWithWord(from, at, around)
}

/** A sentence's last punctuation may be the end of a secret. */
// @inline
function wholeUrlEnd(text: i32): i32 {
  return wordAt(text + Text.WordEnd) > 0 ? wordAt(text + Text.WordEnd) : endOf(text)
}

/** A word starts at the mark before its first `=`. A later mark, such as a comma, is part of a value. */
function surroundWithWord(from: i32, at: i32, around: i32): void {
  const line = around + Around.Search + Text.Line
  const isJson = isJsonAt(at, around + Around.Search)
  let start = wordStart(from, at, isJson, 0)
  while (followsMark(from, start)) start = wordStart(from, start - 1, isJson, 0)
  let end = start
  while (end <= at) {
    const equals = find(end, at, letters('='))
    const next = byteAt(equals + 1)
    // Where `=` is written `&#x3D;`, a semicolon separates nothing.
    if (byteAt(equals) !== letters('&')) start = wordStart(end, equals, isJson, 0)
    // In `body='a=1&b=2'` or `data={a=1}`, another word starts within the marks.
    const opensWord = equals < at && mateOf(next) !== 0 && !isSeparator(next)
    end = opensWord ? equals + 1 : wordEndInText(startOf(line), start, endOf(line), isJson)
    if (end <= equals) end = wordEndInText(equals, equals, endOf(line), isJson)
    // No word follows the `://` of `a://<b@c>`.
    if (end <= equals) end = equals + 1
  }
  setSurroundings(start, end, Kind.Word, around)
}
