// Without a flag that says what a value is, a file's name keeps a table or JSON from being read as plain lines.
import type { Job } from '../records/job.ts'
import { type CommandName, FORMATS } from '../records/options.ts'
import { checkedJob } from '../records/plan.ts'
import { InputError, UsageError } from './errors.ts'

const ENDING = /\.(?:(csv|tsv)|json|jsonl|ndjson|har)(?:\.(?:gz|zst|br))?$/i
const TAKE_ALL_CELLS: CommandName[] = ['decode', 'show', 'redact']
const NEED_A_COLUMN: CommandName[] = ['parse', 'extract', 'edit']

const derived = new WeakMap<Job, Map<string, Job>>()

/** The format that a name gives its file, if the flags leave that open. */
function formatOf({ command, given }: Job, name: string): string | undefined {
  const [ending, table] = ENDING.exec(name) ?? []
  if (!ending || [...FORMATS, 'lines', 'whole', 'null'].some((option) => Reflect.get(given, option)))
    return undefined
  if (!table) return command === 'decode' ? 'json' : undefined
  return TAKE_ALL_CELLS.includes(command) || NEED_A_COLUMN.includes(command) ? table.toLowerCase() : undefined
}

/**
 * Taken cell by cell, a table has no header that is known. Joined to another, its header would become a row.
 *
 * @throws {UsageError}
 */
export function checkJoinable(job: Job, names: readonly string[]): void {
  const copiesCells = TAKE_ALL_CELLS.includes(job.command) || (job.command === 'edit' && job.given.urls)
  const isTable = (name: string) => ['csv', 'tsv'].includes(formatOf(job, name) ?? '')
  const [one, other] = copiesCells ? names.filter(isTable) : []
  if (!other) return
  throw new UsageError(
    `By their names ${one} and ${other} are tables. To join them, use --${formatOf(job, one)} '*', with --header-row 1 if they have headers`,
  )
}

/** @throws {InputError} if the job's other options do not suit the format */
export function jobFor(job: Job, name: string): Job {
  const format = formatOf(job, name)
  if (!format) return job
  const known = derived.get(job) ?? new Map<string, Job>()
  derived.set(job, known)
  if (!known.has(format)) known.set(format, derive(job, format))
  return known.get(format) as Job
}

function derive({ command, given }: Job, format: string): Job {
  const options = Object.assign(Object.create(null), given, { [format]: format === 'json' ? '**' : '*' })
  const lacksColumn = NEED_A_COLUMN.includes(command) && !given.urls
  try {
    return checkedJob(command, options, 'flags', { lacksColumn })
  } catch (error) {
    if (!(error instanceof TypeError)) throw error
    throw new InputError(
      `By its name it is ${format.toUpperCase()}, and ${error.message}; use --lines to read it as lines`,
    )
  }
}
