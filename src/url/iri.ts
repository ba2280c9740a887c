import { encodeParts, PLAIN_HEAD, SAFE } from './encode.ts'
import { decodeReadable, encodeValue, tryDecoding } from './rules.ts'
import {
  checkUrl,
  escapeStrayPercents,
  joinAuthority,
  keepRelative,
  matcher,
  readHead,
  splitAuthority,
  splitTail,
} from './syntax.ts'

/**
 * What `display` decodes but an IRI must not hold: spaces, and all that is not a `ucschar`. Only the
 * query may have private-use characters. https://www.rfc-editor.org/rfc/rfc3987#section-2.2
 */
const UNFIT =
  /[\p{Space_Separator}\p{Private_Use}\p{Noncharacter_Code_Point}\ufff0-\uffff\u{e0000}-\u{e0fff}]/gu

/** Most letters and signs beyond ASCII. None of them is invisible or matches UNFIT. */
const COMMON =
  '\xa1-\xac\xae-\u034e\u0350-\u061b\u061d-\u115e\u1e00-\u1fff\u2010-\u2027\u2030-\u205e\u2070-\u2fff\u3001-\u3163\u3165-\ud7ff\uff01-\uff9f'
const EMOJI = '[\ud83c-\ud83e][\udc00-\udfff]'
const isPlainlyFit = /* @__PURE__ */ fitMatcher()

/** This is a function because a bundler cannot drop a pure call that has a template literal as an argument. */
function fitMatcher(): (text: string) => boolean {
  return matcher(`${SAFE}%`, `[${COMMON}]|${EMOJI}`)
}

/**
 * A URL for people to read, which still leads to the same place (RFC 3987 3.2). Escapes are decoded,
 * except those of delimiters, of bytes that are not UTF-8 and of characters that would hide or mislead.
 * A Punycode host stays as it is.
 *
 * @throws {PercentError} `LONE_SURROGATE`
 */
export function toIri(text: string): string {
  checkUrl(text)
  const decoded = PLAIN_HEAD.test(text) && text.includes('%') ? tryDecoding(text) : undefined
  if (decoded !== undefined && isPlainlyFit(decoded)) return decoded
  const uri = encodeParts(text, (host) => host)
  if (!uri.includes('%')) return uri
  const { scheme, slashes, authority = '', end } = readHead(uri)
  const rest = slashes + readableAuthority(authority) + readableTail(uri.slice(end))
  return scheme === undefined ? keepRelative(rest) : `${scheme}:${rest}`
}

function readableTail(tail: string): string {
  const decoded = decodeReadable(tail)
  if (decoded.search(UNFIT) < 0) return decoded
  const [path, query, fragment] = splitTail(decoded)
  const inQuery = (found: string) => (/\p{Private_Use}/u.test(found) ? found : encodeValue(found))
  return (
    path.replace(UNFIT, encodeValue) + query.replace(UNFIT, inQuery) + fragment.replace(UNFIT, encodeValue)
  )
}

function readableAuthority(authority: string): string {
  if (!authority.includes('%')) return authority
  const { userinfo, host, port } = splitAuthority(escapeStrayPercents(authority))
  return joinAuthority({
    userinfo: userinfo && readableName(userinfo),
    host: host.startsWith('[') ? host : readableName(host),
    port,
  })
}

/** A look-alike of a delimiter, such as a full-width `/`, would seem to end the host in the wrong place. */
function readableName(name: string): string {
  return readableTail(name).replace(/[^\0-\x7f]/gu, (character) =>
    /[/\\?#@:]/.test(character.normalize('NFKC')) ? encodeValue(character) : character,
  )
}
