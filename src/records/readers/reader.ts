import type { Format } from '../../engine/records/codes.ts'
import type { RecordKernel } from '../../engine/records/kernel.ts'
import type { Choice, Program } from '../../engine/records/program.ts'
import type { Row } from './table/sample.ts'

/** How a format sets up its scanner, and reads what precedes an input's records. */
export interface Reader {
  format: Format
  limits: Pick<Program, 'maxRecord' | 'maxValue' | 'partSize'>
  /** Where the fields are, until a head or a directive says otherwise. */
  choice: Choice
  /** Characters that decoding must not produce, since the format has no way to quote them. */
  separators: string
  /** A record can be complete only once one of these bytes has come. With none, the input is one record. */
  ends: readonly number[]
  opening: Opening
  /** For a format whose inputs have a head. */
  startHead?(): HeadReader
  /**
   * Gives a new choice if a comment is a directive.
   *
   * @throws {Stop}
   */
  readDirective?(comment: string): Choice | undefined
  /** The names of the fields that an input has, for a message. `start` is its first bytes. */
  namesIn?(choice: Choice, start: string): readonly string[]
  /** What to do about a field that no record has, for the same message. */
  advise?(field: string): string
}

/** What to check at the start of an input. */
export interface Opening {
  /** It is any bytes, so nothing is checked, and a byte order mark is data. */
  isRaw: boolean
  /** It is text, so UTF-16 is a mistake. */
  isText: boolean
  /** Its lines end in LF or CRLF, so a text with only CR is a mistake. */
  needsLf: boolean
  /** UTF-16 would pass unnoticed and unmasked, so it is known by its NULs too. */
  isWary?: boolean
}

export interface HeadReader {
  /**
   * Gives nothing while it is too soon to tell. If the input `isBroken`, no more will come, and its last row is not whole.
   *
   * @throws {Stop}
   */
  read(kernel: RecordKernel, ended: boolean, isBroken: boolean): Head | undefined
  /** What it waits for, and what would end the wait. */
  readonly wait: string
}

export interface Head {
  choice: Choice
  /** Where the records start. */
  end: number
  /** The row that names the columns. The head ends just before its line break. */
  header?: Row
}

/** The separator of input that has none: no byte equals it. */
export const NO_SEPARATOR = -1
