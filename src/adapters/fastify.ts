import { isUtf8 } from 'node:buffer'
// A named import of `errorCodes` would fail on an old Fastify, before the plugin's version check could explain why.
import Fastify, { type FastifyInstance, type FastifyPluginCallback, type FastifyRequest } from 'fastify'
import { PercentError } from '../codec/errors.ts'
import { ownOptions } from '../codec/options/arguments.ts'
import { CR, LF, SPACE, TAB } from '../engine/ascii.ts'
import { formError } from '../form/errors.ts'
import { readFlat } from '../form/read.ts'
import type { FlatForm } from '../form/results.ts'
import type { FormSettings } from '../form/settings.ts'
import { charsetIfNotUtf8, isUtf8Label } from '../http/charset.ts'
import { charsetLabel, contentCoding, FORM_TYPE } from '../http/headers.ts'
import { CODINGS, inflate } from '../node/body.ts'
import { asBuffer } from '../records/buffer.ts'
import { BODY_SETTINGS, QUERY_SETTINGS } from './limits.ts'
import { refuseShapeOptions } from './shape-options.ts'

/** The options of @fastify/formbody. */
export interface FastifyFormbodyOptions {
  /** The most bytes in the body, before and after inflating. Default: the server's `bodyLimit`. */
  bodyLimit?: number
  /** Parses the body's text in place of this package. */
  parser?: (text: string) => Record<string, unknown>
}

/** As in Fastify, a result's prototype is an empty object that inherits nothing. */
const EMPTY: object = /* @__PURE__ */ Object.create(null)

/** For Fastify's option of this name, which is in `routerOptions` from 5.5. It never throws, which would take the server down. */
export function querystringParser(query: string): FlatForm {
  return typeof query === 'string' && query !== '' ? readFlat(query, QUERY_SETTINGS, EMPTY) : {}
}

/** https://www.iana.org/assignments/http-parameters#content-coding */
const REGISTERED_CODING = /\b(?:aes128gcm|br|compress|dcb|dcz|deflate|exi|gzip|zstd)\b/

/** gzip starts with a control byte, and the short blocks of other codings end in one. */
function hasControl(body: Buffer): boolean {
  return body.some((byte) => byte < SPACE && byte !== TAB && byte !== LF && byte !== CR)
}

/**
 * Whether a body is not compressed, for all its Content-Encoding. A `preParsing` hook, such as that of
 * @fastify/compress, may have inflated it and left the header in place. And some webhooks put their charset there.
 */
function isPlain(body: Buffer, coding: string, { headers }: FastifyRequest): boolean {
  if (!REGISTERED_CODING.test(coding)) return isUtf8Label(coding) || !hasControl(body)
  // Nothing is known of other codings, and Brotli writes an empty body as one printable byte.
  const isDoubtful = !(CODINGS.includes(coding) || coding === 'zstd') || body.length === 1
  if (isDoubtful && Number(headers['content-length'] ?? body.length) === body.length) return false
  return !hasControl(body) && (coding === 'gzip' || isUtf8(body))
}

/**
 * `routeOptions` gives the server's limit for a route that has none, so a route that repeats that limit looks the
 * same. Only the route's private context tells them apart; should Fastify move that, the plugin's limit applies.
 */
function hasOwnLimit(request: FastifyRequest): boolean {
  if (request.routeOptions.bodyLimit !== request.server.initialConfig.bodyLimit) return true
  const key = Object.getOwnPropertySymbols(request).find(
    ({ description }) => description === 'fastify.context',
  )
  return Boolean(key && Reflect.get(request, key)?._parserOptions?.limit)
}

/** What Fastify's `addContentTypeParser` takes with `parseAs: 'buffer'`. */
export type ContentTypeParser = (
  request: FastifyRequest,
  body: Buffer,
  done: (error: Error | null, form?: unknown) => void,
) => void

function formParser(options?: FastifyFormbodyOptions): ContentTypeParser {
  refuseShapeOptions(options, { call: 'a "parser" that calls parseForm' })
  const { bodyLimit, parser } = ownOptions(options)
  if (parser !== undefined && typeof parser !== 'function') throw new Error('parser must be a function')

  /** A route's own limit comes before the plugin's, and that before the server's. */
  function limitOf(request: FastifyRequest): number {
    return bodyLimit && !hasOwnLimit(request) ? bodyLimit : request.routeOptions.bodyLimit
  }

  function parseBody(body: Uint8Array, settings: FormSettings): unknown {
    return parser ? parser(asBuffer(body).toString()) : readFlat(body, settings, EMPTY)
  }

  async function decodeBody(request: FastifyRequest, sent: Buffer, coding?: string, label?: string) {
    const body =
      coding && !isPlain(sent, coding, request) ? await inflate(sent, coding, limitOf(request)) : sent
    const charset = await charsetIfNotUtf8(body, parser ? undefined : label)
    return parseBody(body, { ...BODY_SETTINGS, charset })
  }

  return (request, body, give) => {
    if (bodyLimit && body.length > limitOf(request))
      return give(new Fastify.errorCodes.FST_ERR_CTP_BODY_TOO_LARGE())
    const coding = contentCoding(request.headers['content-encoding'])
    const label = charsetLabel(request.headers['content-type'])
    if (coding || (label && !isUtf8Label(label))) {
      decodeBody(request, body, coding, label).then(
        (form) => give(null, form),
        (error) => give(asFastifyError(error)),
      )
      return
    }
    let form: unknown
    try {
      form = parseBody(body, BODY_SETTINGS)
    } catch (error) {
      return give(asFastifyError(error))
    }
    give(null, form)
  }
}

/**
 * The parser of `formbody`, for a framework that registers parsers itself, such as NestJS. Like the one that it
 * replaces there, it treats a name `__proto__` as Fastify's `onProtoPoisoning` says.
 */
export function contentTypeParser(options?: FastifyFormbodyOptions): ContentTypeParser {
  const parse = formParser(options)
  return (request, body, done) =>
    parse(request, body, (error, form) => {
      const action = request.server.initialConfig.onProtoPoisoning
      if (action === 'ignore' || !Object.hasOwn(form ?? {}, '__proto__')) return done(error, form)
      if (action !== 'remove') return done(formError('UNSAFE_NAME', 'A name may not be __proto__'))
      Reflect.deleteProperty(form as object, '__proto__')
      done(null, form)
    })
}

function plugin(
  fastify: FastifyInstance,
  options: FastifyFormbodyOptions,
  done: (error?: Error) => void,
): void {
  let parser: ContentTypeParser
  try {
    parser = formParser(options)
  } catch (error) {
    done(error as Error)
    return
  }
  const { bodyLimit } = ownOptions(options)
  fastify.addContentTypeParser<Buffer>(FORM_TYPE, { parseAs: 'buffer', bodyLimit }, parser)
  done()
}

function asFastifyError(error: unknown): Error {
  const isTooLarge = error instanceof PercentError && error.code === 'TOO_LARGE'
  return isTooLarge ? new Fastify.errorCodes.FST_ERR_CTP_BODY_TOO_LARGE() : (error as Error)
}

/**
 * Replaces the @fastify/formbody plugin. It registers under that name, so that plugins which depend on
 * it still load. The symbols are those that fastify-plugin sets; by them, another version of Fastify
 * refuses it at start-up.
 */
export const formbody: FastifyPluginCallback<FastifyFormbodyOptions> = /* @__PURE__ */ Object.assign(plugin, {
  [Symbol.for('skip-override')]: true,
  [Symbol.for('fastify.display-name')]: '@fastify/formbody',
  [Symbol.for('plugin-meta')]: { fastify: '^4.10.0 || 5.x', name: '@fastify/formbody' },
})

export { formbody as default, formbody as fastifyFormbody }
