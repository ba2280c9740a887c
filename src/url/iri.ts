import { checkString } from '../codec/arguments.ts'
import { encodeParts } from './encode.ts'
import { decodeReadable, encodeValue } from './rules.ts'
import {
  escapeStrayPercents,
  joinAuthority,
  keepRelative,
  readHead,
  splitAuthority,
  splitTail,
} from './syntax.ts'

/**
 * What `display` decodes but an IRI must not hold: spaces, and all that is neither `ucschar` nor
 * `iprivate`. https://www.rfc-editor.org/rfc/rfc3987#section-2.2
 */
const UNFIT = /[\p{Zs}\p{Noncharacter_Code_Point}\ufff0-\uffff\u{e0000}-\u{e0fff}]/gu
const PRIVATE_USE = /\p{Private_Use}/gu

/**
 * A URL for people to read, which still leads to the same place (RFC 3987 3.2). Escapes are decoded,
 * except those of delimiters, of bytes that are not UTF-8 and of characters that would hide or mislead.
 * A Punycode host stays as it is.
 *
 * @throws {PercentError} `LONE_SURROGATE`
 */
export function toIri(text: string): string {
  checkString(text, 'The URL')
  const uri = encodeParts(text, (host) => host)
  const { scheme, slashes, authority, end } = readHead(uri)
  const [path, query, fragment] = splitTail(uri.slice(end))
  const rest =
    slashes +
    (authority === undefined ? '' : readableAuthority(authority)) +
    readable(path) +
    readableQuery(query) +
    readable(fragment)
  return scheme === undefined ? keepRelative(rest) : `${scheme}:${rest}`
}

function readableQuery(query: string): string {
  return query.includes('%') ? decodeReadable(query).replace(UNFIT, encodeValue) : query
}

/** Only a query may hold private-use characters. */
function readable(part: string): string {
  return part.includes('%') ? readableQuery(part).replace(PRIVATE_USE, encodeValue) : part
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
  return readable(name).replace(/[^\0-\x7f]/gu, (character) =>
    /[/\\?#@:]/.test(character.normalize('NFKC')) ? encodeValue(character) : character,
  )
}
