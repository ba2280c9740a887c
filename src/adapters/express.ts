import type { IncomingMessage, ServerResponse } from 'node:http'
import express from 'express'
import { ownOptions } from '../codec/options/arguments.ts'
import { readFlat } from '../form/read.ts'
import { charsetLabel, FORM_TYPE } from '../http/headers.ts'
import { withoutBom } from '../node/body.ts'
import { checkExpress, isExpress4, queryArrayLimit } from './express-release.ts'
import { countFields, fieldLimit, givenOptions, qsSettings } from './framework-qs.ts'
import { asHttpError, unsupportedCharset } from './http-errors.ts'
import { BODY_SETTINGS, QUERY_SETTINGS } from './limits.ts'
import { LATIN1_LABEL, UTF8_LABEL } from './qs/options.ts'
import { parseBody } from './qs/parse/parse.ts'
import { DEFAULT_DEPTH, DEFAULT_PARAMETER_LIMIT, type ParseSettings } from './qs/parse/settings.ts'
import type { ParsedForm, ParseOptions } from './qs/types.ts'
import { BESIDE_QS, refuseShapeOptions } from './shape-options.ts'

export type { ParsedForm }

/** The options of `express.urlencoded`, with its defaults. */
export interface UrlencodedOptions {
  /** Reads `a[b][]` as objects and lists. Default true in Express 4, false in Express 5. */
  extended?: boolean | undefined
  /** The most bytes in the body, counted after inflating. Default `'100kb'`. */
  limit?: number | string | undefined
  /** Default 1,000. */
  parameterLimit?: number | undefined
  /** The most pairs of brackets in a name. Default 32. */
  depth?: number | undefined
  /** Set it to false to refuse compressed bodies. */
  inflate?: boolean | undefined
  /** The media types to parse, or a test of the request. */
  type?: string | string[] | ((request: IncomingMessage) => unknown) | undefined
  /** Sees the bytes before they are parsed, and throws to refuse them. */
  verify?(request: IncomingMessage, response: ServerResponse, body: Buffer, charset: string): void
  /** `utf-8` (the default) or `iso-8859-1`. Express 5 only. */
  defaultCharset?: string | undefined
  /** Lets a field `utf8=✓` choose the charset, and leaves that field out. Express 5 only. */
  charsetSentinel?: boolean | undefined
  /** Decodes references such as `&#9786;` in the values of an ISO-8859-1 form. Express 5 only. */
  interpretNumericEntities?: boolean | undefined
  /** Options for qs, which take the place of those that Express gives it. They imply `extended`. */
  qs?: ParseOptions | undefined
}

/** The options of `queryParser`. */
export interface QueryParserOptions {
  /** Reads `a[b][]` as objects and lists. Default true in Express 4, false in Express 5. */
  extended?: boolean | undefined
  /** Refuses a query with more fields. By default only the server's limit on a URL applies. */
  parameterLimit?: number | undefined
  /** The most pairs of brackets in a name. What lies deeper becomes one literal key. Default 5. */
  depth?: number | undefined
  /** Options for qs, which take the place of those that Express gives it. They imply `extended`. */
  qs?: ParseOptions | undefined
}

/** Express middleware. */
export type Middleware = (
  request: IncomingMessage,
  response: ServerResponse,
  next: (error?: unknown) => void,
) => void

interface ExpressRequest extends IncomingMessage {
  app?: { lazyrouter?: unknown }
  body?: unknown
  /** In Express 4, a parser has taken the body. */
  _body?: boolean
}

/** A cap on `depth`. Express itself is limited only by its stack, at a few thousand levels. */
const MAX_BODY_DEPTH = 1000

function hasUnreadBody(request: IncomingMessage): boolean {
  return !request.readableEnded && express.request.is.call(request, '*/*') !== null
}

/** As in Express, a value such as `'5'` passes the check, and is then replaced by the default of qs. */
function checkedDepth(depth: number): number {
  if (!(depth >= 0)) throw new TypeError('option depth must be a zero or a positive number')
  return typeof depth === 'number' ? depth : DEFAULT_DEPTH
}

function textOf(body: Buffer, charset: string): string {
  return body.toString(charset === LATIN1_LABEL ? 'latin1' : 'utf8')
}

/** Options for qs would be ignored by a parser that does not nest. */
function extendedOf({ extended, qs }: QueryParserOptions): boolean | undefined {
  if (qs === undefined) return extended
  if (extended === false) throw new TypeError('option qs cannot be used with extended: false')
  return true
}

function bodySettings(stock: ParseOptions, qs: ParseOptions): ParseSettings {
  const settings = qsSettings(stock, qs)
  return { ...settings, depth: Math.min(settings.depth, MAX_BODY_DEPTH), maxLongNames: 0 }
}

/** Replaces `express.urlencoded`, in Express 4 and 5: the same options, results and errors. */
export function urlencoded(given?: UrlencodedOptions): Middleware {
  checkExpress()
  refuseShapeOptions(given, { ...BESIDE_QS, call: 'readIncomingForm' })
  const options = ownOptions(given)
  const { limit, inflate, type, verify, parameterLimit = DEFAULT_PARAMETER_LIMIT, depth = 32 } = options
  const extended = extendedOf(options)
  const qs = givenOptions(options.qs)
  const defaultCharset = options.defaultCharset || UTF8_LABEL
  if (defaultCharset !== UTF8_LABEL && defaultCharset !== LATIN1_LABEL) {
    throw new TypeError('option defaultCharset must be either utf-8 or iso-8859-1')
  }
  const maxParts = fieldLimit(parameterLimit, qs)
  const types = type || FORM_TYPE
  const { charsetSentinel, interpretNumericEntities } = options
  const stock = {
    allowPrototypes: true,
    depth: extended === false ? 0 : checkedDepth(depth),
    strictDepth: true,
  }
  const forExpress4 = bodySettings(stock, qs)
  const newer = { ...stock, depth: extended ? stock.depth : 0, charsetSentinel, interpretNumericEntities }
  const forExpress5 = bodySettings(newer, qs)
  const forLatin1 = bodySettings({ ...newer, charset: LATIN1_LABEL }, qs)

  function charsetOf({ headers, app }: ExpressRequest): string {
    return charsetLabel(headers['content-type']) ?? (isExpress4(app) ? UTF8_LABEL : defaultCharset)
  }

  function matches(request: IncomingMessage): boolean {
    if (typeof types === 'function') return Boolean(types(request))
    if (types === FORM_TYPE && request.headers['content-type'] === FORM_TYPE) return true
    return Boolean(express.request.is.call(request, types))
  }

  function parse(bytes: Buffer, charset: string, older: boolean): ParsedForm {
    const isUtf8 = charset === UTF8_LABEL
    const body = isUtf8 ? withoutBom(bytes) : bytes
    if (body.length === 0) return qs.plainObjects ? Object.create(null) : {}
    try {
      const settings = older ? forExpress4 : isUtf8 ? forExpress5 : forLatin1
      const count = countFields(body, maxParts, settings)
      if (older && extended === false) return readFlat(body, BODY_SETTINGS)
      const arrayLimit = qs.arrayLimit ?? Math.max(100, count)
      return parseBody(isUtf8 ? body : textOf(body, charset), { ...settings, arrayLimit })
    } catch (error) {
      throw Object.assign(asHttpError(error), { body: textOf(body, charset) })
    }
  }

  const read: Middleware = express.raw({
    limit,
    inflate,
    type: matches,
    verify:
      typeof verify === 'function'
        ? (request, response, body) => verify(request, response, body, charsetOf(request))
        : verify,
  })

  return function urlencodedParser(request: ExpressRequest, response, next) {
    const older = isExpress4(request.app)
    if (older) {
      if (request._body) return next()
      request.body ||= {}
    }
    const charset = charsetOf(request)
    const known = charset === UTF8_LABEL || (charset === LATIN1_LABEL && !older)
    if (!known && hasUnreadBody(request) && matches(request)) return next(unsupportedCharset(charset))

    const earlier = request.body
    read(request, response, (failure) => {
      const bytes = request.body
      if (failure || bytes === earlier || !Buffer.isBuffer(bytes)) return next(failure)
      if (older) request._body = true
      try {
        request.body = parse(bytes, charset, older)
      } catch (error) {
        request.body = earlier
        return next(error)
      }
      next()
    })
  }
}

/** Gives a function for `app.set('query parser', …)` that reads a query as that Express does by default. */
export function queryParser(given?: QueryParserOptions): (query?: string | null) => ParsedForm {
  checkExpress()
  refuseShapeOptions(given, { ...BESIDE_QS, call: 'parseForm' })
  const options = ownOptions(given)
  const { parameterLimit = Number.POSITIVE_INFINITY, depth = DEFAULT_DEPTH } = options
  const extended = extendedOf(options)
  const qs = givenOptions(options.qs)
  const maxParts = fieldLimit(parameterLimit, qs)
  const nested = qsSettings({ allowPrototypes: true, depth: checkedDepth(depth) }, qs)
  const forExpress4 = { ...nested, arrayLimit: qs.arrayLimit ?? queryArrayLimit(4) }
  const forExpress5 = { ...nested, arrayLimit: qs.arrayLimit ?? queryArrayLimit(5) }

  return (text, ...rest: unknown[]) => {
    const query = text ?? ''
    // Only Express 4 passes a second argument.
    const older = rest.length > 0
    if (maxParts < Number.POSITIVE_INFINITY) countFields(query, maxParts, nested)
    if (!(extended ?? older)) return readFlat(query, QUERY_SETTINGS)
    try {
      return parseBody(query, older ? forExpress4 : forExpress5)
    } catch (error) {
      throw asHttpError(error)
    }
  }
}
