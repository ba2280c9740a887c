// Without a flag that says what a value is, a file's name keeps a table or JSON from being read as plain lines.
import type { Job } from '../records/job.ts'
import { type CommandName, FORMATS } from '../records/options.ts'
import { checkedJob } from '../records/plan.ts'
import { InputError } from './errors.ts'

const ENDING = /\.(?:(csv|tsv)|json|jsonl|ndjson|har)(?:\.(?:gz|zst|br))?$/i
const TAKE_ALL_CELLS: CommandName[] = ['decode', 'show', 'redact']
const NEED_A_COLUMN: CommandName[] = ['parse', 'extract', 'edit']

const derived = new WeakMap<Job, Map<string, Job>>()

/** @throws {InputError} if the job's other options do not suit the format */
export function jobFor(job: Job, name: string): Job {
  const { command, given } = job
  const [ending, table] = ENDING.exec(name) ?? []
  const isSaid = [...FORMATS, 'lines', 'whole', 'null'].some((option) => Reflect.get(given, option))
  const applies = table
    ? TAKE_ALL_CELLS.includes(command) || NEED_A_COLUMN.includes(command)
    : command === 'decode'
  if (!ending || isSaid || !applies) return job

  const format = table?.toLowerCase() ?? 'json'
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
