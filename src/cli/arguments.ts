// Parses and checks the command line.
import { parseArgs } from 'node:util'
import type { Job } from '../records/job.ts'
import { CHARSET } from '../records/option-types.ts'
import { asFlag, type CommandName, type JobOptions, optionsOf } from '../records/options.ts'
import { checkedJob } from '../records/plan.ts'
import { UsageError } from './errors.ts'
import { FLAGS } from './flags.ts'
import { COMMAND_NAMES, helpFor } from './help.ts'

export interface Run {
  job: Job
  /** Empty where the values are given by `--text`. */
  files: string[]
  output: string | undefined
  quiet: boolean
  threads: number | undefined
  /** The command line that all this came from. */
  args: string[]
}

type Values = Record<string, string | boolean | (string | boolean)[] | undefined>

const isCommand = (name: string): name is CommandName => COMMAND_NAMES.includes(name as CommandName)

/** @throws {UsageError} */
export async function readArguments(args: string[]): Promise<Run | { help: string } | 'version'> {
  const { values, positionals } = readFlags(args)
  const { help, version, output: outputs, quiet, threads: count, ...flags } = values
  const [command, ...files] = positionals
  if (help || command === 'help') return { help: helpFor(positionals.slice(0, 2).find(isCommand)) }
  if (version) return 'version'
  if (!isCommand(command)) {
    const cause =
      command === undefined ? 'A command is missing' : `There is no command ${JSON.stringify(command)}`
    throw new UsageError(`${cause}: use ${COMMAND_NAMES.slice(0, -1).join(', ')} or ${COMMAND_NAMES.at(-1)}`)
  }
  const job = await readJob(command, flags)

  const output = await readValue('output', outputs)
  const { text: texts = [], display, invalid } = job.options
  if (texts.length > 0 && files.length > 0)
    throw new UsageError('--text cannot be used with files; quote a value that has spaces')
  if (output === '') throw new UsageError('--output needs the name of a file')
  const leavesFormatOpen = job.accepted.includes('to') && job.options.to === undefined
  if (leavesFormatOpen && /\.csv(?:\.\w+)?$/i.test(`${output}`))
    throw new UsageError(`${output} would hold JSON; use --to csv, or --to json if that is meant`)
  const threads = (await readValue('threads', count)) as number | undefined
  const fault = threads !== undefined && FLAGS.threads.type.fault?.(threads as never, 'threads')
  if (fault) throw new UsageError(`--threads ${fault}`)
  if (texts.length === 0 && files.length === 0) files.push('-')
  // Node has already replaced any bytes of an argument that were not UTF-8 with U+FFFD.
  const allowsLoss = display || invalid === 'replace'
  if (!allowsLoss && texts.some((text) => text.includes('\ufffd')))
    throw new UsageError('--text holds bytes that are not UTF-8, or U+FFFD; pipe the value in instead')
  return {
    job,
    files,
    output: output === '-' ? undefined : (output as string | undefined),
    quiet: quiet === true,
    threads,
    args,
  }
}

/** A flag with a value gives a list here, since whether it may be repeated depends on the command. */
function readFlags(args: string[]): { values: Values; positionals: string[] } {
  const options = Object.fromEntries(
    Object.entries(FLAGS).map(([name, { type, short }]) => [
      asFlag(name),
      {
        type: type.label ? 'string' : 'boolean',
        multiple: Boolean(type.label),
        ...(short && { short }),
      } as const,
    ]),
  )
  try {
    return parseArgs({ args, options, allowPositionals: true })
  } catch (error) {
    throw new UsageError((error as Error).message.replace(/\. To specify a positional.*/s, ''))
  }
}

/** The library checks the options. Its messages are reworded here to name flags. */
async function readJob(command: CommandName, flags: Values): Promise<Job> {
  try {
    const options: JobOptions = Object.create(null)
    // Of two options with one flag, the command's own comes first.
    const names = [...optionsOf(command, 'flags'), ...Object.keys(FLAGS)]
    for (const [flag, value] of Object.entries(flags)) {
      const name = names.find((one) => asFlag(one) === flag) as string
      Reflect.set(options, name, await readValue(name, value))
    }
    return checkedJob(command, options, 'flags')
  } catch (error) {
    if (!(error instanceof TypeError)) throw error
    const option = /(?:the option )?"(set|keep|escape|keepEscapes|hex|invalid|display|param|except|mask)"/gi
    throw new UsageError(error.message.replace(option, (_, name) => `--${asFlag(name)}`))
  }
}

async function readValue(name: string, given: Values[string]): Promise<unknown> {
  const { type } = FLAGS[name]
  if (!Array.isArray(given) || type.repeats) return given
  if (given.length > 1) throw new UsageError(`--${asFlag(name)} can be given only once`)
  const value = `${given[0]}`
  return type === CHARSET ? (await import('../charset.ts')).charset(value) : (type.parse?.(value) ?? value)
}
