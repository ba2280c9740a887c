import { LF } from '../../engine/ascii.ts'
import { Action, Format, NO_LIMIT, Trait, Transform } from '../../engine/records/codes.ts'
import type { Job } from '../job.ts'
import type { Writer } from '../writers/writer.ts'
import { NO_SEPARATOR, type Reader } from './reader.ts'

/** A value up to this length waits for its end, so that an error leaves no half of it in the output. */
const PART_SIZE = 64 * 1024

export function lineReader({ options, maxRecord }: Job, writer: Writer): Reader {
  const { rewrites, action } = writer
  const isInPieces = (writer.traits & Trait.InPieces) !== 0
  const { whole, text, nullInput, binary, display, times = 1 } = options
  const isOneValue = rewrites && !writer.keepsLines && (whole || text)
  const separator = isOneValue ? NO_SEPARATOR : nullInput ? 0 : LF
  const hasCharset = Boolean(options.charset ?? options.fallbackCharset)
  const isIndivisible = hasCharset || times > 1
  const takesManyLines =
    isInPieces && !writer.transform && action === Action.Rewrite && separator === LF && !hasCharset
  const traits = (isIndivisible ? Trait.Indivisible : 0) | (takesManyLines ? Trait.ManyLines : 0)
  // Where it can, ConvertQueries should see a whole line.
  const partSize =
    isIndivisible || writer.transform ? Math.max(maxRecord, display ? PART_SIZE : 0) : PART_SIZE
  return {
    format: Format.Lines,
    limits: isInPieces
      ? { maxRecord: NO_LIMIT, maxValue: maxRecord, partSize }
      : { maxRecord, maxValue: maxRecord, partSize: NO_LIMIT },
    choice: { traits, separator, specials: '' },
    separators: '',
    ends: isOneValue ? [] : [separator],
    opening: {
      isRaw: separator !== LF,
      isText: !isInPieces,
      needsLf: !binary,
      isWary: writer.transform === Transform.Redact,
    },
  }
}
