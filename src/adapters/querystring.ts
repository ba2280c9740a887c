// biome-ignore-all lint/suspicious/noShadowRestrictedNames: these are the names in node:querystring
import stock, {
  type ParsedUrlQuery,
  type ParsedUrlQueryInput,
  type ParseOptions,
  type StringifyOptions,
} from 'node:querystring'
import { ownOptions } from '../codec/options/arguments.ts'
import { decode as decodeText } from '../codec/strings.ts'
import { decodeURIComponent, encodeURIComponent } from '../codec/twins.ts'
import { formError } from '../form/errors.ts'
import { readFlat } from '../form/read.ts'
import { formSettings } from '../form/settings.ts'
import { countParts, LONGEST_HASHED_NAME } from './limits.ts'

export type { ParsedUrlQuery, ParsedUrlQueryInput, ParseOptions, StringifyOptions }

const SETTINGS = /* @__PURE__ */ formSettings({
  invalid: 'replace',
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

/** Node reads no more fields than this, which is what bounds its time on very long names. */
const MAX_LONG_NAMES = 1000

function checkLongNames(query: string, sep: string, eq: string): void {
  for (let start = 0, count = 0, end = 0; end >= 0; start = end + sep.length) {
    end = query.indexOf(sep, start)
    const length = (end < 0 ? query.length : end) - start
    if (length <= LONGEST_HASHED_NAME || query.slice(start, start + LONGEST_HASHED_NAME + 1).includes(eq))
      continue
    if (++count <= MAX_LONG_NAMES) continue
    const reason = `More than ${MAX_LONG_NAMES} names are longer than ${LONGEST_HASHED_NAME} characters`
    throw formError('NAME_TOO_LONG', reason, start)
  }
}

/** Parses a query as node:querystring does, but drops no field unless `maxKeys` asks for it. */
export function parse(
  query: string,
  sep?: string | null,
  eq?: string | null,
  options?: ParseOptions,
): ParsedUrlQuery {
  if (typeof query !== 'string') return Object.create(null)
  const own = options && ownOptions(options)
  const maxKeys = typeof own?.maxKeys === 'number' ? own.maxKeys : 0
  const given = own?.decodeURIComponent
  if (query.length > MAX_LONG_NAMES * LONGEST_HASHED_NAME && !(maxKeys > 0 && maxKeys <= MAX_LONG_NAMES)) {
    checkLongNames(query, `${sep || '&'}`, `${eq || '='}`)
  }
  const decoder = typeof given === 'function' ? given : querystring.unescape

  const standard = (sep || '&') === '&' && (eq || '=') === '=' && decoder === unescape
  // A form has U+FFFD for half of a surrogate pair, which Node leaves as it is.
  if (standard && query.isWellFormed() && !(maxKeys > 0 && countParts(query, maxKeys) > maxKeys)) {
    return readFlat(query, SETTINGS)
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
  const given = options && ownOptions(options).encodeURIComponent
  const encoder = typeof given === 'function' ? given : querystring.escape
  return stock.stringify(object, sep ?? undefined, eq ?? undefined, { encodeURIComponent: encoder })
}

export { parse as decode, stringify as encode }

/** As in Node, an app may assign its own `escape` or `unescape` here. */
const querystring = { unescapeBuffer, unescape, escape, stringify, encode: stringify, parse, decode: parse }

export default querystring
