// The parts of a URL, cut as `splitUrl` cuts them: https://www.rfc-editor.org/rfc/rfc3986#section-3
import { byteAt, find, findEither, setWord, wordAt } from '../../twins/primitives'
import { BACKSLASH } from '../bytes/ascii'
import {
  isDigit,
  isLetter,
  isLetterOrDigit,
  isOneOf,
  isWithin,
  letters,
  smallLetterAt,
  spells,
} from '../bytes/characters'
import { endOf, setSpan, startOf } from '../bytes/frames'
import { Url } from './frames'

export const enum Part {
  Method,
  Scheme,
  Host,
  Port,
  Path,
  Query,
  Fragment,
  Whole,
}

/** Fills a URL's frame. A client sends no fragment, so after a method a `#` is data. */
// @inline
export function readUrl(from: i32, to: i32, method: i32, url: i32): void {
  cutUrl(from, method > 0 ? to : find(from, to, letters('#')), to, method, url)
}

/** The same, given where the `#` of its fragment is, or `to`. */
// @inline
export function cutUrl(from: i32, hash: i32, to: i32, method: i32, url: i32): void {
  const pathEnd = find(from, hash, letters('?'))
  setSpan(url, from, to)
  setWord(url + Url.Method, method)
  setWord(url + Url.PathEnd, pathEnd)
  if (pathEnd === hash) setSpan(url + Url.Query, 0, 0)
  else setSpan(url + Url.Query, pathEnd + 1, hash)
}

/** Gives the `span` of a part, or returns false if there is no such part. */
export function findPart(url: i32, part: Part, span: i32): boolean {
  const from = startOf(url)
  const to = endOf(url)
  const method = wordAt(url + Url.Method)
  const pathEnd = wordAt(url + Url.PathEnd)
  if (from === 0) return false
  if (part === Part.Whole) return found(span, from, to)
  if (part === Part.Method) return method > 0 && found(span, method, methodEnd(method, 0x7fffffff))
  const hash = startOf(url + Url.Query) > 0 ? endOf(url + Url.Query) : pathEnd
  if (part === Part.Query) return pathEnd < hash && found(span, pathEnd + 1, hash)
  if (part === Part.Fragment) return hash < to && found(span, hash + 1, to)

  // In a request, a target that starts with `/` is a path, and that of CONNECT is a host and a port.
  const isPath = method > 0 && byteAt(from) === letters('/')
  const startsWithHost = method > 0 ? !isPath && isConnect(method) : startsWithPort(from, pathEnd)
  const colon = startsWithHost ? from : schemeEnd(from, pathEnd)
  if (part === Part.Scheme) return colon > from && found(span, from, colon)
  const afterScheme = colon > from ? colon + 1 : from
  const hasAuthority = startsWithHost || (!isPath && startsAuthority(afterScheme, pathEnd))
  if (!hasAuthority) return part === Part.Path && afterScheme < pathEnd && found(span, afterScheme, pathEnd)

  const authority = startsWithHost ? from : afterScheme + 2
  // As in `URL`, a backslash ends the host: `https://a\@b` leads to a, not to b.
  const path = findEither(authority, pathEnd, letters('/'), isSpecial(from, colon) ? BACKSLASH : letters('/'))
  if (part === Part.Path) return path < pathEnd && found(span, path, pathEnd)
  const host = hostStart(authority, path)
  const port = hostEnd(host, path)
  return part === Part.Host ? found(span, host, port) : port < path && found(span, port + 1, path)
}

// @inline
function found(span: i32, from: i32, to: i32): boolean {
  setSpan(span, from, to)
  return true
}

// @inline
export function methodEnd(at: i32, to: i32): i32 {
  while (at < to && (isLetter(byteAt(at)) || byteAt(at) === letters('-'))) at++
  return at
}

/** The end of the host or the file name that a text starts with, or `from` if there is none. */
export function leadingNameEnd(from: i32, to: i32): i32 {
  let at = from
  if (byteAt(at) === letters('[')) {
    for (at++; at < to && isInAddress(byteAt(at)); ) at++
    return at < to && byteAt(at) === letters(']') && find(from, at, letters(':')) < at ? at + 1 : from
  }
  while (at < to && isInName(byteAt(at))) at++
  return at
}

// @inline
function isInName(byte: i32): boolean {
  return isInScheme(byte) || byte >= 0x80 || isOneOf(byte, letters('_~%@'))
}

function isInAddress(byte: i32): boolean {
  return isDigit(byte) || isWithin(byte | 0x20, letters('a'), letters('f')) || isOneOf(byte, letters(':.'))
}

/** Given the end of a host, gives the end of the port that follows it, if one does. */
function portEnd(colon: i32, to: i32): i32 {
  if (colon === to || byteAt(colon) !== letters(':')) return colon
  let at = colon + 1
  while (at < to && isDigit(byteAt(at))) at++
  return isWithin(at - colon - 1, 1, 5) ? at : colon
}

/** Whether a URL starts with a host and a port, and so has no scheme. A time such as `12:30` is none. */
export function startsWithPort(from: i32, to: i32): boolean {
  const colon = leadingNameEnd(from, to)
  const end = portEnd(colon, to)
  if (end === colon || (end < to && !isOneOf(byteAt(end), letters('/?')))) return false
  while (from < colon && isDigit(byteAt(from))) from++
  return from < colon
}

function isConnect(method: i32): boolean {
  return (
    spells(method, letters('CONN')) &&
    spells(method + 4, letters('ECT')) &&
    methodEnd(method, method + 8) === method + 7
  )
}

/** Whether the scheme is one of the web's, or there is none. */
function isSpecial(from: i32, colon: i32): boolean {
  const length = colon - from
  const start = wordAt(from) | letters('    ')
  if (length < 3) return length === 0 || start << 8 === letters('ws:') << 8
  if (length === 3) return start === letters('ftp:') || start === letters('wss:')
  if (length === 4) return start === letters('http') || start === letters('file')
  return length === 5 && start === letters('http') && smallLetterAt(from + 4) === letters('s')
}

/** The last `@` ends the userinfo. */
function hostStart(from: i32, to: i32): i32 {
  for (let at = find(from, to, letters('@')); at < to; at = find(from, to, letters('@'))) from = at + 1
  return from
}

/** The first `:` outside brackets starts the port. */
function hostEnd(at: i32, to: i32): i32 {
  at = findEither(at, to, letters(':'), letters('['))
  while (at < to && byteAt(at) === letters('['))
    at = findEither(find(at, to, letters(']')), to, letters(':'), letters('['))
  return at
}

/** Whether a text that is not empty starts with `/`, `?` or `scheme://`. `colon` is the result of `schemeEnd`. */
// @inline
export function startsUrl(from: i32, colon: i32, to: i32): boolean {
  if (colon > from) return startsAuthority(colon + 1, to)
  return byteAt(from) === letters('/') || byteAt(from) === letters('?')
}

// @inline
function startsAuthority(at: i32, to: i32): boolean {
  return at + 2 <= to && spells(at, letters('//'))
}

/** The colon after a text's scheme, or `from` if it has no scheme. */
// @inline
export function schemeEnd(from: i32, to: i32): i32 {
  if (!isLetter(byteAt(from))) return from
  const isWeb = spells(from, letters('http'))
  // In a form a `=` comes before any `:`, so this search avoids checking its first name byte by byte.
  if (!isWeb && byteAt(findEither(from, to, letters(':'), letters('='))) !== letters(':')) return from
  let at = isWeb ? from + 4 : from + 1
  while (at < to && isInScheme(byteAt(at))) at++
  return at < to && byteAt(at) === letters(':') ? at : from
}

// @inline
export function isInScheme(byte: i32): boolean {
  return isLetterOrDigit(byte) || isOneOf(byte, letters('+-.'))
}
