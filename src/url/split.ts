import { checkUrl, isSpecial, splitAuthority, splitTail } from './syntax.ts'

/** A field of a query, or a matrix parameter. The value of a bare name, which has no `=`, is null. */
export type UrlPair = [name: string, value: string | null]

/** What stands between two slashes of a path: `name;param=value`. */
export interface UrlSegment {
  name: string
  params?: UrlPair[]
}

/** The parts of a URL, still encoded and without their delimiters. An absent part is left out. */
export interface UrlParts {
  scheme?: string
  userinfo?: string
  /** With its brackets, if it is an IPv6 address. */
  host?: string
  port?: string
  /** The path does not start with `/`, as in `mailto:a@h.example` or `../a`. */
  rootless?: boolean
  segments?: UrlSegment[]
  query?: UrlPair[]
  fragment?: string
}

const SCHEME = /^[a-z][a-z\d+.-]*(?=:)/i

/**
 * Cuts any string at the delimiters of RFC 3986. Nothing is decoded, checked or dropped, so
 * `joinUrl(splitUrl(text))` is `text`.
 */
export function splitUrl(text: string): UrlParts {
  checkUrl(text)
  const scheme = SCHEME.exec(text)?.[0]
  const parts: UrlParts = scheme === undefined ? {} : { scheme }
  let [path, query, fragment] = splitTail(scheme === undefined ? text : text.slice(scheme.length + 1))

  if (path.startsWith('//')) {
    // As in `URL`, a backslash ends the host: `https://a\@b` leads to a, not to b.
    const length = path.slice(2).search(isSpecial(scheme) ? /[/\\]|$/ : /\/|$/)
    Object.assign(parts, splitAuthority(path.slice(2, 2 + length)))
    path = path.slice(2 + length)
  }
  if (path) {
    if (path[0] !== '/') parts.rootless = true
    parts.segments = (parts.rootless ? path : path.slice(1)).split('/').map(splitSegment)
  }
  if (query) parts.query = query.slice(1).split('&').map(splitPair)
  if (fragment) parts.fragment = fragment.slice(1)
  return parts
}

function splitSegment(segment: string): UrlSegment {
  const [name, ...params] = segment.split(';')
  return params.length > 0 ? { name, params: params.map(splitPair) } : { name }
}

function splitPair(pair: string): UrlPair {
  const at = pair.indexOf('=')
  return at < 0 ? [pair, null] : [pair.slice(0, at), pair.slice(at + 1)]
}
