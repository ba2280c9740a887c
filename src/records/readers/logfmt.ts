import { LF } from '../../engine/ascii.ts'
import { Format, NO_LIMIT } from '../../engine/records/codes.ts'
import { JSON_SPECIALS } from '../../engine/records/program.ts'
import type { Job } from '../job.ts'
import { compilePaths } from './json-paths.ts'
import { NO_SEPARATOR, type Reader } from './reader.ts'

export function logfmtReader({ fields, maxRecord }: Job): Reader {
  const paths = compilePaths(fields.map((key, which) => [which, [key]]))
  return {
    format: Format.Logfmt,
    limits: { maxRecord, maxValue: maxRecord, partSize: NO_LIMIT },
    choice: { traits: 0, separator: NO_SEPARATOR, specials: `${JSON_SPECIALS} `, paths },
    separators: '',
    ends: [LF],
    opening: { isRaw: false, isText: true, needsLf: true },
    namesIn: (_, start) => [
      ...new Set(
        Array.from(start.matchAll(/"(?:\\.|[^"\\\n])*"?|(?<!\S)([^\s="]+)=/g), ([, key]) => key).filter(
          Boolean,
        ),
      ),
    ],
  }
}
