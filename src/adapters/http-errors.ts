// Errors in the shape of the http-errors package, which Express and Koa apps tell apart by `type`.
import { PercentError } from '../codec/errors.ts'

const NAMES = { 400: 'BadRequestError', 413: 'PayloadTooLargeError', 415: 'UnsupportedMediaTypeError' }

export function httpError(status: keyof typeof NAMES, message: string, details: object): Error {
  const shape = { name: NAMES[status], status, statusCode: status, expose: true }
  return Object.assign(new Error(message), shape, details)
}

export function tooManyParameters(): Error {
  return httpError(413, 'too many parameters', { type: 'parameters.too.many' })
}

export function unsupportedCharset(charset: string): Error {
  const message = `unsupported charset "${charset.toUpperCase()}"`
  return httpError(415, message, { charset, type: 'charset.unsupported' })
}

/** What a parser has thrown, in the shape that the originals give it. An error with a status of its own keeps it. */
export function asHttpError(error: unknown): Error {
  if (error instanceof PercentError && error.code === 'NAME_TOO_LONG') {
    return httpError(413, 'parameter name too long', { code: error.code, type: 'entity.too.large' })
  }
  const { message, status } = Object(error)
  if (status !== undefined) return error as Error
  if (!(error instanceof RangeError)) {
    return httpError(400, message ?? 'the form could not be parsed', {
      type: 'entity.parse.failed',
      cause: error,
    })
  }
  const reason = message.startsWith('Input depth') ? 'The input exceeded the depth' : message
  return httpError(400, reason, { type: 'querystring.parse.rangeError' })
}
