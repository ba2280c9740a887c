// From the words of a command line to a checked Job.
import { parseArgs } from 'node:util'
import { decodeBytes, encodeBytes } from '../codec/bytes.ts'
import type { Conversion } from './converter.ts'
import { UsageError } from './errors.ts'
import type { Format } from './filters/index.ts'

export interface Job {
  format: Format
  /** One of these two is empty. */
  files: string[]
  texts: string[]
  encoding?: string
  output?: string
  quiet?: boolean
}

export const FLAGS = {
  text: { type: 'string', short: 't', multiple: true },
  lines: { type: 'boolean' },
  whole: { type: 'boolean' },
  'null-input': { type: 'boolean', short: 'z' },
  csv: { type: 'string' },
  json: { type: 'string' },
  set: { type: 'string' },
  keep: { type: 'string' },
  escape: { type: 'string' },
  plus: { type: 'boolean' },
  'keep-escapes': { type: 'boolean' },
  hex: { type: 'string' },
  invalid: { type: 'string' },
  display: { type: 'boolean' },
  binary: { type: 'boolean' },
  charset: { type: 'string' },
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

type Flag = keyof typeof FLAGS
type Flags = ReturnType<typeof readFlags>['values']

const ENCODE_ONLY: Flag[] = ['escape', 'keep-escapes', 'hex', 'null-input']
const DECODE_ONLY: Flag[] = ['display', 'quote-formulas', 'allow-formulas']
const CSV_ONLY: Flag[] = ['separator', 'header-row', 'quote-formulas', 'allow-formulas']
/** At most one flag of each group may be given. */
const RIVALS: Flag[][] = [
  ['lines', 'whole', 'null-input', 'csv', 'json'],
  ['text', 'lines', 'null-input', 'csv', 'json'],
  ['null', 'csv', 'json'],
  ['text', 'encoding'],
  ['binary', 'charset'],
  ['quote-formulas', 'allow-formulas'],
]
/** Three times this must fit the Int32 offsets of a batch, and the value must fit a string. */
const LARGEST_RECORD = 256 * 1024 * 1024

/** @throws {UsageError} */
export async function readArguments(args: string[]): Promise<Job | 'help' | 'version'> {
  const { values: flags, positionals } = readFlags(args)
  const [command, ...files] = positionals
  if (flags.help || command === 'help') return 'help'
  if (flags.version) return 'version'
  if (command !== 'encode' && command !== 'decode' && command !== 'show') {
    const cause =
      command === undefined ? 'A command is missing' : `There is no command ${JSON.stringify(command)}`
    throw new UsageError(`${cause}: use encode, decode or show`)
  }
  checkCombination(command, flags)

  const { text: texts = [], encoding, output, quiet } = flags
  if (texts.length > 0 && files.length > 0)
    throw new UsageError('--text cannot be used with files; quote a value that has spaces')
  if (output === '') throw new UsageError('--output needs the name of a file')
  if (texts.length === 0 && files.length === 0) files.push('-')
  const conversion = await readConversion(command, flags)
  // Node has by now put U+FFFD for any bytes of an argument that were not UTF-8.
  if (
    !conversion.options.display &&
    flags.invalid !== 'replace' &&
    texts.some((text) => text.includes('\ufffd'))
  ) {
    throw new UsageError(
      '--text holds bytes that are not UTF-8, or U+FFFD; pipe the value in, with --encoding LABEL or --whole, ' +
        'or use --invalid replace',
    )
  }
  const format = readFormat(flags, conversion, files.length + texts.length)
  return { format, files, texts, encoding, output: output === '-' ? undefined : output, quiet }
}

function readFlags(args: string[]) {
  try {
    const parsed = parseArgs({ args, options: FLAGS, allowPositionals: true, tokens: true })
    const names = parsed.tokens.flatMap((token) =>
      token.kind === 'option' && token.value !== undefined && token.name !== 'text' ? [token.name] : [],
    )
    const repeated = names.find((name, i) => names.indexOf(name) < i)
    if (repeated) throw new Error(`--${repeated} can be given only once`)
    return parsed
  } catch (error) {
    throw new UsageError((error as Error).message.replace(/\. To specify a positional.*/s, ''))
  }
}

function checkCombination(command: string, flags: Flags): void {
  const given = (names: Flag[]) => names.filter((name) => flags[name] !== undefined)
  const [misplaced] = given(command === 'encode' ? DECODE_ONLY : ENCODE_ONLY)
  if (misplaced) throw new UsageError(`--${misplaced} does not apply to ${command}`)
  const [orphan] = flags.csv === undefined ? given(CSV_ONLY) : []
  if (orphan) throw new UsageError(`--${orphan} needs --csv`)
  for (const [one, other] of RIVALS.map(given)) {
    if (other) throw new UsageError(`--${one} cannot be used with --${other}`)
  }
  if (
    flags.binary &&
    (command === 'show' || flags.display || (command === 'decode' && flags.json !== undefined))
  ) {
    throw new UsageError('--binary does not apply here: what show and --json write is always text')
  }
}

async function readConversion(command: string, flags: Flags): Promise<Conversion> {
  const { set, keep, plus, invalid, hex } = flags
  const decodes = command !== 'encode'
  const own = decodes
    ? { display: command === 'show' || flags.display }
    : { escape: flags.escape, keepEscapes: flags['keep-escapes'], hex }
  const options = { set, keep, plus, invalid, ...own } as Conversion['options']
  try {
    // The library judges its own options.
    ;(decodes ? decodeBytes : encodeBytes)(new Uint8Array(0), options)
    const charset =
      flags.charset === undefined ? undefined : (await import('../charset.ts')).charset(flags.charset)
    return {
      decodes,
      options,
      binary: flags.binary || flags.whole,
      charset: charset?.name === 'utf-8' ? undefined : charset,
    }
  } catch (error) {
    if (!(error instanceof TypeError)) throw error
    const asFlag = (_: string, name: string) => `--${name.replace('Escapes', '-escapes')}`
    throw new UsageError(
      error.message.replace(/(?:the option )?"(set|keep|escape|keepEscapes|hex|invalid|display)"/gi, asFlag),
    )
  }
}

function readFormat(flags: Flags, conversion: Conversion, inputs: number): Format {
  const common = { conversion, maxRecord: readSize(flags['max-record']) }
  if (flags.json === '' || flags.csv?.trim() === '')
    throw new UsageError('--csv and --json need the name of a field')
  if (flags.json !== undefined) return { kind: 'json', field: flags.json, ...common }
  if (flags.csv !== undefined) {
    const separator = flags.separator?.replace(/^(?:tab|\\t)$/, '\t')
    if (separator !== undefined && !/^(?!")[\t -~]$/.test(separator)) {
      throw new UsageError('--separator must be tab or one ASCII character other than a quote')
    }
    const row = flags['header-row']
    if (row !== undefined && !/^[1-9]\d*$/.test(row))
      throw new UsageError('--header-row must be a line number, from 1')
    const formulas = flags['quote-formulas'] ? 'quote' : flags['allow-formulas'] ? 'allow' : undefined
    return {
      kind: 'csv',
      column: flags.csv,
      separator,
      headerRow: row ? Number(row) : undefined,
      formulas,
      ...common,
    }
  }

  const split = flags.whole || flags.text ? undefined : flags['null-input'] ? '\0' : '\n'
  const bare = split === '\n' || (flags.whole && inputs === 1)
  const terminator = flags.null ? '\0' : bare ? undefined : '\n'
  return { kind: 'values', split, terminator, alone: !split && inputs === 1, ...common }
}

function readSize(text: string | undefined): number | undefined {
  if (text === undefined) return undefined
  const [, count, unit = ''] = /^(\d+)(?:([km])i?)?b?$/i.exec(text) ?? []
  const size = Number(count) * 1024 ** ['', 'k', 'm'].indexOf(unit.toLowerCase())
  if (size >= 1 && size <= LARGEST_RECORD) return size
  throw new UsageError('--max-record must be a size up to 256M, such as 65536, 512K or 64M')
}
