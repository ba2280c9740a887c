// https://www.rfc-editor.org/rfc/rfc3986#section-6.2.2
import { SETS } from '../codec/options/sets.ts'
import { encodeUrl, SAFE, toAsciiHost } from './encode.ts'
import { encodeDomain } from './rules.ts'
import {
  checkUrl,
  escapeStrayPercents,
  type Head,
  hasCertainHost,
  isFile,
  joinAuthority,
  keepRelative,
  matcher,
  readHead,
  splitAuthority,
  splitTail,
} from './syntax.ts'

// biome-ignore format: the URL Standard's schemes, then older ones that RFCs give a port
const DEFAULT_PORTS = [
  'http:80', 'https:443', 'ws:80', 'wss:443', 'ftp:21',
  'gopher:70', 'ldap:389', 'nntp:119', 'telnet:23', 'tftp:69',
]

/** The digits of an escape that is normal: they are in upper case, and not those of an unreserved character. */
const NORMAL_DIGITS = '[0189A-F][\\dA-F]|2[\\dABCF]|3[A-F]|[46]0|5[B-E]|7[BCDF]'
// These are functions because a bundler cannot drop a pure call that has a template literal as an argument.
const abnormalEscapes = () => new RegExp(`%(?!${NORMAL_DIGITS})..`, 'g')
const normalMatcher = () => matcher(SAFE, `%(?:${NORMAL_DIGITS})`, 'https?://[a-z\\d.-]+/')
const ABNORMAL_ESCAPE = /* @__PURE__ */ abnormalEscapes()
/** Most URLs are like this. They are normal already, unless they have a dot segment. */
const looksNormal = /* @__PURE__ */ normalMatcher()
const DOT_SEGMENT = /(?:^|\/)\.\.?(?:\/|$)/

/**
 * One spelling for URLs that are equal by RFC 3986 6.2.2: `encodeUrl`, then the scheme and host in lower
 * case, escapes in upper case, unreserved characters decoded, and no dot segments or default port.
 *
 * @throws {PercentError} `LONE_SURROGATE`
 */
export function normalizeUrl(text: string): string {
  checkUrl(text)
  if (isNormal(text)) return text
  const uri = encodeUrl(text)
  if (uri !== text && isNormal(uri)) return uri
  const head = readHead(uri)
  const scheme = head.scheme?.toLowerCase()
  const prefix = scheme === undefined ? '' : `${scheme}:`
  const [path, query, fragment] = splitTail(normalizeEscapes(uri.slice(head.end)))

  if (head.authority === undefined) return prefix + normalizeBarePath(path, scheme) + query + fragment
  // In `http:A/../b`, the `A` may be a host or a path, so neither its case nor the dots can be changed.
  if (!hasCertainHost(head)) return prefix + normalizeEscapes(uri.slice(prefix.length))

  const slashes = scheme === undefined ? head.slashes : '//'
  const rooted = path === '' && scheme !== undefined && head.special ? '/' : removeDotSegments(path)
  return prefix + slashes + normalizeAuthority(head.authority, scheme, head) + rooted + query + fragment
}

const isNormal = (text: string) => looksNormal(text) && !text.includes('/.')

function normalizeEscapes(text: string): string {
  return text.replace(ABNORMAL_ESCAPE, (escaped) => {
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
