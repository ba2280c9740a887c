import { CR, LF } from '../../engine/ascii.ts'
import { Action, Format, MAX_FIELDS, NO_LIMIT } from '../../engine/records/codes.ts'
import { JSON_SPECIALS } from '../../engine/records/program.ts'
import type { Job } from '../job.ts'
import type { Writer } from '../writers/writer.ts'
import { compilePaths, type Rest } from './json-paths.ts'
import { NO_SEPARATOR, type Reader } from './reader.ts'

/** A value up to this length waits for its end, so that an error leaves no half of it in the output. */
const PART_SIZE = 4 * 1024 * 1024
const MAX_LISTED_DEPTH = 6

export function jsonReader({ fields, maxRecord }: Job, { action, levels }: Writer): Reader {
  // The start of an item is listed before any field in it.
  const paths = compilePaths([
    ...(levels?.items ?? []).map((steps, i): Rest => [MAX_FIELDS + i + 1, steps]),
    ...fields.map((path, which): Rest => [which, path.split('.')]),
  ])
  return {
    format: Format.Json,
    // `stringify` needs the whole object at once, so it cannot take a value in parts.
    limits:
      action === Action.Stringify
        ? { maxRecord, maxValue: maxRecord, partSize: NO_LIMIT }
        : { maxRecord: NO_LIMIT, maxValue: maxRecord, partSize: PART_SIZE },
    choice: { traits: 0, separator: NO_SEPARATOR, specials: JSON_SPECIALS, paths },
    separators: '',
    ends: [LF, CR],
    opening: { isRaw: false, isText: true, needsLf: false },
    namesIn: (_, start) => [
      ...new Set(pathsIn(parsed(start.trimStart().split('\n', 1)[0]) ?? parsed(start), [])),
    ],
  }
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

function pathsIn(value: unknown, steps: string[]): string[] {
  const isLeaf = typeof value !== 'object' || value === null || steps.length === MAX_LISTED_DEPTH
  if (isLeaf) return steps.length > 0 ? [steps.join('.')] : []
  return Object.entries(value).flatMap(([key, child]) =>
    pathsIn(child, [...steps, Array.isArray(value) ? '*' : key]),
  )
}
