// The parts of a URL, cut as `splitUrl` cuts them: https://www.rfc-editor.org/rfc/rfc3986#section-3
import { byteAt, find, findEither, setWord, wordAt } from '../../twins/primitives'
import { BACKSLASH, SPACE } from '../bytes/ascii'
import { isDigit, isLetter, letters, smallLetterAt, spells } from '../bytes/characters'
import { endOf, setSpan, startOf } from '../bytes/frames'

/** A URL's frame starts with its span. What is absent starts at 0. */
export const enum Url {
  /** Where the method starts, if the URL is a request's target. */
  Method = 8,
  /** Where the `?` or `#` after the path is, or else the URL's end. */
  PathEnd = Method + 4,
  /** A span. A form has this alone. */
  Query = PathEnd + 4,
  Size = Query + 8,
}

export const enum Part {
  Method,
  Scheme,
  Host,
  Port,
  Path,
  Query,
  Fragment,
}

/** Fills a URL's frame. A client sends no fragment, so after a method a `#` is data. */
// @inline
export function readUrl(from: i32, to: i32, method: i32, url: i32): void {
  const hash = method > 0 ? letters('?') : letters('#')
  const pathEnd = findEither(from, to, letters('?'), hash)
  setSpan(url, from, to)
  setWord(url + Url.Method, method)
  setWord(url + Url.PathEnd, pathEnd)
  if (pathEnd === to || byteAt(pathEnd) === letters('#')) setSpan(url + Url.Query, 0, 0)
  else setSpan(url + Url.Query, pathEnd + 1, method > 0 ? to : find(pathEnd, to, letters('#')))
}

/** Gives the `span` of a part, or returns false if there is no such part. */
export function findPart(url: i32, part: Part, span: i32): boolean {
  const from = startOf(url)
  const to = endOf(url)
  const method = wordAt(url + Url.Method)
  const pathEnd = wordAt(url + Url.PathEnd)
  if (from === 0) return false
  if (part === Part.Method) return method > 0 && found(span, method, find(method, from, SPACE))
  if (part === Part.Query || part === Part.Fragment) {
    const hash = method > 0 ? to : find(pathEnd, to, letters('#'))
    if (part === Part.Fragment) return hash < to && found(span, hash + 1, to)
    return pathEnd < hash && found(span, pathEnd + 1, hash)
  }

  // In a request, a target that starts with `/` is a path, and that of CONNECT is a host and a port.
  const isPath = method > 0 && byteAt(from) === letters('/')
  const isTunnel = method > 0 && !isPath && isConnect(method)
  const colon = isTunnel ? from : schemeEnd(from, pathEnd)
  if (part === Part.Scheme) return colon > from && found(span, from, colon)
  const afterScheme = colon > from ? colon + 1 : from
  const hasAuthority = isTunnel || (!isPath && startsAuthority(afterScheme, pathEnd))
  if (!hasAuthority) return part === Part.Path && afterScheme < pathEnd && found(span, afterScheme, pathEnd)

  const authority = isTunnel ? from : afterScheme + 2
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

function isConnect(method: i32): boolean {
  return spells(method, letters('CONN')) && spells(method + 4, letters('ECT '))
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
  // In a form a `=` comes before any `:`, so this search avoids checking its first name byte by byte.
  const colon = isLetter(byteAt(from)) ? findEither(from, to, letters(':'), letters('=')) : to
  if (colon === to || byteAt(colon) !== letters(':')) return from
  for (let at = from + 1; at < colon; at++) if (!isInScheme(byteAt(at))) return from
  return colon
}

// @inline
function isInScheme(byte: i32): boolean {
  return (
    isLetter(byte) || isDigit(byte) || byte === letters('+') || byte === letters('-') || byte === letters('.')
  )
}
