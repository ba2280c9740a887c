// How a value is read: as a request, a URL or a form. Text that only holds a URL is none of these.
import {
  byteAt,
  find,
  findBreak,
  findEither,
  findFar,
  findUrlSign,
  setWord,
  wordAt,
} from '../../twins/primitives'
import { QUOTE, SPACE, TAB } from '../bytes/ascii'
import { isOneOf, letters } from '../bytes/characters'
import { endOf, setSpan, startOf } from '../bytes/frames'
import { Reading, Request, Text, Url } from './frames'
import { findRequestWithin, followsUsualTime, hasHaproxyTime, readRequest } from './request'
import { spaceEnd } from './space'
import { Spelling } from './spelling'
import { nextUrl, openText } from './text'
import { cutUrl, leadingNameEnd, readUrl, schemeEnd, startsUrl, startsWithPort } from './url'
import { openPart, openPlain } from './value'
import { wordEnd } from './words'

/** What a value turns out to be. */
export const enum Shape {
  Nothing,
  /** It is a request with a version, and no more. */
  Request,
  HoldsRequest,
  Url,
  Form,
  Text,
}

/** What a value is known to be, from the field that it is in. */
export const enum Known {
  Nothing,
  Form,
  /** If it is no request and no URL, it has no query. */
  NoForm,
  Request,
  /** A request's target without its method. A `#` in it is data. */
  Target,
}

/** Fills the `reading` with the URL and the query of a value, where it has them. */
// @inline
export function readValue(value: i32, known: Known, reading: i32): Shape {
  const request = reading + Reading.Size
  openPlain(reading + Reading.Within, value, startOf(value), endOf(value))
  if (known === Known.Form || !readRequest(startOf(value), endOf(value), request))
    return readOther(value, known, reading)
  readUrl(
    startOf(request + Request.Target),
    endOf(request + Request.Target),
    wordAt(request + Request.Method),
    reading,
  )
  return Shape.Request
}

function readOther(value: i32, known: Known, reading: i32): Shape {
  const from = startOf(value)
  const to = endOf(value)
  // Most values have none of these, and so one search does for both.
  const first = known === Known.Form ? to : findFar(from, to, SPACE, TAB, letters('#'))
  const gap = wordEnd(first, to)
  if (gap < to && readRequestWithin(value, reading)) return Shape.HoldsRequest
  setWord(reading, 0)
  setSpan(reading + Url.Query, 0, 0)
  const isMalformed = known === Known.Request || (gap < to && isAccessLine(from, to))
  if (from === to || isMalformed) return Shape.Nothing

  const shape = known === Known.Form ? Shape.Form : shapeOf(from, to, gap, reading + Reading.Size)
  if (shape === Shape.Url) {
    const hash = known === Known.Target ? to : find(first, to, letters('#'))
    cutUrl(from, hash, to, 0, reading)
  } else if (known === Known.NoForm) return Shape.Nothing
  else if (shape === Shape.Form) setSpan(reading + Url.Query, from, to)
  return shape
}

function readRequestWithin(value: i32, reading: i32): boolean {
  const request = reading + Reading.Size
  if (!findRequestWithin(startOf(value), endOf(value), false, request)) return false
  const target = request + Request.Target
  const method = wordAt(request + Request.Method)
  readPart(value, startOf(target), endOf(target), method, wordAt(request + Request.Spelling), reading)
  return true
}

function isAccessLine(from: i32, to: i32): boolean {
  const quote = find(from, to, QUOTE)
  return quote < to && (followsUsualTime(from, quote) || hasHaproxyTime(from, quote))
}

// @inline
function shapeOf(from: i32, to: i32, gap: i32, text: i32): Shape {
  const colon = schemeEnd(from, to)
  if (startsUrl(from, colon, to)) return find(gap, to, TAB) === to ? Shape.Url : shapeOfText(from, to, text)
  if (findFar(from, to, letters('/'), letters('?'), letters(':')) === to) return Shape.Form
  return isBareUrl(from, colon, gap, to) ? Shape.Url : shapeOfText(from, to, text)
}

function shapeOfText(from: i32, to: i32, text: i32): Shape {
  if (findUrlSign(from, to) === to) return Shape.Form
  openText(from, to, false, text)
  if (!nextUrl(text)) return Shape.Form
  const url = startOf(text)
  if (url === from && wordAt(text + Text.WordEnd) === to) return Shape.Url
  const isInField = find(from, url, letters('=')) < url && !hasBreak(from, url)
  return isInField ? Shape.Form : Shape.Text
}

/** A host or a file name and then `/` or `?`; a host and a port; or a scheme without `//`, as in `mailto:a@h.example`. */
function isBareUrl(from: i32, colon: i32, gap: i32, to: i32): boolean {
  const end = leadingNameEnd(from, to)
  if (end === from || end === to || !isOneOf(byteAt(end), letters('/?:'))) return false
  if (hasBreak(from, find(from, to, letters('?'))) || find(gap, to, TAB) < to) return false
  if (byteAt(end) !== letters(':') || startsWithPort(from, to)) return true
  // In `dc:title=x`, a colon is part of a form's name.
  const isName = find(from, to, letters('=')) < find(from, to, letters('?'))
  return colon === end && find(from, colon, letters('.')) === colon && !isName
}

/**
 * Whether what passes for a form is more like a line of a log, or JSON: its first name holds a `:`, and white space or
 * a quote. Or it is logfmt: it has no `&`, and each of its first three words holds a `=`.
 */
export function isUnlikeForm(from: i32, to: i32): boolean {
  const name = findEither(from, to, letters('='), letters('&'))
  if (find(from, name, letters(':')) < name && hasBreak(from, name)) return true
  let at = from
  for (let words = 0; words < 3; words++) {
    const end = findEither(at, to, SPACE, letters('&'))
    if ((end < to && byteAt(end) !== SPACE) || find(at, end, letters('=')) === end) return false
    at = end + 1
  }
  return find(at, to, letters('&')) === to
}

/** Whether there is white space or a quote. */
function hasBreak(at: i32, to: i32): boolean {
  for (at = findBreak(at, to, 0, 0); at < to; at = findBreak(at + 1, to, 0, 0))
    if (byteAt(at) === QUOTE || spaceEnd(at, to, false) > at) return true
  return false
}

/** Reads the URL that a `text` has found in a value. */
// @inline
export function readFoundUrl(value: i32, text: i32, reading: i32): void {
  readPart(
    value,
    startOf(text),
    endOf(text),
    wordAt(text + Text.Method),
    wordAt(text + Text.Spelling),
    reading,
  )
}

function readPart(value: i32, from: i32, to: i32, method: i32, spelling: Spelling, reading: i32): void {
  const url = reading + Reading.Within
  openPart(url, value, from, to, spelling)
  readUrl(startOf(url), endOf(url), method, reading)
}
