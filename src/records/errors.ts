import { type ErrorCode, PercentError } from '../codec/errors.ts'
import { accepts, type Job } from './job.ts'
import { type OptionName, spell } from './options.ts'

/** An option to suggest in an error message. `instead` names the option that it would replace. */
export interface Remedy {
  option: OptionName
  value?: string
  purpose?: string
  instead?: OptionName
}

export function remedy(option: OptionName, value?: string, purpose?: string, instead?: OptionName): Remedy {
  return { option, value, purpose, instead }
}

/** Bad data, on its way to the Filter, which makes a PercentError of it. */
export class Stop {
  cause: unknown

  /** `offset` counts from the start of the buffered input. `reasonWithInput` may quote them, and `reason` may not. */
  constructor(
    readonly code: ErrorCode,
    readonly reason: string,
    readonly offset: number,
    readonly remedies: readonly Remedy[] = [],
    readonly reasonWithInput = reason,
  ) {}
}

export const KEEP = remedy('invalid', 'keep', 'to leave it as written')
export const HEADER_ROW = remedy('headerRow', 'N', 'to say which line is the header')
export const ENCODING = remedy('encoding', 'LABEL', 'to name its encoding (such as windows-1252 or utf-16le)')
export const SEPARATOR = remedy('separator', 'CHAR', 'to name the separator')
export const REPLACE = remedy('invalid', 'replace', 'for U+FFFD')
export const urlsInsteadOf = (format: OptionName) =>
  remedy('urls', undefined, 'alone to find the URLs in any text', format)

/** The cause, with those remedies that the same call would accept. Errors of the library end up in logs, so they quote no input. */
export function reasonFor(stop: Stop, job: Job): string {
  const advice = stop.remedies
    .filter(({ option, value, instead }) => accepts(job, option, value, instead))
    .map(({ option, value, purpose }) => spell(job.dialect, option, value) + (purpose ? ` ${purpose}` : ''))
  const cause = job.dialect === 'flags' ? stop.reasonWithInput : stop.reason
  return advice.length > 0 ? `${cause}; use ${advice.join(', or ')}` : cause
}

/** How far an input has been read. Lines and columns count from 1. */
export interface Position {
  offset: number
  line: number
  column: number
}

export function asPercentError(stop: Stop, job: Job, { offset, line, column }: Position): PercentError {
  const reason = reasonFor(stop, job)
  const message = `${reason}, at line ${line}, column ${column}`
  return Object.assign(new PercentError(stop.code, reason, { offset, cause: stop.cause }), {
    message,
    line,
    column,
  })
}
