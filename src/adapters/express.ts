import type { IncomingMessage, ServerResponse } from 'node:http'
import express from 'express'
import { ownOptions } from '../codec/options/arguments.ts'
import type { Body } from '../form/fields.ts'
import { readFields, readFlat } from '../form/read.ts'
import { charsetLabel, FORM_TYPE } from '../http/headers.ts'
import { withoutBom } from '../node/body.ts'
import { type CharsetOptions, LATIN1_LABEL, readInCharset, textOf, UTF8_LABEL } from './express-charsets.ts'
import { asHttpError, tooManyParameters, unsupportedCharset } from './http-errors.ts'
import { BODY_SETTINGS, checkParameterLimit, countParts, QUERY_SETTINGS } from './limits.ts'
import type { Dialect } from './qs/names.ts'
import { collectLikeQs, type ParsedForm } from './qs/tree.ts'

export type { ParsedForm }

/** The options of `express.urlencoded`, with its defaults. */
export interface UrlencodedOptions extends CharsetOptions {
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
}

/** The options of `queryParser`. */
export interface QueryParserOptions {
  /** Reads `a[b][]` as objects and lists. Default true in Express 4, false in Express 5. */
  extended?: boolean
  /** Refuses a query with more fields. By default only the server's limit on a URL applies. */
  parameterLimit?: number
  /** The most pairs of brackets in a name. What lies deeper becomes one literal key. Default 5. */
  depth?: number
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

/** Whatever `depth` says. The host's limit is its stack, a few thousand. */
const MAX_BODY_DEPTH = 1000

/** Asks the app, since a project can hold both versions and resolve either for this package. */
function inExpress4(request: ExpressRequest): boolean {
  return request.app?.lazyrouter !== undefined
}

function hasUnreadBody(request: IncomingMessage): boolean {
  return !request.readableEnded && express.request.is.call(request, '*/*') !== null
}

function dialect(depth: number, strictDepth: boolean): Dialect {
  if (!(depth >= 0)) throw new TypeError('option depth must be a zero or a positive number')
  return { depth, strictDepth, allowDots: false, allowPrototypes: true }
}

function checkedCount(body: Body, limit: number): number {
  const count = countParts(body, limit)
  if (count > limit) throw tooManyParameters()
  return count
}

/** Replaces `express.urlencoded`, in Express 4 and 5: the same options, results and errors. */
export function urlencoded(given?: UrlencodedOptions): Middleware {
  const options = ownOptions(given)
  const { extended, limit, inflate, type, verify, parameterLimit = 1000, depth = 32 } = options
  const defaultCharset = options.defaultCharset || UTF8_LABEL
  if (defaultCharset !== UTF8_LABEL && defaultCharset !== LATIN1_LABEL) {
    throw new TypeError('option defaultCharset must be either utf-8 or iso-8859-1')
  }
  const maxParts = checkParameterLimit(parameterLimit)
  const nested = dialect(extended === false ? 0 : Math.min(depth, MAX_BODY_DEPTH), true)
  const flat = dialect(0, true)
  const types = type || FORM_TYPE
  const { charsetSentinel, interpretNumericEntities } = options
  const charsetOptions = { charsetSentinel, interpretNumericEntities }

  function charsetOf(request: ExpressRequest): string {
    return (
      charsetLabel(request.headers['content-type']) ?? (inExpress4(request) ? UTF8_LABEL : defaultCharset)
    )
  }

  function matches(request: IncomingMessage): boolean {
    if (typeof types === 'function') return Boolean(types(request))
    if (types === FORM_TYPE && request.headers['content-type'] === FORM_TYPE) return true
    return Boolean(express.request.is.call(request, types))
  }

  function parse(bytes: Buffer, charset: string, older: boolean): ParsedForm {
    const body = charset === UTF8_LABEL ? withoutBom(bytes) : bytes
    if (body.length === 0) return {}
    try {
      const count = checkedCount(body, maxParts)
      if (older && extended === false) return readFlat(body, BODY_SETTINGS)
      const fields = readInCharset(body, charset, older ? undefined : charsetOptions)
      return collectLikeQs(fields, body, older || extended ? nested : flat, Math.max(100, count))
    } catch (error) {
      throw Object.assign(asHttpError(error) as Error, { body: textOf(body, charset) })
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
    const older = inExpress4(request)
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
export function queryParser(options?: QueryParserOptions): (query?: string | null) => ParsedForm {
  const { extended, parameterLimit, depth = 5 } = ownOptions(options)
  const maxParts = parameterLimit === undefined ? undefined : checkParameterLimit(parameterLimit)
  const nested = dialect(depth, false)

  return (given, ...rest: unknown[]) => {
    const query = given ?? ''
    // Only Express 4 passes a second argument.
    const older = rest.length > 0
    if (maxParts) checkedCount(query, maxParts)
    if (!(extended ?? older)) return readFlat(query, QUERY_SETTINGS)
    return collectLikeQs(readFields(query, QUERY_SETTINGS), query, nested, older ? 1000 : 20)
  }
}
