// From a command and its options to a checked Job. The command line and the Node streams share this.
import { checkCharset } from '../codec/legacy/option.ts'
import { checkBoolean, kindOf } from '../codec/options/arguments.ts'
import { type Dialect, type JobOptions, ONLY_FLAGS, type OptionName, spell } from './options.ts'

/** What is to be done, as plain data. */
export interface Job {
  readonly command: string
  /** The options that the command takes. */
  readonly accepted: readonly OptionName[]
  readonly dialect: Dialect
  readonly given: JobOptions
  /** The same with the command's defaults. It inherits nothing. */
  readonly options: JobOptions
  readonly encodes: boolean
  readonly format: 'lines' | 'csv' | 'tsv' | 'log' | 'json'
  /** The chosen fields: first those that the format's option names, and then those of `field`. */
  readonly fields: readonly string[]
  readonly sourceCount: number
  readonly parts: readonly string[]
  readonly params: readonly string[]
  readonly maxRecord: number
  /** Malformed records are passed over, not refused. */
  readonly lenient: boolean
}

/** What a job takes from its command's entry in COMMANDS. */
interface Basis extends Pick<Job, 'encodes' | 'format'> {
  options: readonly OptionName[]
  defaults: JobOptions
}

export const FORMATS = ['csv', 'tsv', 'log', 'json'] as const
const DEFAULT_MAX_RECORD = 4 * 1024 * 1024
/** A record of this size and its result must still fit the kernels' memory. */
const LARGEST_RECORD = 256 * 1024 * 1024
const MAX_NAMES = 4096

/** At most one option of each group may be given. */
const RIVALS: OptionName[][] = [
  ['lines', 'whole', 'nullInput', ...FORMATS],
  ['text', 'lines', 'nullInput', ...FORMATS],
  ['null', ...FORMATS],
  ['text', 'encoding'],
  ['binary', 'charset', 'fallbackCharset'],
  ['quoteFormulas', 'allowFormulas'],
  ['nested', 'param'],
]

/** The first option needs one of the others. */
const NEEDS: OptionName[][] = [
  ['separator', 'csv', 'tsv'],
  ['headerRow', 'csv', 'tsv'],
  ['quoteFormulas', 'csv', 'tsv'],
  ['allowFormulas', 'csv', 'tsv', 'to'],
  ['allowMissing', ...FORMATS],
  ['field', ...FORMATS],
]

/** What is wrong with giving the job these options together, if anything is. */
function clashIn(
  job: Pick<Job, 'command' | 'accepted' | 'dialect' | 'encodes' | 'options'>,
  given: JobOptions,
) {
  const say = (name: OptionName) => spell(job.dialect, name)
  const among = (names: OptionName[]) =>
    names.filter((name) => given[name] !== undefined && given[name] !== false)
  const misplaced = among(Object.keys(given) as OptionName[]).find((name) => !job.accepted.includes(name))
  if (misplaced) return `${say(misplaced)} does not apply to ${job.command}`
  for (const [name, ...needed] of NEEDS) {
    const offered = needed.filter((one) => job.accepted.includes(one))
    if (among([name]).length > among(offered).length)
      return `${say(name)} needs ${offered.map(say).join(' or ')}`
  }
  for (const [one, other] of RIVALS.map(among)) {
    if (other) return `${say(one)} cannot be used with ${say(other)}`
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
  const exists = job.dialect === 'flags' || !ONLY_FLAGS.includes(name)
  return replaces && exists && !clashIn(job, changed)
}

/**
 * `given` must inherit nothing.
 *
 * @throws {TypeError} that names flags or properties, as `dialect` says. The options of the codec itself are checked
 * when its rules are made.
 */
export function createJob(command: string, basis: Basis, given: JobOptions, dialect: Dialect): Job {
  const options: JobOptions = Object.assign(
    Object.create(null),
    basis.defaults,
    given.display && { invalid: 'keep' },
  )
  for (const [name, value] of Object.entries(given))
    if (value !== undefined) Reflect.set(options, name, value)
  if (options.separator === 'tab' || options.separator === '\\t') options.separator = '\t'
  const start = { command, accepted: basis.options, dialect, given, options, encodes: basis.encodes }
  const clash = clashIn(start, given)
  if (clash) throw new TypeError(clash)
  checkValues(options, dialect)

  const names = (name: OptionName) => namesIn(options[name], spell(dialect, name))
  const format = FORMATS.find((name) => options[name] !== undefined)
  const sources = format ? names(format) : []
  return {
    ...start,
    format: format ?? basis.format,
    fields: [...sources, ...names('field')],
    sourceCount: sources.length,
    parts: names('part'),
    params: names('param'),
    maxRecord: options.maxRecord ?? DEFAULT_MAX_RECORD,
    // Only an explicit `keep` counts. It is the default of `parse`, which must not silently skip a bad record.
    lenient: given.invalid === 'keep' || options.display === true,
  }
}

function checkValues(options: JobOptions, dialect: Dialect): void {
  function check(name: OptionName, isRight: boolean, what: string): void {
    if (options[name] !== undefined && !isRight)
      throw new TypeError(`${spell(dialect, name)} must be ${what}`)
  }
  const upTo = (most: number, value = 0) => Number.isInteger(value) && value >= 1 && value <= most
  const { separator, times, headerRow, maxRecord, tsv } = options
  const matches = (pattern: RegExp) => typeof separator === 'string' && pattern.test(separator)
  check('separator', matches(/^(?!")[\t -~]$/), 'tab or one ASCII character other than a quote')
  check(
    'separator',
    !tsv || !matches(/[%+a-z\d]/i),
    'no letter, digit, % or +, since escaped text holds those',
  )
  check('headerRow', upTo(Number.MAX_SAFE_INTEGER, headerRow), 'a line number, from 1')
  check('times', upTo(8, times), 'a whole number up to 8')
  check('maxRecord', upTo(LARGEST_RECORD, maxRecord), 'a size up to 256M')
  for (const name of ['quoteFormulas', 'allowFormulas', 'allowMissing', 'binary', 'lines', 'nested'] as const)
    checkBoolean(options[name], name)
  checkCharset(options.charset)
  checkCharset(options.fallbackCharset)
}

function namesIn(choice: unknown, option: string): string[] {
  if (choice === undefined) return []
  const names = [choice].flat().map((name) => {
    if (typeof name === 'string' || (Number.isInteger(name) && (name as number) >= 1)) return `${name}`
    throw new TypeError(`${option} takes names, or numbers from 1, not ${kindOf(name)}`)
  })
  if (names.length === 0 || names.includes('')) throw new TypeError(`${option} needs a name`)
  if (names.length > MAX_NAMES) throw new TypeError(`${option} takes at most ${MAX_NAMES} names`)
  return [...new Set(names)]
}
