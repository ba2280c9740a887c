/** The command was called wrongly: exit status 2. */
export class UsageError extends Error {}

/** The input is bad: exit status 1. The message gives the cause, then the flag that gets past it. */
export class DataError extends Error {
  /** Both count from 1, and are set once the error has left its filter. Columns count characters. */
  line = 0
  column = 0

  /** `offset` counts from the start of the bytes in hand, or of their `row`. */
  constructor(
    message: string,
    public offset: number,
    public row = 0,
  ) {
    super(message)
  }
}

export function tooLarge(what: string, limit: number, offset: number): DataError {
  return new DataError(
    `${what} is longer than the limit of ${limit} bytes; raise it with --max-record`,
    offset,
  )
}
