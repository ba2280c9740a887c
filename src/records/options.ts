// Every option of a job, declared once: its type, the commands that take it, its help and its clashes. Its flag is its
// name with dashes in place of camel case.
import { SETS, type SetName } from '../codec/options/sets.ts'
import type { InvalidPolicy } from '../codec/options/types.ts'
import {
  CHARACTER,
  CHARSET,
  count,
  type FieldChoice,
  names,
  SWITCH,
  size,
  type Type,
  text,
} from './option-types.ts'

export const FORMATS = ['csv', 'tsv', 'log', 'logfmt', 'json'] as const
export const URL_PARTS = ['method', 'scheme', 'host', 'port', 'path', 'query', 'fragment', 'url'] as const
/** A part of a URL, or the method of a request line. */
export type UrlPart = (typeof URL_PARTS)[number]

const DECODERS = ['decode', 'show'] as const
const CODECS = ['encode', ...DECODERS] as const
const QUERIES = ['extract', 'parse'] as const
const READERS = [...DECODERS, ...QUERIES] as const
const CHANGES = ['redact', 'edit'] as const
const FIELDS = [...CODECS, ...QUERIES, ...CHANGES, 'map'] as const
const ALL = [...FIELDS, 'stringify'] as const
export type CommandName = (typeof ALL)[number]

export interface Option<Value = never, Stream extends CommandName = CommandName> {
  type: Type<Value>
  commands: readonly CommandName[]
  /** The commands whose Node stream takes it. By default they are the same. */
  streams: readonly Stream[]
  help: string
  short?: string
  /** What its user calls it, if another option has taken that name here. */
  name?: string
  /** It needs one of these options. */
  needs?: readonly string[]
  /** It cannot be used with any of these. */
  rivals?: readonly string[]
}

function option<Value, Command extends CommandName, Stream extends CommandName = Command>(
  type: Type<Value>,
  commands: readonly Command[],
  help: string,
  more?: Partial<Option<Value, Stream>>,
): Option<Value, Stream> {
  return { type, commands, streams: commands as readonly never[], help, ...more }
}

const FLAG_ONLY = { streams: [] }
const FORMAT = { rivals: FORMATS }
const FOR_TABLES = { needs: ['csv', 'tsv'] }

// biome-ignore format: a table
const VALUES = {
  /** Each line is one value. */
  lines: option(SWITCH, ALL, "Each line. This is the default, unless a file's name shows its format.", { rivals: ['whole', 'nullInput', ...FORMATS] }),
  text: option({ label: 'VALUE', repeats: true } as Type<readonly string[]>, ALL, 'This argument. It may be repeated.',
    { ...FLAG_ONLY, short: 't', rivals: ['lines', 'nullInput', 'encoding', ...FORMATS] }),
  whole: option(SWITCH, CODECS, 'The whole input, byte for byte.', { ...FLAG_ONLY, rivals: ['nullInput', ...FORMATS] }),
  nullInput: option(SWITCH, ['encode'], 'What precedes each NUL, as from find -print0.', { ...FLAG_ONLY, ...FORMAT, short: 'z' }),
  /** Columns of a table whose cells may be quoted. */
  csv: option(names<FieldChoice>('COLUMN'), FIELDS, "A column of CSV, by name or by number from 1. '*' is every cell.", FORMAT),
  /** Columns of a table with no quoting. */
  tsv: option(names<FieldChoice>('COLUMN'), FIELDS, 'A column of a table with tabs and no quoting.', FORMAT),
  /** Fields of a server's log: names from its `#Fields` line, or `time`, `request`, `status`, `referer` and `agent`. */
  log: option(names<FieldChoice>('FIELD'), [...READERS, ...CHANGES, 'map'],
    "A field of a server's log: time, request, status, referer, agent, a name from its #Fields line, or a number.", FORMAT),
  /** Strings in each JSON value, as paths such as `Records.*.key`. */
  json: option(names('PATH'), FIELDS, "A string in each JSON value: a.b, a.0.b or a.*.b. '**' is every string.", FORMAT),
  /** Keys of lines such as `at=info path="/a"`. */
  logfmt: option(names('KEY'), FIELDS, 'The value of KEY in lines such as: at=info path="/a"', FORMAT),
  /** Each URL in a line, or in a chosen field, is a value. */
  urls: option(SWITCH, FIELDS, 'Each URL in the line, or in the chosen field.', { rivals: ['form', 'binary'] }),
  /** Every value is a form, whatever it looks like. */
  form: option(SWITCH, [...QUERIES, ...CHANGES], 'Every value is a form, whatever it looks like.'),
}

// biome-ignore format: a table
const ROWS = {
  /** Other fields of each record, which are copied. */
  field: option(names<FieldChoice>('NAME'), ['extract'], 'A column for another field of the record.', { needs: FORMATS }),
  part: option(names<UrlPart | readonly UrlPart[]>('PART'), ['extract'], `A column for a part of the URL: ${URL_PARTS.join(', ')}.`),
  /** Names of parameters. */
  param: option(names('NAME'), [...QUERIES, 'redact'], 'A column for this parameter.'),
  /** Bytes of JSON lines, which is the default, bytes of CSV, or objects. */
  to: option(text<'json' | 'csv' | 'objects'>('json|csv'), ['extract'], 'Write JSON lines, which is the default, or CSV.',
    { streams: QUERIES }),
  /** Names such as `a[b][]` are objects and lists. */
  nested: option(SWITCH, ['parse', 'stringify'], 'Names such as a[b][] are objects and lists.', { rivals: ['param'] }),
}

// biome-ignore format: a table
const OUTPUT = {
  null: option(SWITCH, CODECS, 'End each result in NUL, so that it may hold line breaks.', { ...FLAG_ONLY, ...FORMAT, short: '0' }),
  /** Puts `'` before a cell that would become a spreadsheet formula. */
  quoteFormulas: option(SWITCH, [...DECODERS, 'edit', 'map'], "Put ' before a cell that would become a spreadsheet formula.",
    { ...FOR_TABLES, rivals: ['allowFormulas'] }),
  /** Writes a spreadsheet formula as it is. */
  allowFormulas: option(SWITCH, [...DECODERS, 'extract', 'edit', 'map'], 'Write a spreadsheet formula as it is.', { needs: ['csv', 'tsv', 'to'] }),
}

// biome-ignore format: a table
const EDITS = {
  except: option(names('NAME'), ['redact'], 'Leave this name alone, whatever else matches it.'),
  noDefaults: option(SWITCH, ['redact'], 'Mask only the names of --param: not the usual ones, nor user:password@.', FLAG_ONLY),
  defaults: option(SWITCH, [], '', { streams: ['redact'] }),
  mask: option(text('TEXT'), ['redact'], "What takes a secret's place. The default is REDACTED."),
  drop: option(names('NAME'), ['edit'], 'Remove this parameter. In NAME, * stands for any text.'),
  dropTracking: option(SWITCH, ['edit'], 'Remove utm_*, fbclid, gclid and their like.'),
  only: option(names('NAME'), ['edit'], 'Remove every parameter but this one. It may be repeated.'),
  assign: option({ label: 'NAME=VALUE', repeats: true } as Type<readonly string[]>, ['edit'],
    'Give NAME this value, and add it if it is missing. It is escaped for you.', { name: 'set' }),
  sort: option(SWITCH, ['edit'], 'Sort the parameters by name.'),
}

// biome-ignore format: a table
const CONVERSION = {
  set: option(text<SetName>('NAME'), CODECS, `What encoding leaves alone: ${Object.keys(SETS).join(', ')}. The first is the default.`),
  keep: option(text('CHARS'), CODECS, 'Leave the escapes of these characters as they are.'),
  escape: option(text('CHARS'), ['encode'], 'Escape these characters too.'),
  /** A `+` in a parameter is a space. */
  plus: option(SWITCH, [...CODECS, ...QUERIES], 'A space is +.'),
  keepEscapes: option(SWITCH, ['encode'], 'Leave each valid %XX as it is.'),
  hex: option(text<'upper' | 'lower'>('upper|lower'), ['encode'], 'The case of hex digits. The default is upper.'),
  /** What to do with bad input. */
  invalid: option(text<InvalidPolicy>('POLICY'), [...CODECS, ...QUERIES, 'stringify', 'map'], 'At bad input: throw (stop), keep (leave it as written) or replace (write U+FFFD).'),
  display: option(SWITCH, DECODERS, 'Do what the command show does.'),
  /** Values may hold any bytes, not only UTF-8. Default true, but false for records. */
  binary: option(SWITCH, CODECS, 'Values are any bytes, not only UTF-8.', { rivals: ['charset', 'fallbackCharset'] }),
  /** Decodes this many times, up to 8. */
  times: option(count(8, 'a whole number up to 8'), READERS, 'Decode N times, up to 8.'),
  /** The escapes stand for bytes of this charset, from `percent-codec/charset`. */
  charset: option(CHARSET, [...CODECS, ...QUERIES, 'stringify'], 'The escapes are in this charset, such as gbk.', { rivals: ['fallbackCharset'] }),
  /** The charset of each value that does not decode to UTF-8. */
  fallbackCharset: option(CHARSET, READERS, 'The same, but only for values that are not UTF-8.'),
}

// biome-ignore format: a table
const INPUT = {
  encoding: option(text('LABEL'), ALL, 'The input is in this encoding, such as windows-1252. The output is UTF-8.', FLAG_ONLY),
  /** One ASCII character. By default it is found for `csv`, and is a tab for `tsv`. */
  separator: option(CHARACTER, FIELDS, "A table's separator. By default --csv finds it among , ; | and tab.", FOR_TABLES),
  /** The line of a table's header, from 1. By default the names find it, and with numbers there is none. */
  headerRow: option(count(Number.MAX_SAFE_INTEGER, 'a line number, from 1'), FIELDS,
    "A table's header is line N. By default a name finds it, and with a column number every row is data.", FOR_TABLES),
  /** Lets a field pass that no record has. By default that is an error. */
  allowMissing: option(SWITCH, FIELDS, 'Succeed even if no record has a chosen field.', { needs: FORMATS }),
  // A record of the largest size and its result must still fit the kernels' memory.
  /** The most bytes in one record, or in one string of JSON. Default 4 MiB. */
  maxRecord: option(size(256), ALL, 'The longest record, or string of JSON. The default is 4M.'),
}

/** The options, by the part of the help that they stand in. */
export const SECTIONS: Record<string, Record<string, Option>> = {
  'What to do': { ...ROWS, ...EDITS },
  'What a value is': VALUES,
  'How it is converted': CONVERSION,
  'How it is written': OUTPUT,
  'How the input is read': INPUT,
}

type Options = typeof VALUES & typeof ROWS & typeof OUTPUT & typeof EDITS & typeof CONVERSION & typeof INPUT
export type OptionName = keyof Options
export const OPTIONS: Record<OptionName, Option> = {
  ...VALUES,
  ...ROWS,
  ...OUTPUT,
  ...EDITS,
  ...CONVERSION,
  ...INPUT,
}

type ValueOf<Declared> = Declared extends Option<infer Value> ? Value : never
export type JobOptions = { [Name in keyof Options]?: ValueOf<Options[Name]> }
/** The options of a command's Node stream. */
export type StreamOptions<Command> = {
  [Name in keyof Options as Command extends Options[Name]['streams'][number] ? Name : never]?: ValueOf<
    Options[Name]
  >
}

/** Whether options are flags of the command, or properties for a stream. */
export type Dialect = 'flags' | 'properties'

export function optionsOf(command: CommandName, dialect: Dialect): OptionName[] {
  const all = Object.keys(OPTIONS) as OptionName[]
  return all.filter((name) => OPTIONS[name][dialect === 'flags' ? 'commands' : 'streams'].includes(command))
}

/** The name by which its user gives an option. */
export const publicName = (name: string): string => OPTIONS[name as OptionName]?.name ?? name

export const asFlag = (name: string) =>
  publicName(name).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)

/** An option as its user would write it. A value in capitals is only a placeholder. */
export function spell(dialect: Dialect, name: OptionName, value?: string): string {
  if (dialect === 'flags') return (name === 'null' ? '-0' : `--${asFlag(name)}`) + (value ? ` ${value}` : '')
  return value && value === value.toLowerCase() ? `${name}: '${value}'` : `the option "${publicName(name)}"`
}
