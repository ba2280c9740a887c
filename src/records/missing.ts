// A field or a parameter that no record of the whole run has is most likely a mistyped name.
import { PercentError } from '../codec/errors.ts'
import { reasonFor, remedy, Stop, urlsInsteadOf } from './errors.ts'
import type { Job } from './job.ts'
import { URL_PARTS } from './options.ts'
import { planFor } from './plan.ts'
import { list } from './readers/names.ts'

/** Which chosen fields the inputs so far have lacked. */
export interface Census {
  hasRecords: boolean
  /** The indices of the output's columns for parts and parameters that no record has had. */
  unfilled: readonly number[]
  /** Those of the kernel. */
  counts: readonly number[]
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
  missing: [...job.fields.keys()],
  names: [],
})

export function addCensus(one: Census, other: Census): Census {
  return {
    hasRecords: one.hasRecords || other.hasRecords,
    unfilled: one.unfilled.filter((column) => other.unfilled.includes(column)),
    counts:
      one.counts.length > 0 ? one.counts.map((count, i) => count + (other.counts[i] ?? 0)) : other.counts,
    missing: one.missing.filter((which) => other.missing.includes(which)),
    names: one.names.length > 0 ? one.names : other.names,
  }
}

/** @throws {PercentError} `UNKNOWN_FIELD` */
export function checkCensus({ hasRecords, missing, names }: Census, job: Job): void {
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
