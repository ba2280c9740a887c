import type { Changes } from '../../engine/patterns.ts'
import type { Action, Transform } from '../../engine/records/codes.ts'
import type { OutputColumn } from '../../engine/records/program.ts'
import type { Job } from '../job.ts'
import type { Levels } from '../levels.ts'
import { spell } from '../options.ts'

/** Where an input stands in the output: it is the only one, the first to write anything, or a later one. */
export type Place = 'only' | 'first' | 'later'

/** How a command sets up its action. */
export interface Writer {
  action: Action
  /** What becomes of each value, unless it is converted. */
  transform?: Transform
  traits: number
  /** The output is the input with its values changed, so the format says what a result must not hold. */
  rewrites: boolean
  /** Even plain lines keep a byte order mark, and the value of `text` is a line. */
  keepsLines?: boolean
  changes?: Changes
  levels?: Levels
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
  /** What a record that has none of the values becomes. */
  blankRow?: string
}

/** The checked option `to`. The first of a command's formats is the default, and a stream can also give objects. */
export function targetOf({ options, dialect }: Job, formats: string[]): string {
  const targets = dialect === 'flags' ? formats : [...formats, 'objects']
  const { to = formats[0] } = options
  if (!targets.includes(to))
    throw new TypeError(`${spell(dialect, 'to')} must be one of ${targets.join(', ')}`)
  return to
}
