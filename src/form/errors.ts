import { type ErrorCode, type FormStatus, PercentError } from '../codec/errors.ts'

function statusOf(code: ErrorCode): FormStatus {
  if (code === 'TOO_LARGE' || code === 'TOO_MANY_FIELDS' || code === 'NAME_TOO_LONG') return 413
  if (code === 'UNVERIFIED') return 403
  return code === 'UNSUPPORTED' ? 415 : 400
}

/** A PercentError with the HTTP status that suits its code. NestJS answers 500 unless it has `statusCode` and `expose`. */
export function formError(code: ErrorCode, reason: string, offset?: number, cause?: unknown): PercentError {
  const status = statusOf(code)
  const error = new PercentError(code, reason, { offset, status, cause })
  return Object.assign(error, { statusCode: status, expose: true })
}

export function tooManyFields(limit: number, option: string, offset?: number): PercentError {
  return formError('TOO_MANY_FIELDS', `The form has more than ${limit} fields (${option})`, offset)
}

export function nameTooLong(limit: number, offset: number): PercentError {
  return formError('NAME_TOO_LONG', `A name is longer than ${limit} characters (maxNameLength)`, offset)
}

/** Gives a PercentError its status and its place within a larger input. Other errors pass through. */
export function asFormError(error: unknown, place: (offset: number) => number): unknown {
  return error instanceof PercentError ? formError(error.code, error.reason, place(error.offset)) : error
}
