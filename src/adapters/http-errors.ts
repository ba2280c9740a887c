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

export function tooDeep(): Error {
  return httpError(400, 'The input exceeded the depth', { type: 'querystring.parse.rangeError' })
}

export function unsupportedCharset(charset: string): Error {
  const message = `unsupported charset "${charset.toUpperCase()}"`
  return httpError(415, message, { charset, type: 'charset.unsupported' })
}

/** Reshapes the one refusal that the hosts do not have. Other errors pass through. */
export function asHttpError(error: unknown): unknown {
  if (!(error instanceof PercentError) || error.code !== 'NAME_TOO_LONG') return error
  return httpError(413, 'parameter name too long', { code: error.code, type: 'entity.too.large' })
}
