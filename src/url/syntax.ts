// Where the parts of a URL lie. The scheme and the authority are found where `URL` finds them, which
// is in more places than RFC 3986 allows: https://url.spec.whatwg.org/#concept-basic-url-parser

import { PercentError } from '../codec/errors.ts'
import { checkString } from '../codec/options/arguments.ts'
import { indexOrEnd } from '../codec/source.ts'

/** What stands before the path, less the characters that `URL` skips. */
export interface Head {
  scheme: string | undefined
  /** What leads to the authority, as written: it may hold backslashes, and need not be two long. */
  slashes: string
  authority: string | undefined
  /** Whether hosts are domains, and `\` is a slash. */
  special: boolean
  /** The index of the path. */
  end: number
}

export interface Authority {
  userinfo?: string
  host: string
  port?: string
}

/** A scheme after any blanks, or else the blanks before a slash. */
const START = /^[\0- ]*(?:([a-z][a-z\d+.\t\n\r-]*):|(?=\/|\\[\t\n\r]*[/\\]))/i
const SKIPPED = /[\t\n\r]/g
const SPECIAL = /^(?:https?|wss?|ftp|file)$/i

// Each matches the slashes, then the authority.
const AFTER_WEB_SCHEME = /([/\\\t\n\r]*)([^/\\?#]*)/y
const AFTER_FILE_SCHEME = /([\t\n\r]*[/\\][\t\n\r]*[/\\])([^/\\?#]*)/y
const AFTER_OTHER_SCHEME = /([\t\n\r]*\/[\t\n\r]*\/)([^/?#]*)/y
const AFTER_NO_SCHEME = /([/\\][\t\n\r]*[/\\][/\\\t\n\r]*)([^/\\?#]*)/y

/** Far beyond what any browser or server takes. Much longer input could need arrays so large that V8 crashes. */
const MAX_LENGTH = 2 ** 24

/** For the calls that take a URL apart. */
export function checkUrl(text: string): void {
  checkString(text, 'The URL')
  if (text.length > MAX_LENGTH)
    throw new PercentError('TOO_LARGE', `The URL is longer than ${MAX_LENGTH} characters`)
}

/**
 * Makes a quick test for a URL that needs no work. After `start`, it must hold only these `characters`, these
 * longer `sequences` and at most one `#`. All three are pieces of a regular expression.
 */
export function matcher(characters: string, sequences: string, start = ''): (text: string) => boolean {
  const part = `[${characters}]*(?:(?:${sequences})+[${characters}]*)*`
  // A final `$` would have a failing match backtrack, so the length of the match is checked instead.
  const pattern = new RegExp(`${start}${part}(?:#${part})?`, 'y')
  return (text) => {
    pattern.lastIndex = 0
    // The pattern needs stack for each sequence, so long text fails at once.
    return text.length <= 4096 && pattern.test(text) && pattern.lastIndex === text.length
  }
}

/** Whether hosts are domains and `\` is a slash. A URL without a scheme is assumed to be a link in a web page. */
export function isSpecial(scheme: string | undefined): boolean {
  return scheme === undefined || SPECIAL.test(scheme)
}

export function isFile(scheme: string | undefined): boolean {
  return scheme?.toLowerCase() === 'file'
}

export function withoutSkipped(text: string): string {
  return text.replace(SKIPPED, '')
}

/** Drops the spaces and controls that `URL` ignores at the end of its input. */
export function trimBlanks(text: string): string {
  let end = text.length
  while (text.charCodeAt(end - 1) <= 0x20) end--
  return text.slice(0, end)
}

export function readHead(text: string): Head {
  const start = START.exec(text)
  const scheme = start?.[1] && withoutSkipped(start[1])
  const special = isSpecial(scheme)
  const from = start ? start[0].length : 0

  let pattern = AFTER_WEB_SCHEME
  if (scheme === undefined) pattern = AFTER_NO_SCHEME
  else if (!special) pattern = AFTER_OTHER_SCHEME
  else if (isFile(scheme)) pattern = AFTER_FILE_SCHEME
  pattern.lastIndex = from
  const match = pattern.exec(text)
  if (!match) return { scheme, slashes: '', authority: undefined, special, end: from }

  const end = from + match[0].length
  const authority = withoutSkipped(end === text.length ? trimBlanks(match[2]) : match[2])
  return { scheme, slashes: withoutSkipped(match[1]), authority, special, end }
}

/** In `http:a/b` and `///a/b`, the base decides whether `a` is a host or the start of a path. */
export function hasCertainHost({ scheme, slashes }: Head): boolean {
  return scheme === undefined ? slashes.length === 2 : slashes.length >= 2
}

/** The last `@` ends the userinfo, and the first `:` after it and outside brackets starts the port. */
export function splitAuthority(authority: string): Authority {
  const from = authority.lastIndexOf('@') + 1
  let to = from
  for (let bracketed = false; to < authority.length && (bracketed || authority[to] !== ':'); to++) {
    bracketed = authority[to] === '[' || (bracketed && authority[to] !== ']')
  }
  const host = authority.slice(from, to)
  const parts: Authority = from > 0 ? { userinfo: authority.slice(0, from - 1), host } : { host }
  if (to < authority.length) parts.port = authority.slice(to + 1)
  return parts
}

export function joinAuthority({ userinfo, host, port }: Authority): string {
  return (userinfo === undefined ? '' : `${userinfo}@`) + host + (port === undefined ? '' : `:${port}`)
}

/** Cuts what follows the head into the path, `?query` and `#fragment`. An absent part is empty. */
export function splitTail(tail: string): [path: string, query: string, fragment: string] {
  const fragment = indexOrEnd(tail, '#')
  const query = Math.min(indexOrEnd(tail, '?'), fragment)
  return [tail.slice(0, query), tail.slice(query, fragment), tail.slice(fragment)]
}

/** Keeps a reference that has no scheme from gaining one, as `%68ttp:a` would once it is decoded. */
export function keepRelative(reference: string): string {
  return /^[a-z][a-z\d+.-]*:/i.test(reference) ? `./${reference}` : reference
}

/** `encodeUrl` leaves a stray `%` in some hosts. Decoding the characters after it could then form a new escape. */
export function escapeStrayPercents(text: string): string {
  return text.replace(/%(?![\da-f]{2})/gi, '%25')
}
