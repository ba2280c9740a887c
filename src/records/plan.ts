// From a job to all that its inputs share: the kernels' program, and the reader and the writer that made it.
import { checkCharset, type LegacyCodec } from '../codec/legacy/option.ts'
import { Known, Mode, RuleId, Trait, Transform } from '../engine/records/codes.ts'
import type { Choice, Program } from '../engine/records/program.ts'
import { COMMANDS } from './commands.ts'
import { createJob, type Job } from './job.ts'
import type { CommandName, Dialect, JobOptions } from './options.ts'
import { READERS } from './readers/index.ts'
import type { Reader } from './readers/reader.ts'
import { isBinary, rulesFor } from './rules.ts'
import type { Place, Writer } from './writers/writer.ts'

export interface Plan {
  reader: Reader
  writer: Writer
  program: Program
  charset: LegacyCodec | undefined
  /** Adds the traits and specials of the job and the writer to a reader's choice. */
  complete(choice: Choice): Choice
}

/** Plans are cached, since a run may have thousands of inputs. */
const plans = new WeakMap<Job, Partial<Record<Place, Plan>>>()

/**
 * A job whose options have all been checked. `given` must inherit nothing.
 *
 * @throws {TypeError}
 */
export function checkedJob(
  command: CommandName,
  given: JobOptions,
  dialect: Dialect,
  more?: Pick<Job, 'change' | 'lacksColumn'>,
): Job {
  const job = { ...createJob(command, COMMANDS[command], given, dialect), ...more }
  planFor(job, 'only')
  return job
}

export function planFor(job: Job, place: Place): Plan {
  const known = plans.get(job) ?? Object.create(null)
  plans.set(job, known)
  known[place] ??= makePlan(job, place)
  return known[place]
}

function makePlan(job: Job, place: Place): Plan {
  const { options, encodes } = job
  const writer = COMMANDS[job.command].writer(job, place)
  const reader = READERS[job.format](job, writer)
  const separators = writer.separators + (writer.rewrites ? reader.separators : '')
  // In a URL of a text, a control is escaped again and is no fault.
  const rules = rulesFor(
    job,
    writer.rewrites && options.urls ? separators.replace(/[^ -~]/g, '') : separators,
    (reader.choice.traits & Trait.ManyLines) !== 0,
  )
  const charset = checkCharset(options.charset ?? options.fallbackCharset)

  const checksInput = encodes && !isBinary(job) && options.invalid !== 'keep'
  let modes = (encodes ? Mode.Encodes : 0) | (checksInput ? Mode.ChecksInput : 0)
  if (charset) modes |= options.charset ? Mode.InCharset : Mode.FallsBack
  // A line that `stringify` passed over would leave a gap in its output.
  const traits =
    writer.traits |
    (options.urls ? Trait.Urls : 0) |
    (job.lenient && (writer.rewrites || !encodes) ? Trait.Lenient : 0)
  // Decoding makes no separator, but a caller's function may.
  const unguarded = writer.transform === Transform.Map ? separators : ''
  const mayAppear = (character: string) =>
    !encodes ||
    options.urls ||
    /[%+\w]/.test(character) ||
    rules[RuleId.Value].members[character.charCodeAt(0)]

  return {
    reader,
    writer,
    charset,
    program: {
      ...reader.limits,
      format: reader.format,
      action: writer.action,
      transform: writer.transform ?? Transform.Convert,
      modes,
      terminator: writer.terminator ?? 0,
      passes: options.times ?? 1,
      rules,
      columns: writer.columns ?? [],
      rowLevel: writer.levels?.row ?? 0,
      changes: writer.changes,
    },
    complete: (choice) => ({
      ...choice,
      traits: choice.traits | traits,
      known: options.form ? Known.Form : Known.Nothing,
      specials: [...(writer.specials + (writer.rewrites ? choice.specials + unguarded : ''))]
        .filter(mayAppear)
        .join(''),
    }),
  }
}
