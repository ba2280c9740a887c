// The parts of the URL that `openQuery` has found, cut as `splitUrl` cuts them: https://www.rfc-editor.org/rfc/rfc3986#section-3
import { byteAt, find, findEither, wordAt } from '../twins/primitives'
import { AT_SIGN, BACKSLASH, CLOSE_BRACKET, COLON, HASH, OPEN_BRACKET, SLASH, SPACE } from './ascii'
import { methodStart, pathEnd, urlEnd, urlStart } from './query'
import { PART_FRAGMENT, PART_HOST, PART_METHOD, PART_PATH, PART_QUERY, PART_SCHEME } from './records/codes'
import { schemeEnd, startsAuthority } from './request'

// The first four bytes of a scheme or a method.
const HTTP = 0x70747468
const FILE = 0x656c6966
const FTP = 0x3a707466
const WSS = 0x3a737377
const WS = 0x3a7377
const CONN = 0x4e4e4f43
/** The rest of `CONNECT`, and its space. */
const ECT = 0x20544345

/** The part that `findPart` has found. */
export let partStart: i32 = 0
export let partEnd: i32 = 0

/** Returns false if the value has no such part. */
export function findPart(part: i32): boolean {
  if (part === PART_METHOD) return methodStart > 0 && found(methodStart, find(methodStart, urlEnd + 1, SPACE))
  if (urlStart === 0) return false
  if (part === PART_QUERY || part === PART_FRAGMENT) {
    const hash = methodStart > 0 ? urlEnd : find(pathEnd, urlEnd, HASH)
    if (part === PART_FRAGMENT) return hash < urlEnd && found(hash + 1, urlEnd)
    return pathEnd < hash && found(pathEnd + 1, hash)
  }

  // In a request, a target that starts with `/` is a path, and that of CONNECT is a host and a port.
  const isRequest = methodStart > 0
  const isPath = isRequest && byteAt(urlStart) === SLASH
  const isTunnel = isRequest && !isPath && isConnect()
  const colon = isTunnel ? urlStart : schemeEnd(urlStart, pathEnd)
  if (part === PART_SCHEME) return colon > urlStart && found(urlStart, colon)
  const afterScheme = colon > urlStart ? colon + 1 : urlStart
  const hasAuthority = isTunnel || (!isPath && startsAuthority(afterScheme, pathEnd))
  if (!hasAuthority) return part === PART_PATH && afterScheme < pathEnd ? found(afterScheme, pathEnd) : false

  const authority = isTunnel ? urlStart : afterScheme + 2
  // As in `URL`, a backslash ends the host: `https://a\@b` leads to a, not to b.
  const path = findEither(authority, pathEnd, SLASH, isSpecial(urlStart, colon) ? BACKSLASH : SLASH)
  if (part === PART_PATH) return path < pathEnd && found(path, pathEnd)
  const host = hostStart(authority, path)
  const port = hostEnd(host, path)
  return part === PART_HOST ? found(host, port) : port < path && found(port + 1, path)
}

// @inline
function found(from: i32, to: i32): boolean {
  partStart = from
  partEnd = to
  return true
}

function isConnect(): boolean {
  return wordAt(methodStart) === CONN && wordAt(methodStart + 4) === ECT
}

/** Whether the scheme is one of the web's, or there is none. */
function isSpecial(from: i32, colon: i32): boolean {
  const length = colon - from
  const start = wordAt(from) | 0x20202020
  if (length < 3) return length === 0 || (start & 0xffffff) === WS
  if (length === 3) return start === FTP || start === WSS
  if (length === 4) return start === HTTP || start === FILE
  return length === 5 && (start === HTTP ? (byteAt(from + 4) | 0x20) === 0x73 : false)
}

/** The last `@` ends the userinfo. */
function hostStart(from: i32, to: i32): i32 {
  for (let at = find(from, to, AT_SIGN); at < to; at = find(from, to, AT_SIGN)) from = at + 1
  return from
}

/** The first `:` outside brackets starts the port. */
function hostEnd(at: i32, to: i32): i32 {
  at = findEither(at, to, COLON, OPEN_BRACKET)
  while (at < to && byteAt(at) === OPEN_BRACKET)
    at = findEither(find(at, to, CLOSE_BRACKET), to, COLON, OPEN_BRACKET)
  return at
}
