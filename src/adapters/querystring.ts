// biome-ignore-all lint/suspicious/noShadowRestrictedNames: these are the names in node:querystring
import stock, {
  type ParsedUrlQuery,
  type ParsedUrlQueryInput,
  type ParseOptions,
  type StringifyOptions,
} from 'node:querystring'
import { PercentError } from '../codec/errors.ts'
import { ownOptions } from '../codec/options/arguments.ts'
import { decode as decodeText, encoding } from '../codec/strings.ts'
import { encodeString } from '../codec/text/routes.ts'
import { decodeURIComponent } from '../codec/uri-functions.ts'
import { formError } from '../form/errors.ts'
import type { Fields } from '../form/fields.ts'
import { readFlat } from '../form/read.ts'
import { formSettings } from '../form/settings.ts'
import { serialize } from '../form/stringify.ts'
import { checkFieldCount, countParts, LONGEST_HASHED_NAME } from './limits.ts'
import { refuseShapeOptions } from './shape-options.ts'

export type { ParsedUrlQuery, ParsedUrlQueryInput, ParseOptions, StringifyOptions }

const SETTINGS = /* @__PURE__ */ formSettings({
  invalid: 'replace',
  maxFields: Infinity,
  maxNameLength: Infinity,
})

const COMPONENT = /* @__PURE__ */ encoding.rule({ set: 'component' })

/**
 * Escapes what `encodeURIComponent` escapes.
 *
 * @throws {URIError} `ERR_INVALID_URI`, for half of a surrogate pair
 */
export function escape(text: string): string {
  const given = `${text}`
  try {
    return encodeString(given, COMPONENT)
  } catch (error) {
    throw asNodeError(error)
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

/** Node reads at most this many fields by default, which bounds its time on very long names. */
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

/**
 * Parses a query as node:querystring does, but drops no field unless `maxKeys` asks for it.
 *
 * @throws {PercentError} `TOO_MANY_FIELDS` past 100,000 fields, unless `maxKeys` is given
 */
export function parse(
  query: string,
  sep?: string | null,
  eq?: string | null,
  options?: ParseOptions,
): ParsedUrlQuery {
  if (options) refuseShapeOptions(options, { call: 'parseForm' })
  if (typeof query !== 'string') return Object.create(null)
  const own = options && ownOptions(options)
  const maxKeys = typeof own?.maxKeys === 'number' ? own.maxKeys : 0
  const given = own?.decodeURIComponent
  if (typeof own?.maxKeys !== 'number') checkFieldCount(query, `${sep || '&'}`, 'maxKeys')
  if (query.length > MAX_LONG_NAMES * LONGEST_HASHED_NAME && !(maxKeys > 0 && maxKeys <= MAX_LONG_NAMES)) {
    checkLongNames(query, `${sep || '&'}`, `${eq || '='}`)
  }
  const decoder = typeof given === 'function' ? given : querystring.unescape

  const standard = (sep || '&') === '&' && (eq || '=') === '=' && decoder === unescape
  // `readFlat` would turn a lone surrogate into U+FFFD, whereas Node leaves it as it is.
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

function stringifyStandard(object: ParsedUrlQueryInput): string {
  const names = Object.keys(object)
  const fields: Fields = []
  try {
    for (let n = 0; n < names.length; n++) {
      const name = names[n]
      const value: unknown = object[name]
      if (Array.isArray(value)) for (let i = 0; i < value.length; i++) fields.push(name, textOf(value[i]))
      else if (names.length > 1) fields.push(name, textOf(value))
      // biome-ignore lint/style/useTemplate: a template converts each part again, a tenth of this call
      else return encodeString(name, COMPONENT) + '=' + encodeString(textOf(value), COMPONENT)
    }
    return serialize(fields, COMPONENT)
  } catch (error) {
    throw asNodeError(error)
  }
}

/** https://nodejs.org/api/querystring.html#querystringstringifyobj-sep-eq-options */
function textOf(value: unknown): string {
  if (typeof value === 'string') return value
  return Number.isFinite(value) || typeof value === 'bigint' || typeof value === 'boolean' ? `${value}` : ''
}

function asNodeError(error: unknown): unknown {
  if (!(error instanceof PercentError)) return error
  if (error.code === 'TOO_LARGE') return error.cause
  return Object.assign(new URIError('URI malformed'), { code: 'ERR_INVALID_URI' })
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
  const standard = (sep || '&') === '&' && (eq || '=') === '=' && encoder === escape
  if (standard && typeof object === 'object' && object !== null) return stringifyStandard(object)
  return stock.stringify(object, sep ?? undefined, eq ?? undefined, { encodeURIComponent: encoder })
}

export { parse as decode, stringify as encode }

/** As in Node, an app may assign its own `escape` or `unescape` here. */
const querystring = { unescapeBuffer, unescape, escape, stringify, encode: stringify, parse, decode: parse }

export default querystring
