// The options of a job. The command's flags are these too, with dashes in place of camel case.
import type { Charset } from '../codec/legacy/option.ts'
import type { DecodeBytesOptions, EncodeBytesOptions } from '../codec/options/types.ts'

/** A name, or a number that counts from 1. Give a list for several. */
export type FieldChoice = string | number | readonly (string | number)[]

/** The options that make an encoding stream convert fields of records. */
export interface EncodeRecordOptions {
  /** Columns of a table whose cells may be quoted. */
  csv?: FieldChoice
  /** Columns of a table with no quoting. */
  tsv?: FieldChoice
  /** Strings in each JSON value, as paths such as `Records.*.key`. */
  json?: string | readonly string[]
  /** One ASCII character. By default it is found for `csv`, and is a tab for `tsv`. */
  separator?: string
  /** The line of a table's header, from 1. By default the names find it, and with numbers there is none. */
  headerRow?: number
  /** Lets a field pass that no record has. By default that is an error. */
  allowMissing?: boolean
  /** The most bytes in one record, or in one string of JSON. Default 4 MiB. */
  maxRecord?: number
  /** The escapes stand for bytes of this charset, from `percent-codec/charset`. */
  charset?: Charset
}

/** The options of all that reads escapes in records. */
export interface ReadRecordOptions extends EncodeRecordOptions {
  /** Fields of a server's log: names from its `#Fields` line, or `time`, `request`, `status`, `referer` and `agent`. */
  log?: FieldChoice
  /** Decodes this many times, up to 8. */
  times?: number
  /** The charset of each value that does not decode to UTF-8. */
  fallbackCharset?: Charset
}

/** The options that make a decoding stream convert fields of records. */
export interface DecodeRecordOptions extends ReadRecordOptions {
  /** Puts `'` before a cell that decodes to a spreadsheet formula. */
  quoteFormulas?: boolean
  /** Writes such a cell as it is. By default it is an error. */
  allowFormulas?: boolean
}

export const URL_PARTS = ['method', 'scheme', 'host', 'port', 'path', 'query', 'fragment'] as const

/** A part of a URL, or the method of a request line. */
export type UrlPart = (typeof URL_PARTS)[number]

/** Every option. */
export interface JobOptions extends EncodeBytesOptions, DecodeBytesOptions, DecodeRecordOptions {
  text?: readonly string[]
  whole?: boolean
  nullInput?: boolean
  null?: boolean
  encoding?: string
  nested?: boolean
  field?: FieldChoice
  part?: string | readonly string[]
  param?: string | readonly string[]
  to?: string
}

export type OptionName = keyof JobOptions

/** Whether options are flags of the command, or properties for a stream. */
export type Dialect = 'flags' | 'properties'

/** The options that a stream does not have. */
export const ONLY_FLAGS: readonly OptionName[] = ['text', 'whole', 'nullInput', 'null', 'encoding']

export const asFlag = (name: string) => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`

/** An option as its user would write it. A value in capitals is only a placeholder. */
export function spell(dialect: Dialect, name: OptionName, value?: string): string {
  if (dialect === 'flags') return (name === 'null' ? '-0' : asFlag(name)) + (value ? ` ${value}` : '')
  return value && value === value.toLowerCase() ? `${name}: '${value}'` : `the option "${name}"`
}
