import { asTooLarge, loneSurrogate, PercentError } from '../codec/errors.ts'
import { checkString } from '../codec/options/arguments.ts'
import { encodeDomain, encodeOpaqueHost, encodeTailPart, encodeUserinfo } from './rules.ts'
import { type Head, hasCertainHost, joinAuthority, matcher, readHead, splitAuthority } from './syntax.ts'

/** A start whose authority, if any, needs no work, and that is followed by a path, query or fragment. */
export const PLAIN_HEAD = /^(?:https?:\/\/[\w.:-]+(?![^/?#])|\/(?![/\\\t\n\r]))/
/** What every part of a URL leaves alone, for use between a pattern's brackets. */
export const SAFE = '\\w!$&-;=?~'
const isClean = /* @__PURE__ */ matcher(SAFE, '%[\\dA-Fa-f][\\dA-Fa-f]')
/** Punycode takes quadratic time. No real host is this long, and `URL` reads its escapes as the same host. */
const MAX_CONVERTED_HOST = 4096

/**
 * Makes a whole URL, absolute or relative, valid: each part is encoded by its own rule, valid escapes
 * stay as they are, and an international host becomes Punycode. The host that `URL` sees never changes.
 * It cannot tell data from structure, so put values in with `url`.
 *
 * @throws {PercentError} `LONE_SURROGATE`
 */
export function encodeUrl(text: string): string {
  return encodeParts(text, (host) => (/[^\0-\x7f]/.test(host) ? toAsciiHost(host) : host))
}

/** Percent-encodes each part. A host that is a domain, whatever the base URL, goes through `convertDomain` first. */
export function encodeParts(text: string, convertDomain: (host: string) => string): string {
  checkString(text, 'The URL')
  if (isClean(text)) return text
  try {
    if (PLAIN_HEAD.test(text)) return encodeTail(text)
    const head = readHead(text)
    const tail = text.slice(head.end)
    const scheme = head.scheme === undefined ? '' : `${head.scheme}:`
    if (head.authority === undefined) return scheme + encodeTail(tail)
    // Without a scheme, only the base URL says whether `\\a` names a host, so its backslashes stay.
    const slashes = scheme ? '/'.repeat(head.slashes.length) : head.slashes
    const authority = encodeAuthority(head.authority, head, convertDomain)
    return scheme + slashes + authority + encodeTail(tail[0] === '\\' ? `/${tail.slice(1)}` : tail)
  } catch (error) {
    const isLone = error instanceof PercentError && error.code === 'LONE_SURROGATE'
    throw isLone ? loneSurrogate(text.search(/\p{Surrogate}/u)) : asTooLarge(error)
  }
}

/** A host as `URL` writes it. One that `URL` refuses comes back unchanged. */
export function toAsciiHost(host: string): string {
  if (host.length > MAX_CONVERTED_HOST) return host
  try {
    return new URL(`http://${host}/`).hostname
  } catch {
    return host
  }
}

function encodeAuthority(authority: string, head: Head, convertDomain: (host: string) => string): string {
  const { userinfo, host, port } = splitAuthority(authority)
  return joinAuthority({
    userinfo: userinfo && encodeUserinfo(userinfo),
    host: head.special
      ? encodeDomain(hasCertainHost(head) ? convertDomain(host) : host)
      : encodeOpaqueHost(host),
    port: port && encodeDomain(port),
  })
}

function encodeTail(tail: string): string {
  const hash = tail.indexOf('#')
  return hash < 0
    ? encodeTailPart(tail)
    : `${encodeTailPart(tail.slice(0, hash))}#${encodeTailPart(tail.slice(hash + 1))}`
}
