// A field or a parameter that no record of the whole run has is most likely a mistyped name.
import { PercentError } from '../codec/errors.ts'
import { reasonFor, remedy, Stop } from './errors.ts'
import type { Job } from './job.ts'
import { planFor } from './plan.ts'
import { list } from './readers/names.ts'

/** Which chosen fields the inputs so far have lacked. */
export interface Census {
  hasRecords: boolean
  /** Some record has had one of the wanted parameters. */
  hasParam: boolean
  /** The indices of the chosen fields that no record has had. */
  missing: readonly number[]
  /** The names of the fields that are there, if the format has any. They are sought only where one is missing. */
  names: readonly string[]
}

export const emptyCensus = ({ fields }: Job): Census => ({
  hasRecords: false,
  hasParam: false,
  missing: [...fields.keys()],
  names: [],
})

export function addCensus(one: Census, other: Census): Census {
  return {
    hasRecords: one.hasRecords || other.hasRecords,
    hasParam: one.hasParam || other.hasParam,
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
  const withNames = names.length > 0 ? `${reason}; found ${list(names)}` : withAdvice
  throw new PercentError(
    'UNKNOWN_FIELD',
    reasonFor(new Stop('UNKNOWN_FIELD', withAdvice, 0, [allow], withNames), job),
  )
}

/** Parameters are often optional, so a run that has found none of them only gets this warning. */
export function warningFor({ hasParam }: Census, { params }: Job): string | undefined {
  return hasParam || params.length === 0 ? undefined : `No record has a parameter ${list(params)}`
}
