import { editing } from './edit.ts'
import type { Emit, Filter } from './filter.ts'
import type { Format } from './format.ts'
import type { Job } from './job.ts'
import { JsonFormat } from './json/format.ts'
import { LineFormat } from './lines.ts'
import { LogFormat } from './log.ts'
import { parsing } from './parse.ts'
import { RecordFilter } from './records.ts'
import { stringifying } from './stringify.ts'
import { TableFormat } from './table/format.ts'
import { ValueFilter } from './values.ts'

/** Where an input stands in the output: it is the only one, the first to write anything, or a later one. */
export type Place = 'only' | 'first' | 'later'

/**
 * A filter for one input.
 *
 * @throws {TypeError} for a wrong option of the codec
 */
export function createFilter(job: Job, emit: Emit, place: Place): Filter {
  const { command } = job
  if (!job.format && command !== 'parse' && command !== 'stringify')
    return new ValueFilter(job, emit, place === 'only')
  const format = formatOf(job)
  const action =
    command === 'parse'
      ? parsing(job, format)
      : command === 'stringify'
        ? stringifying(job)
        : editing(job, format)
  return new RecordFilter(job, emit, format, action, place === 'later')
}

function formatOf(job: Job): Format {
  if (job.format === 'json') return new JsonFormat(job)
  if (job.format === 'log') return new LogFormat(job.fields)
  return job.format ? new TableFormat(job) : new LineFormat()
}

/** A record may lack a field, and so may a whole part of a split file: this cannot be an error. */
export function missingFields({ format }: Job, missing: readonly string[]): string | undefined {
  const names = missing.map((name) => JSON.stringify(name)).join(' or ')
  if (!names) return undefined
  if (format === 'json') return `No line has a string field ${names}`
  return `No line has a field ${names}; give a number from 1, a name from a #Fields line or, without one, request, referer or agent`
}
