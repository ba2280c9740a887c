// From the words of a command line to a checked Run.
import { parseArgs } from 'node:util'
import { createFilter } from '../records/index.ts'
import {
  type Command,
  createJob,
  type Dialect,
  type Job,
  type JobOptions,
  type OptionName,
} from '../records/job.ts'
import { UsageError } from './errors.ts'

export interface Run {
  job: Job
  /** Empty where the values are given by `--text`. */
  files: string[]
  output: string | undefined
  quiet: boolean | undefined
}

export const FLAGS = {
  text: { type: 'string', short: 't', multiple: true },
  lines: { type: 'boolean' },
  whole: { type: 'boolean' },
  'null-input': { type: 'boolean', short: 'z' },
  csv: { type: 'string', multiple: true },
  tsv: { type: 'string', multiple: true },
  log: { type: 'string', multiple: true },
  json: { type: 'string', multiple: true },
  set: { type: 'string' },
  keep: { type: 'string' },
  escape: { type: 'string' },
  plus: { type: 'boolean' },
  'keep-escapes': { type: 'boolean' },
  hex: { type: 'string' },
  invalid: { type: 'string' },
  display: { type: 'boolean' },
  binary: { type: 'boolean' },
  times: { type: 'string' },
  charset: { type: 'string' },
  nested: { type: 'boolean' },
  param: { type: 'string' },
  encoding: { type: 'string' },
  output: { type: 'string', short: 'o' },
  null: { type: 'boolean', short: '0' },
  'max-record': { type: 'string' },
  quiet: { type: 'boolean', short: 'q' },
  separator: { type: 'string' },
  'header-row': { type: 'string' },
  'quote-formulas': { type: 'boolean' },
  'allow-formulas': { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'V' },
} as const

const COMMANDS = ['encode', 'decode', 'show', 'parse', 'stringify']

const asOption = (flag: string) => flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase()) as OptionName
const asFlag = (name: string) => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`

const AS_FLAGS: Dialect = {
  names: Object.keys(FLAGS).map(asOption),
  quotesInput: true,
  spell: (name, value) => (name === 'null' ? '-0' : asFlag(name)) + (value ? ` ${value}` : ''),
}

/** @throws {UsageError} */
export async function readArguments(args: string[]): Promise<Run | 'help' | 'version'> {
  const { values, positionals } = readFlags(args)
  const { help, version, output, quiet, ...flags } = values
  const [command, ...files] = positionals
  if (help || command === 'help') return 'help'
  if (version) return 'version'
  if (!COMMANDS.includes(command)) {
    const cause =
      command === undefined ? 'A command is missing' : `There is no command ${JSON.stringify(command)}`
    throw new UsageError(`${cause}: use encode, decode, show, parse or stringify`)
  }
  const job = await readJob(command as Command, flags)

  const { text: texts = [], display, invalid } = job.options
  if (texts.length > 0 && files.length > 0)
    throw new UsageError('--text cannot be used with files; quote a value that has spaces')
  if (output === '') throw new UsageError('--output needs the name of a file')
  if (texts.length === 0 && files.length === 0) files.push('-')
  // Node has by now put U+FFFD for any bytes of an argument that were not UTF-8.
  if (!display && invalid !== 'replace' && texts.some((text) => text.includes('\ufffd'))) {
    throw new UsageError('--text holds bytes that are not UTF-8, or U+FFFD; pipe the value in instead')
  }
  return { job, files, output: output === '-' ? undefined : output, quiet }
}

function readFlags(args: string[]) {
  try {
    const parsed = parseArgs({ args, options: FLAGS, allowPositionals: true, tokens: true })
    const names = parsed.tokens.flatMap((token) =>
      token.kind === 'option' && token.value !== undefined && !('multiple' in FLAGS[token.name])
        ? [token.name]
        : [],
    )
    const repeated = names.find((name, i) => names.indexOf(name) < i)
    if (repeated) throw new Error(`--${repeated} can be given only once`)
    return parsed
  } catch (error) {
    throw new UsageError((error as Error).message.replace(/\. To specify a positional.*/s, ''))
  }
}

/** The library judges its own options. */
async function readJob(command: Command, flags: ReturnType<typeof readFlags>['values']): Promise<Job> {
  const number = (text?: string) =>
    text === undefined ? undefined : /^[1-9]\d*$/.test(text) ? Number(text) : Number.NaN
  try {
    const options: JobOptions = {
      ...Object.fromEntries(Object.entries(flags).map(([flag, value]) => [asOption(flag), value])),
      times: number(flags.times),
      headerRow: number(flags['header-row']),
      maxRecord: readSize(flags['max-record']),
      charset:
        flags.charset === undefined ? undefined : (await import('../charset.ts')).charset(flags.charset),
    }
    const job = createJob(command, options, AS_FLAGS)
    createFilter(job, () => {}, 'only')
    return job
  } catch (error) {
    if (!(error instanceof TypeError)) throw error
    const option = /(?:the option )?"(set|keep|escape|keepEscapes|hex|invalid|display)"/gi
    throw new UsageError(error.message.replace(option, (_, name) => asFlag(name)))
  }
}

/** A size such as `65536`, `512K` or `64M`. */
function readSize(text: string | undefined): number | undefined {
  if (text === undefined) return undefined
  const [, count, unit = ''] = /^(\d+)(?:([km])i?)?b?$/i.exec(text) ?? []
  return Number(count) * 1024 ** ['', 'k', 'm'].indexOf(unit.toLowerCase())
}
