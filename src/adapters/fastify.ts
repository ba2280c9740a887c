import { errorCodes, type FastifyInstance, type FastifyPluginCallback, type FastifyRequest } from 'fastify'
import { PercentError } from '../codec/errors.ts'
import { readFlat } from '../form/fields.ts'
import type { FlatForm } from '../form/flat.ts'
import { charsetLabel, contentCoding, FORM_TYPE, isUtf8Label, withCharset } from '../form/request.ts'
import type { FormSettings } from '../form/settings.ts'
import { inflate } from '../node/body.ts'
import { asBuffer, BODY_SETTINGS, QUERY_SETTINGS, readQuery } from './host.ts'

/** The options of @fastify/formbody. */
export interface FastifyFormbodyOptions {
  /** The most bytes in the body, before and after inflating. Default: the server's `bodyLimit`. */
  bodyLimit?: number
  /** Parses the body's text in place of this package. */
  parser?: (text: string) => Record<string, unknown>
}

/** As in Fastify, a result's prototype is an empty object that inherits nothing. */
const EMPTY: object = /* @__PURE__ */ Object.create(null)

/** For Fastify's `routerOptions`. It never throws, which would take the server down. */
export function querystringParser(query: string): FlatForm {
  return typeof query === 'string' && query !== '' ? readQuery(query, QUERY_SETTINGS, EMPTY) : {}
}

/**
 * A `preParsing` hook, such as that of @fastify/compress, leaves the header in place. Fastify requires
 * it to count the bytes as sent on its stream, which the request holds under a private symbol.
 */
function inflatedByHook(request: FastifyRequest): boolean {
  const slots = request as unknown as Record<symbol, { receivedEncodedLength?: number } | undefined>
  return Object.getOwnPropertySymbols(request).some((key) => slots[key]?.receivedEncodedLength !== undefined)
}

function plugin(
  fastify: FastifyInstance,
  { bodyLimit, parser }: FastifyFormbodyOptions,
  done: (error?: Error) => void,
): void {
  if (parser !== undefined && typeof parser !== 'function') {
    done(new Error('parser must be a function'))
    return
  }

  /** A route's own limit comes before the plugin's, and that before the server's. */
  function limitOf({ routeOptions }: FastifyRequest): number {
    const hasOwnLimit = routeOptions.bodyLimit !== fastify.initialConfig.bodyLimit
    return (!hasOwnLimit && bodyLimit) || routeOptions.bodyLimit
  }

  function parseBody(body: Uint8Array, settings: FormSettings): unknown {
    return parser ? parser(asBuffer(body).toString()) : readFlat(body, settings, EMPTY)
  }

  async function decodeBody(request: FastifyRequest, sent: Buffer, coding?: string, label?: string) {
    const body = coding && !inflatedByHook(request) ? await inflate(sent, coding, limitOf(request)) : sent
    return parseBody(body, await withCharset(BODY_SETTINGS, parser ? undefined : label))
  }

  fastify.addContentTypeParser<Buffer>(FORM_TYPE, { parseAs: 'buffer', bodyLimit }, (request, body, give) => {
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
  })
  done()
}

function asFastifyError(error: unknown): Error {
  if (!(error instanceof PercentError)) return error as Error
  if (error.code === 'TOO_LARGE') return new errorCodes.FST_ERR_CTP_BODY_TOO_LARGE()
  return Object.assign(error, { statusCode: error.status })
}

/**
 * Replaces the @fastify/formbody plugin. It registers under that name, so that plugins which depend on
 * it still load. The symbols are those that fastify-plugin sets.
 */
export const formbody: FastifyPluginCallback<FastifyFormbodyOptions> = /* @__PURE__ */ Object.assign(plugin, {
  [Symbol.for('skip-override')]: true,
  [Symbol.for('fastify.display-name')]: '@fastify/formbody',
  [Symbol.for('plugin-meta')]: { fastify: '5.x', name: '@fastify/formbody' },
})

export { formbody as default, formbody as fastifyFormbody }
