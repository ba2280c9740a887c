// What only the whole run shows: a name that no record has was most likely mistyped, or a flag forgotten.
import { PercentError } from '../codec/errors.ts'
import { Shape } from '../engine/records/codes.ts'
import { reasonFor, remedy, Stop, urlsInsteadOf } from './errors.ts'
import { accepts, type Job } from './job.ts'
import { URL_PARTS } from './options.ts'
import { planFor } from './plan.ts'
import { list } from './readers/names.ts'

/** What the inputs so far have had and lacked. */
export interface Census {
  hasRecords: boolean
  /** The indices of the output's columns for parts and parameters that no record has had. */
  unfilled: readonly number[]
  /** These two are the kernel's. */
  counts: readonly number[]
  shapes: number
  /** The indices of the chosen fields that no record has had. */
  missing: readonly number[]
  /** The names of the fields that are there, if the format has any. They are sought only where one is missing. */
  names: readonly string[]
}

const columnsOf = (job: Job) => planFor(job, 'only').program.columns

export const emptyCensus = (job: Job): Census => ({
  hasRecords: false,
  unfilled: columnsOf(job).flatMap(({ part, param }, i) => ((part ?? param) === undefined ? [] : i)),
  counts: [],
  shapes: 0,
  missing: [...job.fields.keys()],
  names: [],
})

export function addCensus(one: Census, other: Census): Census {
  return {
    hasRecords: one.hasRecords || other.hasRecords,
    unfilled: one.unfilled.filter((column) => other.unfilled.includes(column)),
    counts:
      one.counts.length > 0 ? one.counts.map((count, i) => count + (other.counts[i] ?? 0)) : other.counts,
    shapes: one.shapes | other.shapes,
    missing: one.missing.filter((which) => other.missing.includes(which)),
    names: one.names.length > 0 ? one.names : other.names,
  }
}

/** @throws {PercentError} `BAD_RECORD` or `UNKNOWN_FIELD` */
export function checkCensus(census: Census, job: Job): void {
  checkShapes(census, job)
  checkFields(census, job)
}

/** Any line passes for a form, such as a server's greeting. Only the requests around it show that it is none. */
function checkShapes({ shapes }: Census, job: Job): void {
  const isMixed = shapes & (1 << Shape.HoldsRequest) && shapes & (1 << Shape.Form)
  if (!isMixed || job.options.lines || !accepts(job, 'lines')) return
  const stop = new Stop('BAD_RECORD', 'This is a log, and lines without a request were read as forms', 0, [
    remedy('log', 'request'),
    remedy('urls', undefined, 'to find each URL'),
    remedy('lines', undefined, 'if they are forms'),
  ])
  throw new PercentError(stop.code, reasonFor(stop, job))
}

function checkFields({ hasRecords, missing, names }: Census, job: Job): void {
  if (!hasRecords || missing.length === 0 || job.options.allowMissing) return
  const reason = `No record has a field ${list([...new Set(missing.map((which) => job.fields[which]))])}`
  const advice = planFor(job, 'only').reader.advise?.(job.fields[missing[0]])
  const withAdvice = advice ? `${reason}; ${advice}` : reason
  const allow = remedy('allowMissing', undefined, 'if that is to be expected')
  const others =
    names.length > 0 ? [] : [remedy('logfmt', 'KEY', 'for lines of key=value', 'log'), urlsInsteadOf('log')]
  const withNames = names.length > 0 ? `${reason}; found ${list(names)}` : withAdvice
  throw new PercentError(
    'UNKNOWN_FIELD',
    reasonFor(new Stop('UNKNOWN_FIELD', withAdvice, 0, [...others, allow], withNames), job),
  )
}

/** Parts and parameters are often optional, so one that no record has had only gets this warning. */
export function warningFor({ unfilled }: Census, job: Job): string | undefined {
  const columns = unfilled.map((column) => columnsOf(job)[column])
  const params = columns.flatMap(({ param }) => param ?? [])
  const parts = columns.flatMap(({ part }) => (part === undefined ? [] : URL_PARTS[part]))
  const lacking = [
    params.length > 0 && `a parameter ${list(params)}`,
    parts.length > 0 && `a part ${list(parts)}`,
  ]
  return unfilled.length > 0 ? `No record has ${lacking.filter(Boolean).join(', or ')}` : undefined
}
