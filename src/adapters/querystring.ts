// biome-ignore-all lint/suspicious/noShadowRestrictedNames: these are the names in node:querystring
import stock, {
  type ParsedUrlQuery,
  type ParsedUrlQueryInput,
  type ParseOptions,
  type StringifyOptions,
} from 'node:querystring'
import { decode as decodeText } from '../codec/strings.ts'
import { decodeURIComponent, encodeURIComponent } from '../codec/twins.ts'
import { formSettings } from '../form/settings.ts'
import { countParts, readQuery } from './host.ts'

export type { ParsedUrlQuery, ParsedUrlQueryInput, ParseOptions, StringifyOptions }

const SETTINGS = /* @__PURE__ */ formSettings({
  maxFields: Number.POSITIVE_INFINITY,
  maxNameLength: Number.POSITIVE_INFINITY,
})

/**
 * Escapes what `encodeURIComponent` escapes.
 *
 * @throws {URIError} `ERR_INVALID_URI`, for half of a surrogate pair
 */
export function escape(text: string): string {
  const given = `${text}`
  try {
    return encodeURIComponent(given)
  } catch (error) {
    throw error instanceof URIError ? Object.assign(error, { code: 'ERR_INVALID_URI' }) : error
  }
}

/** Decodes escapes, with U+FFFD for bytes that are not UTF-8. `decodeSpaces` applies only to text with a bad escape. */
export function unescape(text: string, decodeSpaces?: boolean): string {
  if (!decodeSpaces) return decodeText(`${text}`, { invalid: 'replace' })
  try {
    return decodeURIComponent(text)
  } catch {
    return decodeText(`${text}`, { invalid: 'replace', plus: true })
  }
}

/** Node's own, which its documentation leaves out. */
export const unescapeBuffer = (stock as unknown as Record<string, unknown>).unescapeBuffer as (
  text: string,
  decodeSpaces?: boolean,
) => Buffer

/** Parses a query as node:querystring does, but drops no field unless `maxKeys` asks for it. */
export function parse(
  query: string,
  sep?: string | null,
  eq?: string | null,
  options?: ParseOptions,
): ParsedUrlQuery {
  if (typeof query !== 'string') return Object.create(null)
  const maxKeys = typeof options?.maxKeys === 'number' ? options.maxKeys : 0
  const given = options?.decodeURIComponent
  const decoder = typeof given === 'function' ? given : querystring.unescape

  const standard = (sep || '&') === '&' && (eq || '=') === '=' && decoder === unescape
  // A form has U+FFFD for half of a surrogate pair, which Node leaves as it is.
  if (standard && query.isWellFormed() && !(maxKeys > 0 && countParts(query, maxKeys) > maxKeys)) {
    return readQuery(query, SETTINGS)
  }
  const decodePart = (part: string) => {
    try {
      return decoder(part)
    } catch {
      return querystring.unescape(part, true)
    }
  }
  return stock.parse(query, sep ?? undefined, eq ?? undefined, { maxKeys, decodeURIComponent: decodePart })
}

/** Writes an object as a query, as node:querystring does. */
export function stringify(
  object?: ParsedUrlQueryInput,
  sep?: string | null,
  eq?: string | null,
  options?: StringifyOptions,
): string {
  const given = options?.encodeURIComponent
  const encoder = typeof given === 'function' ? given : querystring.escape
  return stock.stringify(object, sep ?? undefined, eq ?? undefined, { encodeURIComponent: encoder })
}

export { parse as decode, stringify as encode }

/** As in Node, an app may assign its own `escape` or `unescape` here. */
const querystring = { unescapeBuffer, unescape, escape, stringify, encode: stringify, parse, decode: parse }

export default querystring
