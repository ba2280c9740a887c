// From a command and its options to a checked Job. The command line and the Node streams share this.
import {
  type CommandName,
  type Dialect,
  FORMATS,
  type JobOptions,
  OPTIONS,
  type OptionName,
  optionsOf,
  spell,
} from './options.ts'

/** What is to be done. */
export interface Job {
  readonly command: CommandName
  /** The options that the command takes. */
  readonly accepted: readonly OptionName[]
  readonly dialect: Dialect
  readonly given: JobOptions
  /** The same with the command's defaults. It inherits nothing. */
  readonly options: JobOptions
  readonly encodes: boolean
  readonly format: 'lines' | (typeof FORMATS)[number]
  /** The chosen fields: first those that the format's option names, and then those of `field`. */
  readonly fields: readonly string[]
  readonly sourceCount: number
  readonly parts: readonly string[]
  readonly params: readonly string[]
  readonly maxRecord: number
  /** Malformed records are passed over, not refused. */
  readonly lenient: boolean
  /** The caller's function, for `map`. */
  readonly change?: (value: string) => string
  /** The input is known to be a table, but no column is chosen. */
  readonly lacksColumn?: boolean
}

/** What a job takes from its command's entry in COMMANDS. */
export interface Basis {
  /** The options that it has when they are not given. */
  defaults: JobOptions
  encodes?: boolean
  /** The format of its input if no option chooses one, unless that is lines. */
  format?: Job['format']
}

const DEFAULT_MAX_RECORD = 4 * 1024 * 1024

/** What is wrong with giving the job these options together, if anything is. */
function clashIn(job: Job, given: JobOptions): string | undefined {
  const say = (name: OptionName) => spell(job.dialect, name)
  const isGiven = (name: OptionName) => given[name] !== undefined && given[name] !== false
  const present = (Object.keys(OPTIONS) as OptionName[]).filter(isGiven)
  const misplaced = present.find((name) => !job.accepted.includes(name))
  if (misplaced) return `${say(misplaced)} does not apply to ${job.command}`
  for (const name of present) {
    const { needs, rivals } = OPTIONS[name]
    const offered = job.accepted.filter((other) => needs?.includes(other))
    if (needs && !offered.some(isGiven)) return `${say(name)} needs ${offered.map(say).join(' or ')}`
    const rival = present.find((other) => other !== name && rivals?.includes(other))
    if (rival) return `${say(name)} cannot be used with ${say(rival)}`
  }
  const { display } = job.options
  const writesText = display || (!job.encodes && given.json !== undefined)
  if (given.binary && writesText)
    return `${say('binary')} does not apply here, since the output is always text`
  if (display && (given.invalid ?? 'keep') !== 'keep')
    return `Bad input stays as written here, so ${say('invalid')} can only be keep`
}

/** Whether the same call would also take this option, or take it in place of another. */
export function accepts(job: Job, name: OptionName, value?: string, instead = name): boolean {
  const changed = Object.assign(Object.create(null), job.given, {
    [instead]: undefined,
    [name]: value ?? true,
  })
  const replaces = instead === name || job.given[instead] !== undefined
  return replaces && !clashIn(job, changed)
}

/**
 * `given` must inherit nothing.
 *
 * @throws {TypeError} that names flags or properties, as `dialect` says. The options of the codec itself are checked
 * when its rules are made.
 */
export function createJob(command: CommandName, basis: Basis, given: JobOptions, dialect: Dialect): Job {
  const options: JobOptions = Object.assign(
    Object.create(null),
    basis.defaults,
    given.display && { invalid: 'keep' },
  )
  for (const [name, value] of Object.entries(given))
    if (value !== undefined) Reflect.set(options, name, value)
  if (options.separator === 'tab' || options.separator === '\\t') options.separator = '\t'
  for (const name of Object.keys(options) as OptionName[]) {
    const fault = OPTIONS[name].type.fault?.(options[name] as never, name)
    if (fault) throw new TypeError(`${spell(dialect, name)} ${fault}`)
  }
  if (options.tsv && /[%+a-z\d]/i.test(options.separator ?? ''))
    throw new TypeError(
      `${spell(dialect, 'separator')} must be no letter, digit, % or +, since escaped text holds those`,
    )

  const names = (name: OptionName) => [...new Set([options[name] ?? []].flat().map(String))]
  const format = FORMATS.find((name) => options[name] !== undefined)
  // Every cell is chosen as the first field.
  const sources = format ? names(format).sort((a, b) => Number(b === '*') - Number(a === '*')) : []
  // As in any other stream of the codec, the whole input is one value unless something says otherwise.
  if (dialect === 'properties' && OPTIONS.whole.commands.includes(command))
    options.whole = !options.lines && !options.urls && !format
  const job: Job = {
    command,
    accepted: optionsOf(command, dialect),
    dialect,
    given,
    options,
    encodes: basis.encodes === true,
    format: format ?? basis.format ?? 'lines',
    fields: [...sources, ...names('field')],
    sourceCount: sources.length,
    parts: names('part'),
    params: names('param'),
    maxRecord: options.maxRecord ?? DEFAULT_MAX_RECORD,
    // Only an explicit `keep` counts. It is the default of `parse`, which must not silently skip a bad record.
    lenient: given.invalid === 'keep' || options.display === true,
  }
  const clash = clashIn(job, given)
  if (clash) throw new TypeError(clash)
  return job
}
