// From a command and its options to a checked Job. The command line and the Node streams share this.
import { type Charset, checkCharset, type LegacyCodec } from '../codec/legacy/option.ts'
import { checkBoolean, kindOf } from '../codec/options/arguments.ts'
import type { DecodeBytesOptions, EncodeBytesOptions } from '../codec/options/types.ts'

export type Command = 'encode' | 'decode' | 'show' | 'parse' | 'stringify'

/** A name, or a number that counts from 1. Give a list for several. */
export type FieldChoice = string | number | readonly (string | number)[]

/** The options that make an encoding stream convert fields of records. */
export interface EncodeRecordOptions {
  /** Columns of a table whose cells may be quoted. */
  csv?: FieldChoice
  /** Columns of a table with tabs and no quoting. */
  tsv?: FieldChoice
  /** Strings in each line of JSON, as paths such as `Records.*.key`. */
  json?: string | readonly string[]
  /** For `csv`: one ASCII character. By default it is found. */
  separator?: string
  /** The line of a table's header, from 1. By default the names find it, and with numbers there is none. */
  headerRow?: number
  /** The most bytes in one record. Default 4 MiB. */
  maxRecord?: number
  /** The escapes stand for bytes of this charset, from `percent-codec/charset`. */
  charset?: Charset
}

/** The same for a decoding stream. */
export interface DecodeRecordOptions extends EncodeRecordOptions {
  /** Fields of a server's log: names from its `#Fields` line, or `request`, `referer` and `agent`. */
  log?: FieldChoice
  /** Decodes this many times, up to 8. */
  times?: number
  /** Puts `'` before a cell that decodes to a spreadsheet formula. */
  quoteFormulas?: boolean
  /** Writes such a cell as it is. By default it is an error. */
  allowFormulas?: boolean
}

/** Every option, with those that only the command has. */
export interface JobOptions extends EncodeBytesOptions, DecodeBytesOptions, DecodeRecordOptions {
  text?: readonly string[]
  whole?: boolean
  nullInput?: boolean
  null?: boolean
  encoding?: string
  nested?: boolean
  param?: string
}

export type OptionName = keyof JobOptions

/** How a caller names options: as flags, or as properties. */
export interface Dialect {
  /** The options that it has at all. */
  readonly names: readonly OptionName[]
  /** Its errors may quote cells. Those of the library end up in logs, and a cell may be a password. */
  readonly quotesInput: boolean
  spell(name: OptionName, value?: string): string
}

export interface Job {
  readonly command: Command
  /** It must inherit nothing. */
  readonly options: JobOptions
  readonly dialect: Dialect
  readonly format: 'csv' | 'tsv' | 'log' | 'json' | undefined
  readonly fields: readonly string[]
  readonly charset: LegacyCodec | undefined
  readonly maxRecord: number
  /** Malformed records are copied, not refused. */
  readonly lenient: boolean
}

const FORMATS = ['csv', 'tsv', 'log', 'json'] as const
const DEFAULT_MAX_RECORD = 4 * 1024 * 1024
/** A value of this size must still fit a string. */
const LARGEST_RECORD = 256 * 1024 * 1024

const ANY: OptionName[] = ['lines', 'text', 'invalid', 'charset', 'encoding', 'maxRecord']
const TABLES: OptionName[] = ['csv', 'tsv', 'json', 'separator', 'headerRow']
const CONVERTING: OptionName[] = [...ANY, ...TABLES, 'set', 'keep', 'plus', 'whole', 'null', 'binary']
const DECODING: OptionName[] = [...CONVERTING, 'log', 'times', 'display', 'quoteFormulas', 'allowFormulas']
const TAKEN_BY: Record<Command, OptionName[]> = {
  encode: [...CONVERTING, 'escape', 'keepEscapes', 'hex', 'nullInput'],
  decode: DECODING,
  show: DECODING,
  parse: [...ANY, ...TABLES, 'log', 'times', 'plus', 'nested', 'param'],
  stringify: [...ANY, 'nested'],
}

/** At most one option of each group may be given. */
const RIVALS: OptionName[][] = [
  ['lines', 'whole', 'nullInput', ...FORMATS],
  ['text', 'lines', 'nullInput', ...FORMATS],
  ['null', ...FORMATS],
  ['text', 'encoding'],
  ['binary', 'charset'],
  ['quoteFormulas', 'allowFormulas'],
  ['nested', 'param'],
]

/** The first option needs one of the others. */
const NEEDS: OptionName[][] = [
  ['separator', 'csv'],
  ['headerRow', 'csv', 'tsv'],
  ['quoteFormulas', 'csv', 'tsv'],
  ['allowFormulas', 'csv', 'tsv'],
]

/** What is wrong with giving these options together, if anything is. */
function clashIn(command: Command, options: JobOptions, { spell }: Dialect): string | undefined {
  const given = (names: OptionName[]) =>
    names.filter((name) => options[name] !== undefined && options[name] !== false)
  const misplaced = given(Object.keys(options) as OptionName[]).find(
    (name) => !TAKEN_BY[command].includes(name),
  )
  if (misplaced) return `${spell(misplaced)} does not apply to ${command}`
  for (const [name, ...needed] of NEEDS) {
    if (given([name]).length > given(needed).length)
      return `${spell(name)} needs ${needed.map((one) => spell(one)).join(' or ')}`
  }
  for (const [one, other] of RIVALS.map(given)) {
    if (other) return `${spell(one)} cannot be used with ${spell(other)}`
  }
  const shows = command === 'show' || options.display
  if (options.binary && (shows || (command === 'decode' && options.json !== undefined))) {
    return `${spell('binary')} does not apply here, since the output is always text`
  }
  if ((shows || options.param !== undefined) && (options.invalid ?? 'keep') !== 'keep') {
    return `Bad input stays as written here, so ${spell('invalid')} can only be keep`
  }
}

/** Whether the same call would also take this option, or take it in place of another. */
export function accepts(
  { command, options, dialect }: Job,
  name: OptionName,
  value?: string,
  instead = name,
): boolean {
  const changed = Object.assign(Object.create(null), options, { [instead]: undefined, [name]: value ?? true })
  const replaces = instead === name || options[instead] !== undefined
  return replaces && dialect.names.includes(name) && !clashIn(command, changed, dialect)
}

/** @throws {TypeError} in the dialect's words. The options of the codec itself are left to the Converter. */
export function createJob(command: Command, given: JobOptions, dialect: Dialect): Job {
  const clash = clashIn(command, given, dialect)
  if (clash) throw new TypeError(clash)
  const options: JobOptions = Object.assign(Object.create(null), given)
  if (command === 'show') options.display = true
  if (command === 'parse') options.invalid ??= 'keep'
  if (options.separator === 'tab' || options.separator === '\\t') options.separator = '\t'

  function check(name: OptionName, isRight: boolean, what: string): void {
    if (options[name] !== undefined && !isRight) throw new TypeError(`${dialect.spell(name)} must be ${what}`)
  }
  const upTo = (most: number, value = 0) => Number.isInteger(value) && value >= 1 && value <= most
  const { separator, times, headerRow, maxRecord = DEFAULT_MAX_RECORD } = options
  check(
    'separator',
    typeof separator === 'string' && /^(?!")[\t -~]$/.test(separator),
    'tab or one ASCII character other than a quote',
  )
  check('headerRow', upTo(Number.MAX_SAFE_INTEGER, headerRow), 'a line number, from 1')
  check('times', upTo(8, times), 'a whole number up to 8')
  check('maxRecord', upTo(LARGEST_RECORD, maxRecord), 'a size up to 256M')
  check('param', options.param !== '', 'a name')
  for (const name of ['quoteFormulas', 'allowFormulas', 'binary', 'lines'] as const)
    checkBoolean(options[name], name)

  const format = FORMATS.find((name) => options[name] !== undefined)
  const fields = format ? fieldNames(options[format], dialect.spell(format)) : []
  // By default `parse` keeps a bad escape, but to pass over a bad record would lose its data.
  const lenient = given.invalid === 'keep' || options.display === true
  return {
    command,
    options,
    dialect,
    format,
    fields,
    charset: checkCharset(options.charset),
    maxRecord,
    lenient,
  }
}

function fieldNames(choice: unknown, option: string): string[] {
  const names = [choice].flat().map((field) => {
    if (typeof field === 'string' || (Number.isInteger(field) && (field as number) >= 1)) return `${field}`
    throw new TypeError(`${option} takes names, or numbers from 1, not ${kindOf(field)}`)
  })
  if (names.length === 0 || names.some((name) => !name.trim()))
    throw new TypeError(`${option} needs the name of a field`)
  return [...new Set(names)]
}

/** The column that a field's number stands for, from 0. */
export function columnOf(field: string): number | undefined {
  return /^[1-9]\d*$/.test(field) ? Number(field) - 1 : undefined
}
