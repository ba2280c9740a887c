import { LF } from '../../engine/ascii.ts'
import { ACTION_EDIT, FORMAT_LINES, INDIVISIBLE, MANY_LINES, NO_LIMIT } from '../../engine/records/codes.ts'
import type { Job } from '../job.ts'
import type { Writer } from '../writers/writer.ts'
import { NO_SEPARATOR, type Reader } from './reader.ts'

/** A value up to this length waits for its end, so that an error leaves no half of it in the output. */
const PART_SIZE = 64 * 1024

export function lineReader({ options, maxRecord }: Job, { edits, action }: Writer): Reader {
  const { whole, text, nullInput, binary, display, times = 1 } = options
  const isOneValue = edits && (whole || text)
  const separator = isOneValue ? NO_SEPARATOR : nullInput ? 0 : LF
  const hasCharset = Boolean(options.charset ?? options.fallbackCharset)
  const isIndivisible = hasCharset || times > 1
  const takesManyLines = action === ACTION_EDIT && separator === LF && !hasCharset
  const traits = (isIndivisible ? INDIVISIBLE : 0) | (takesManyLines ? MANY_LINES : 0)
  const partSize = isIndivisible ? Math.max(maxRecord, display ? PART_SIZE : 0) : PART_SIZE
  return {
    format: FORMAT_LINES,
    // Only an edit can take a line in parts.
    limits: edits
      ? { maxRecord: NO_LIMIT, maxValue: maxRecord, partSize }
      : { maxRecord, maxValue: maxRecord, partSize: NO_LIMIT },
    choice: { traits, separator, specials: '' },
    separators: '',
    ends: isOneValue ? [] : [separator],
    opening: { isRaw: separator !== LF, isText: !edits, needsLf: !binary },
  }
}
