import { type ErrorCode, PercentError } from '../codec/errors.ts'

const STATUSES: Partial<Record<ErrorCode, number>> = {
  TOO_LARGE: 413,
  TOO_MANY_FIELDS: 413,
  NAME_TOO_LONG: 413,
  UNSUPPORTED: 415,
}

/** A PercentError with the HTTP status that suits its code. */
export function formError(code: ErrorCode, reason: string, offset?: number): PercentError {
  return new PercentError(code, reason, { offset, status: STATUSES[code] ?? 400 })
}

/** Gives a PercentError its status and its place within a larger input. Other errors pass through. */
export function asFormError(error: unknown, place: (offset: number) => number): unknown {
  return error instanceof PercentError ? formError(error.code, error.reason, place(error.offset)) : error
}
