import type { OutputColumn } from '../../engine/records/program.ts'

/** Where an input stands in the output: it is the only one, the first to write anything, or a later one. */
export type Place = 'only' | 'first' | 'later'

/** How a command sets up its action. */
export interface Writer {
  action: number
  traits: number
  /** The output is the input with its values changed, so the format says what a result must not hold. */
  edits: boolean
  /** Characters that decoding must not produce, since the output has no way to quote them. */
  separators: string
  /** What a result can hold only with quotes or escapes. */
  specials: string
  /** A record without a query adds nothing to the output. */
  needsQuery?: boolean
  terminator?: number
  columns?: readonly OutputColumn[]
  /** What precedes the first record of the run. */
  heading?: string
  /** The warning for a run that writes nothing, if that points to a mistake. */
  ifEmpty?: string
}
