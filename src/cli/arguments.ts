// Parses and checks the command line.
import { parseArgs } from 'node:util'
import { COMMANDS, type CommandName } from '../records/commands.ts'
import type { Job } from '../records/job.ts'
import { asFlag, type JobOptions } from '../records/options.ts'
import { checkedJob } from '../records/plan.ts'
import { UsageError } from './errors.ts'
import { asOption, FLAGS } from './flags.ts'
import { helpFor } from './help.ts'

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

const MOST_THREADS = 256

const isCommand = (name: string): name is CommandName => Object.hasOwn(COMMANDS, name)

/** @throws {UsageError} */
export async function readArguments(args: string[]): Promise<Run | { help: string } | 'version'> {
  const { values, positionals } = readFlags(args)
  const { help, version, output, quiet, threads: count, ...flags } = values
  const [command, ...files] = positionals
  if (help || command === 'help') return { help: helpFor(positionals.slice(0, 2).find(isCommand)) }
  if (version) return 'version'
  if (!isCommand(command)) {
    const cause =
      command === undefined ? 'A command is missing' : `There is no command ${JSON.stringify(command)}`
    throw new UsageError(
      `${cause}: use ${Object.keys(COMMANDS)
        .join(', ')
        .replace(/, (?=\w+$)/, ' or ')}`,
    )
  }
  const job = await readJob(command, flags)

  const { text: texts = [], display, invalid } = job.options
  if (texts.length > 0 && files.length > 0)
    throw new UsageError('--text cannot be used with files; quote a value that has spaces')
  if (output === '') throw new UsageError('--output needs the name of a file')
  const leavesFormatOpen = job.accepted.includes('to') && job.options.to === undefined
  if (leavesFormatOpen && /\.csv(?:\.\w+)?$/i.test(`${output}`))
    throw new UsageError(`${output} would hold JSON; use --to csv, or --to json if that is meant`)
  const threads = (await readValue('threads', count)) as number | undefined
  if (threads !== undefined && !(threads <= MOST_THREADS))
    throw new UsageError(`--threads must be a whole number from 1 to ${MOST_THREADS}`)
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

function readFlags(args: string[]): { values: Values; positionals: string[] } {
  const options = Object.fromEntries(
    Object.entries(FLAGS).map(([flag, { value, short, repeats = false }]) => [
      flag,
      {
        type: value ? ('string' as const) : ('boolean' as const),
        multiple: repeats,
        ...(short && { short }),
      },
    ]),
  )
  try {
    const parsed = parseArgs({ args, options, allowPositionals: true, tokens: true })
    const names = parsed.tokens.flatMap((token) =>
      token.kind === 'option' && token.value !== undefined && !FLAGS[token.name].repeats ? [token.name] : [],
    )
    const repeated = names.find((name, i) => names.indexOf(name) < i)
    if (repeated) throw new Error(`--${repeated} can be given only once`)
    return parsed
  } catch (error) {
    throw new UsageError((error as Error).message.replace(/\. To specify a positional.*/s, ''))
  }
}

/** The library checks the options. Its messages are reworded here to name flags. */
async function readJob(command: CommandName, flags: Values): Promise<Job> {
  try {
    const options: JobOptions = Object.create(null)
    for (const [flag, value] of Object.entries(flags))
      Reflect.set(options, asOption(flag), await readValue(flag, value))
    return checkedJob(command, options, 'flags')
  } catch (error) {
    if (!(error instanceof TypeError)) throw error
    const option = /(?:the option )?"(set|keep|escape|keepEscapes|hex|invalid|display)"/gi
    throw new UsageError(error.message.replace(option, (_, name) => asFlag(name)))
  }
}

async function readValue(flag: string, value: Values[string]): Promise<unknown> {
  if (typeof value !== 'string') return value
  if (flag.endsWith('charset')) return (await import('../charset.ts')).charset(value)
  if (FLAGS[flag].value === 'N') return /^[1-9]\d*$/.test(value) ? Number(value) : Number.NaN
  return FLAGS[flag].value === 'SIZE' ? readSize(value) : value
}

/** A size such as `65536`, `512K` or `64M`. */
function readSize(text: string): number {
  const [, count, unit = ''] = /^(\d+)(?:([km])i?)?b?$/i.exec(text) ?? []
  return Number(count) * 1024 ** ['', 'k', 'm'].indexOf(unit.toLowerCase())
}
