// How a value is read: as a request, a URL or a form.
import { byteAt, find, findEither, setWord } from '../../twins/primitives'
import { BACKSLASH, QUOTE } from '../bytes/ascii'
import { letters } from '../bytes/characters'
import { endOf, setSpan, startOf } from '../bytes/frames'
import { findQuotedRequest, followsUsualTime, isInErrorLog, Request, readRequest } from './request'
import { Mending, Spelling } from './spelling'
import { readUrl, schemeEnd, startsUrl, Url } from './url'
import { openPlain, openSpelled, Value } from './value'

/** A reading's frame starts with that of a URL. */
export const enum Reading {
  /** The value that the URL lies in. It is the one that was read, or the request line within that. */
  Text = Url.Size,
  Size = Text + Value.Size,
}

/** Finds the URL and the query of a value. */
export function readValue(value: i32, mayBeForm: boolean, reading: i32): void {
  const from = startOf(value)
  const to = endOf(value)
  const request = reading + Reading.Size
  openPlain(reading + Reading.Text, value, from, to)
  if (readRequest(from, to, request)) {
    readTarget(request, reading)
    return
  }
  const quote = find(from, to, QUOTE)
  if (quote < to && findQuotedRequest(from, to, request)) {
    readQuotedRequest(value, request, reading)
    return
  }
  setWord(reading, 0)
  setSpan(reading + Url.Query, 0, 0)
  // A line of an access log whose request is malformed has no query.
  if (from === to || (quote < to && followsUsualTime(from, quote))) return

  const colon = schemeEnd(from, to)
  const isUrl = startsUrl(from, colon, to) || isBareUrl(from, to)
  // A scheme without `//`: `mailto:a@h.example` has one, and `h.example:443` does not.
  if (isUrl || (colon > from && find(from, colon, letters('.')) === colon)) readUrl(from, to, 0, reading)
  if (!isUrl) setSpan(reading + Url.Query, mayBeForm ? from : to, to)
}

/** A URL without its scheme has a `?` before any `=` or `&`, or has a `/` and no `=`. */
// @inline
function isBareUrl(from: i32, to: i32): boolean {
  const first = findEither(from, to, letters('?'), letters('='))
  if (first < to && byteAt(first) === letters('=')) return false
  if (first < to && find(from, first, letters('&')) === first) return true
  return find(first, to, letters('=')) === to && find(from, to, letters('/')) < to
}

// @inline
function readTarget(request: i32, reading: i32): void {
  readUrl(startOf(request + Request.Target), endOf(request + Request.Target), startOf(request), reading)
}

function readQuotedRequest(value: i32, request: i32, reading: i32): void {
  const from = startOf(request)
  const to = endOf(request)
  if (find(from, to, BACKSLASH) < to && !isInErrorLog(startOf(value), from - 1)) {
    const line = reading + Reading.Text
    openSpelled(line, value, from, to, Spelling.Server, Mending.None)
    readRequest(startOf(line), endOf(line), request)
  }
  readTarget(request, reading)
}
