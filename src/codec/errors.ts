import { CR, LF, PERCENT, TAB } from '../engine/ascii.ts'
import { fixedValue, ownOptions } from './options/arguments.ts'
import { codeAt, escapeAt, type Source } from './source.ts'

/** Why input was refused. These names are stable; the wording of messages is not. */
export type ErrorCode =
  | 'STRAY_PERCENT'
  | 'INVALID_UTF8'
  | 'INVALID_CHARSET'
  | 'LONE_SURROGATE'
  | 'LINE_BREAK'
  | 'TOO_LARGE'
  | 'TOO_MANY_FIELDS'
  | 'NAME_TOO_LONG'
  | 'TOO_DEEP'
  | 'UNSAFE_NAME'
  | 'UNSAFE_VALUE'
  | 'UNSUPPORTED'
  | 'UNREADABLE_BODY'
  | 'UNVERIFIED'
  | 'BAD_RECORD'
  | 'UNKNOWN_FIELD'
  | 'CHANGE_FAILED'

/** The HTTP statuses that suit a bad form. This is a union because Hono's types refuse a plain `number`. */
export type FormStatus = 400 | 403 | 413 | 415

/** Where an error lies, and the HTTP status that suits it. */
export interface ErrorDetails {
  offset?: number
  row?: number
  status?: FormStatus
  cause?: unknown
}

const BRAND = /* @__PURE__ */ Symbol.for('percent-codec.PercentError')

/** Bad input. The message never quotes that input, which may be a password. */
export class PercentError extends URIError {
  override readonly name = 'PercentError'
  readonly code: ErrorCode
  /** What is wrong: the message without the place. */
  readonly reason: string
  /** The place in the input as given: UTF-16 units for a string, else bytes. 0 if it concerns the whole. */
  readonly offset: number
  /** In a column, the row that `offset` counts from. */
  declare readonly row?: number
  /** Among records, the line and the character within it, both from 1. */
  declare readonly line?: number
  declare readonly column?: number
  /** From a form, the HTTP status to answer with: 400, 403, 413 or 415. */
  declare readonly status?: FormStatus

  constructor(code: ErrorCode, reason: string, details?: ErrorDetails) {
    const { offset, row, status, cause } = ownOptions(details)
    const place =
      (offset === undefined ? '' : ` at offset ${offset}`) + (row === undefined ? '' : ` in row ${row}`)
    super(reason + place, cause === undefined ? undefined : { cause })
    this.code = code
    this.reason = reason
    this.offset = offset ?? 0
    if (row !== undefined) this.row = row
    if (status !== undefined) this.status = status
    Object.defineProperty(this, BRAND, fixedValue(true))
  }

  /** `instanceof` holds across copies of the package, such as its ESM and CommonJS builds. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass must keep the ordinary test
    if (this !== PercentError) return Function.prototype[Symbol.hasInstance].call(this, value)
    return typeof value === 'object' && value !== null && BRAND in value
  }
}

/** The same error, placed within a larger input. Other errors pass through. */
export function relocate(error: unknown, place: (offset: number) => ErrorDetails): unknown {
  return error instanceof PercentError
    ? new PercentError(error.code, error.reason, place(error.offset))
    : error
}

export const HALF_PAIR = 'Half of a surrogate pair has no UTF-8 form'

export function loneSurrogate(offset: number): PercentError {
  return new PercentError('LONE_SURROGATE', HALF_PAIR, { offset })
}

/** Names the fault that a decoding kernel found at `offset`, in a value that ends at `end`. */
export function decodingFault(source: Source, offset: number, end = source.length): PercentError {
  if (codeAt(source, offset) === PERCENT) {
    const byte = escapeAt(source, offset, end)
    if (byte < 0)
      return new PercentError('STRAY_PERCENT', 'A "%" is not followed by two hex digits', { offset })
    if (byte < 0x80) {
      const name = byte === 0 ? 'NUL' : byte === TAB ? 'tab' : 'separator'
      const what =
        byte === LF || byte === CR ? 'line break would split its line' : `${name} would split its value`
      return new PercentError('LINE_BREAK', `An escaped ${what}`, { offset })
    }
  }
  return new PercentError('INVALID_UTF8', 'The decoded bytes are not UTF-8', { offset })
}

/** Turns a runtime's RangeError for a string that is too long into `TOO_LARGE`. Other errors pass through. */
export function asTooLarge(cause: unknown): unknown {
  if (!(cause instanceof RangeError)) return cause
  return new PercentError('TOO_LARGE', 'The result is too long for a string (use bytes or a stream)', {
    cause,
  })
}
