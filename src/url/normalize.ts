// https://www.rfc-editor.org/rfc/rfc3986#section-6.2.2
import { SETS } from '../codec/options/sets.ts'
import { encodeUrl, toAsciiHost } from './encode.ts'
import { encodeDomain } from './rules.ts'
import {
  checkUrl,
  escapeStrayPercents,
  type Head,
  hasCertainHost,
  isFile,
  joinAuthority,
  keepRelative,
  readHead,
  splitAuthority,
  splitTail,
} from './syntax.ts'

// biome-ignore format: the URL Standard's schemes, then older ones that RFCs give a port
const DEFAULT_PORTS = [
  'http:80', 'https:443', 'ws:80', 'wss:443', 'ftp:21',
  'gopher:70', 'ldap:389', 'nntp:119', 'telnet:23', 'tftp:69',
]

/** An escape that may be of an unreserved character, or that has a lower-case digit. */
const DOUBTFUL_ESCAPE = /%(?![0189A-F][\dA-F])../g
/** Most URLs start like this and have nothing suspect after it, so they are normal already. */
const NORMAL_HEAD = /^https?:\/\/[a-z\d.-]+\//
const SUSPECT = /%(?![0189A-F][\dA-F]|2[\dABCF])|\/\./
const DOT_SEGMENT = /(?:^|\/)\.\.?(?:\/|$)/

/**
 * One spelling for URLs that are equal by RFC 3986 6.2.2: `encodeUrl`, then the scheme and host in lower
 * case, escapes in upper case, unreserved characters decoded, and no dot segments or default port.
 *
 * @throws {PercentError} `LONE_SURROGATE`
 */
export function normalizeUrl(text: string): string {
  checkUrl(text)
  const uri = encodeUrl(text)
  if (NORMAL_HEAD.test(uri) && !SUSPECT.test(uri)) return uri
  const head = readHead(uri)
  const scheme = head.scheme?.toLowerCase()
  const prefix = scheme === undefined ? '' : `${scheme}:`
  const [path, query, fragment] = splitTail(normalizeEscapes(uri.slice(head.end)))

  if (head.authority === undefined) return prefix + normalizeBarePath(path, scheme) + query + fragment
  // What may be a path keeps its case, and `..` may or may not remove it.
  if (!hasCertainHost(head)) return prefix + normalizeEscapes(uri.slice(prefix.length))

  const slashes = scheme === undefined ? head.slashes : '//'
  const rooted = path === '' && scheme !== undefined && head.special ? '/' : removeDotSegments(path)
  return prefix + slashes + normalizeAuthority(head.authority, scheme, head) + rooted + query + fragment
}

function normalizeEscapes(text: string): string {
  return text.replace(DOUBTFUL_ESCAPE, (escaped) => {
    const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16))
    return SETS.unreserved.includes(character) ? character : escaped.toUpperCase()
  })
}

function normalizeAuthority(authority: string, scheme: string | undefined, { special }: Head): string {
  const { userinfo, host, port } = splitAuthority(authority)
  // Without their ports, `http://:80/a` would have the host `a`, and `//C:/` would name no drive.
  const keepsPort = port === undefined || host === '' || scheme === undefined || isFile(scheme)
  return joinAuthority({
    userinfo: userinfo && normalizeEscapes(userinfo),
    host: normalizeHost(escapeStrayPercents(host), special),
    port: keepsPort ? port : normalizePort(port, scheme),
  })
}

function normalizeHost(host: string, isDomain: boolean): string {
  // An IPv6 address may end in a zone, whose case matters.
  if (host.startsWith('[')) return host.replace(/^[^%]*/, (address) => address.toLowerCase())
  const decoded = normalizeEscapes(host)
  const ascii = isDomain && /%[89A-F]/.test(decoded) ? encodeDomain(toAsciiHost(decoded)) : decoded
  return normalizeEscapes(ascii.toLowerCase())
}

function normalizePort(port: string, scheme: string): string | undefined {
  if (!/^\d*$/.test(port)) return port
  const number = port.replace(/^0+(?=\d)/, '')
  return number === '' || DEFAULT_PORTS.includes(`${scheme}:${number}`) ? undefined : number
}

/** A path with no authority before it, which must not come to be read as an authority or a scheme. */
function normalizeBarePath(path: string, scheme: string | undefined): string {
  if (path.startsWith('/')) {
    const rooted = removeDotSegments(path)
    return rooted.startsWith('//') ? `/.${rooted}` : rooted
  }
  // The path of `data:` or `mailto:` is not a hierarchy: its dots are data.
  if (scheme !== undefined || path === '') return path
  const relative = removeDotSegments(path)
  return /^(?:$|\/|[^/:]*:)/.test(relative) && relative !== path ? `./${relative}` : keepRelative(relative)
}

/** RFC 3986 5.2.4, except that a relative path keeps each `..` that only its base can resolve. */
function removeDotSegments(path: string): string {
  if (!DOT_SEGMENT.test(path)) return path
  const root = path.startsWith('/') ? '/' : ''
  const segments = path.slice(root.length).split('/')
  const kept: string[] = []
  for (const segment of segments) {
    if (segment === '.') continue
    if (segment !== '..') kept.push(segment)
    else if (kept.length > 0 && kept.at(-1) !== '..') kept.pop()
    else if (!root) kept.push(segment)
  }
  if (segments.at(-1) === '.' || segments.at(-1) === '..') kept.push('')
  return root + kept.join('/')
}
