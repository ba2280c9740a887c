import type { IncomingMessage } from 'node:http'
import bytes from 'bytes'
import type { Context, Middleware } from 'koa'
import { PercentError } from '../codec/errors.ts'
import { ownOptions } from '../codec/options/arguments.ts'
import { BodyBytes } from '../http/body.ts'
import { charsetIfNotUtf8, findCharset, isSoundUtf8, isUtf8Label } from '../http/charset.ts'
import { charsetLabel, contentCoding, FORM_TYPE } from '../http/headers.ts'
import { CODINGS, inflate, receive, withoutBom } from '../node/body.ts'
import { asBuffer } from '../records/buffer.ts'
import { countFields, fieldLimit, givenOptions, qsSettings } from './framework-qs.ts'
import { asHttpError, httpError, unsupportedCharset } from './http-errors.ts'
import { UTF8_LABEL } from './qs/options.ts'
import { parseBody } from './qs/parse/parse.ts'
import { DEFAULT_PARAMETER_LIMIT, type ParseSettings } from './qs/parse/settings.ts'
import type { ParsedForm, ParseOptions } from './qs/types.ts'
import { BESIDE_QS, refuseShapeOptions } from './shape-options.ts'

declare module 'koa' {
  interface Request {
    body?: unknown
    rawBody: string
  }
}

/** The options of @koa/bodyparser that bear on forms. Its others are ignored, so one object can serve both. */
export interface UrlencodedOptions {
  /** The most bytes in the body, counted after inflating. Default `'56kb'`. */
  formLimit?: number | string
  /** Refuses a form with more fields, where @koa/bodyparser drops them. Default 1,000. */
  parameterLimit?: number
  /** Options for qs. As in @koa/bodyparser, `allowDots` is on unless it is turned off here. */
  qs?: ParseOptions
  /** The charset of a request that declares none. Default `utf-8`. */
  encoding?: string
  /** Default POST, PUT and PATCH. */
  parsedMethods?: string[]
  /** Sets `body` and `rawBody` on `ctx.req` too. */
  patchNode?: boolean
  /** Takes `ctx.req.body` if something has set it. */
  enableRawChecking?: boolean
  /** Without `form` among them, nothing is parsed. */
  enableTypes?: string[]
  /** More media types to read as forms, and those to leave to the JSON parser. */
  extendTypes?: { form?: string[]; json?: string[] }
  /** A request for which this holds is left to the JSON parser. */
  detectJSON?: (ctx: Context) => boolean
  /** Receives an error, which is then not thrown. */
  onError?: (error: Error, ctx: Context) => void
}

interface Parsed {
  body?: unknown
  rawBody?: string
}

/** Takes over the form half of @koa/bodyparser, and leaves any other request to it. */
export function urlencoded(given?: UrlencodedOptions): Middleware {
  refuseShapeOptions(given, { ...BESIDE_QS, call: 'readIncomingForm' })
  const options = ownOptions(given)
  const { enableTypes, patchNode, enableRawChecking, detectJSON, onError } = options
  const { parsedMethods = ['POST', 'PUT', 'PATCH'] } = options
  const extendTypes = ownOptions(options.extendTypes)
  const limit = bytes.parse(options.formLimit || '56kb')
  if (limit === null) throw new TypeError(`option formLimit "${options.formLimit}" is invalid`)
  const qs = givenOptions(options.qs)
  const maxParts = fieldLimit(options.parameterLimit ?? DEFAULT_PARAMETER_LIMIT, qs)
  const settings = { ...qsSettings({ allowDots: true }, qs), maxLongNames: 0 }
  const isEnabled = (type: string) => enableTypes?.includes(type) ?? true
  const types = [FORM_TYPE, ...(extendTypes.form ?? [])]
  const jsonTypes = (isEnabled('json') && extendTypes.json) || []
  const encoding = options.encoding?.toLowerCase() || UTF8_LABEL

  function wanted(ctx: Context): boolean {
    if (!isEnabled('form') || ctx.disableBodyParser || !parsedMethods.includes(ctx.method.toUpperCase()))
      return false
    if (isParsed(ctx.request, ctx.req) || (patchNode && isParsed(ctx.req as Parsed, ctx.req))) return false
    if (ctx.req.headers['content-type'] !== FORM_TYPE && !ctx.is(types)) return false
    return !detectJSON?.(ctx) && !(jsonTypes.length > 0 && ctx.is(jsonTypes))
  }

  return async function urlencodedParser(ctx, next) {
    if (!wanted(ctx)) return next()
    const node = ctx.req as Parsed
    if (enableRawChecking && isParsed(node, ctx.req)) {
      ctx.request.body = node.body
      return next()
    }
    if (ctx.req.closed) {
      ctx.status = 499
      ctx.body = 'Request already closed'
      return
    }

    try {
      const body = withoutBom(await readRequest(ctx.req, limit))
      countFields(body, maxParts, settings)
      const declared = charsetLabel(ctx.req.headers['content-type'])
      const [form, text] = await parseInCharset(body, declared, encoding, settings).catch((error) => {
        throw asHttpError(error)
      })
      for (const target of patchNode ? [ctx.request, node] : [ctx.request]) {
        target.body = form
        target.rawBody ??= text
      }
    } catch (error) {
      if (!onError) throw error
      // The stream has been read, so a later @koa/bodyparser must not try to read it again.
      ctx.disableBodyParser = true
      onError(error as Error, ctx)
    }
    return next()
  }
}

/**
 * Whether an earlier parser has read the body. When @koa/bodyparser skips a form it still sets an empty `body`, but
 * leaves `rawBody` undefined and the stream unread.
 */
function isParsed(target: Parsed, request: IncomingMessage): boolean {
  if (target.body === undefined) return false
  const passedOver = 'rawBody' in target && target.rawBody === undefined && !request.readableDidRead
  return !passedOver || Object.keys(target.body ?? {}).length > 0
}

/** Reads the body, and throws the same errors as @koa/bodyparser. */
async function readRequest(request: IncomingMessage, limit: number): Promise<Buffer> {
  const coding = contentCoding(request.headers['content-encoding'])
  if (coding && !CODINGS.includes(coding)) {
    throw Object.assign(new Error(`Unsupported Content-Encoding: ${coding}`), { status: 415 })
  }
  const sent = new BodyBytes(limit, coding !== undefined)
  let body: Uint8Array | undefined
  try {
    body = await receive(request, sent)
    return asBuffer(coding ? await inflate(body, coding, limit) : body)
  } catch (error) {
    if (!(error instanceof PercentError)) throw error
    const length = (!coding && Number(request.headers['content-length'])) || undefined
    const sizes = { expected: length, length }
    if (error.code === 'TOO_LARGE') {
      throw httpError(413, 'request entity too large', { ...sizes, limit, type: 'entity.too.large' })
    }
    if (body) throw error.cause
    const details = { ...sizes, code: 'ECONNABORTED', received: sent.length, type: 'request.aborted' }
    throw httpError(400, 'request aborted', details)
  }
}

async function parseInCharset(
  body: Buffer,
  declared: string | undefined,
  encoding: string,
  settings: ParseSettings,
): Promise<[ParsedForm, text: string]> {
  const labelled = await charsetIfNotUtf8(body, declared)
  if (labelled) return [parseBody(body, { ...settings, legacy: labelled }), labelled.text(body)]
  if (isUtf8Label(encoding) || (declared && isSoundUtf8(body)))
    return [parseBody(body, settings), body.toString()]

  const charset = await findCharset(encoding)
  if (!charset) throw unsupportedCharset(encoding)
  const text = charset.text(body)
  // In @koa/bodyparser, the option `encoding` does not apply to escapes that UTF-8 can read.
  if (isSoundUtf8(Buffer.from(text))) return [parseBody(text, settings), text]
  return [parseBody(body, { ...settings, legacy: charset }), text]
}

export default urlencoded
