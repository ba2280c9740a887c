import { type ErrorCode, PercentError } from '../codec/errors.ts'
import { accepts, type Job, type OptionName } from './job.ts'

/** A way past an error. `instead` names the option that it replaces. */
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
  /** `offset` counts from the start of the bytes in hand. `reasonWithInput` may quote them, and `reason` may not. */
  constructor(
    readonly code: ErrorCode,
    readonly reason: string,
    public offset: number,
    readonly remedies: readonly Remedy[] = [],
    readonly reasonWithInput = reason,
  ) {}
}

/** Places a Stop within larger bytes. Other errors pass through. */
export function moved(error: unknown, place: (offset: number) => number): unknown {
  if (error instanceof Stop) error.offset = place(error.offset)
  return error
}

export const KEEP = remedy('invalid', 'keep', 'to leave it as written')
export const HEADER_ROW = remedy('headerRow', 'N', 'to say which line is the header')
export const ENCODING = remedy('encoding', 'LABEL', 'to name its encoding (such as windows-1252 or utf-16le)')

export function tooLarge(what: string, limit: number, offset: number): Stop {
  const raise = remedy('maxRecord', 'SIZE', 'to raise it')
  return new Stop('TOO_LARGE', `${what} is longer than the limit of ${limit} bytes`, offset, [raise])
}

/** The error names only remedies that the same call would accept. */
export function asPercentError(
  stop: Stop,
  job: Job,
  offset: number,
  line: number,
  column: number,
): PercentError {
  const advice = stop.remedies
    .filter(({ option, value, instead }) => accepts(job, option, value, instead))
    .map(({ option, value, purpose }) => job.dialect.spell(option, value) + (purpose ? ` ${purpose}` : ''))
  const cause = job.dialect.quotesInput ? stop.reasonWithInput : stop.reason
  const reason = advice.length > 0 ? `${cause}; use ${advice.join(', or ')}` : cause
  const message = `${reason}, at line ${line}, column ${column}`
  return Object.assign(new PercentError(stop.code, reason, { offset }), { message, line, column })
}
