// Every flag: how it is written, and its line in the help.
import { SETS } from '../codec/options/sets.ts'
import { URL_PARTS } from '../records/options.ts'

export interface Flag {
  /** What its value is called. A flag without one is a switch. */
  value?: string
  short?: string
  repeats?: boolean
  help: string
}

/** The flags of a job, by the part of the help that they stand in. */
export const JOB_FLAGS: Record<string, Record<string, Flag>> = {
  'What a value is': {
    lines: { help: 'Each line. This is the default.' },
    text: { value: 'VALUE', short: 't', repeats: true, help: 'This argument. It may be repeated.' },
    whole: { help: 'The whole input, byte for byte.' },
    'null-input': { short: 'z', help: 'What precedes each NUL, as from find -print0.' },
    csv: { value: 'COLUMN', repeats: true, help: 'A column of CSV, by name or by number from 1.' },
    tsv: { value: 'COLUMN', repeats: true, help: 'A column of a table with tabs and no quoting.' },
    log: {
      value: 'FIELD',
      repeats: true,
      help: "A field of a server's log: time, request, status, referer, agent, a name from its #Fields line, or a number.",
    },
    json: { value: 'PATH', repeats: true, help: 'A string in each JSON value: a.b, a.0.b or a.*.b.' },
  },
  'What is written': {
    field: { value: 'NAME', repeats: true, help: 'A column for another field of the record.' },
    part: { value: 'PART', repeats: true, help: `A column for a part of the URL: ${URL_PARTS.join(', ')}.` },
    param: { value: 'NAME', repeats: true, help: 'The values of this parameter.' },
    to: { value: 'json|csv', help: 'Write JSON lines, which is the default, or CSV.' },
    nested: { help: 'Names such as a[b][] are objects and lists.' },
    null: { short: '0', help: 'End each result in NUL, so that it may hold line breaks.' },
    'quote-formulas': { help: "Put ' before a cell that decodes to a spreadsheet formula." },
    'allow-formulas': { help: 'Write a spreadsheet formula as it is.' },
  },
  'How it is converted': {
    set: {
      value: 'NAME',
      help: `What encoding leaves alone: ${Object.keys(SETS).join(', ')}. The first is the default.`,
    },
    keep: { value: 'CHARS', help: 'Do not escape, or do not unescape, these characters.' },
    escape: { value: 'CHARS', help: 'Escape these characters too.' },
    plus: { help: 'A space is +.' },
    'keep-escapes': { help: 'Leave each valid %XX as it is.' },
    hex: { value: 'upper|lower', help: 'The case of hex digits. The default is upper.' },
    invalid: {
      value: 'POLICY',
      help: 'At bad input: throw (stop), keep (leave it as written) or replace (write U+FFFD).',
    },
    display: { help: 'Do what the command show does.' },
    binary: { help: 'Values are any bytes, not only UTF-8.' },
    times: { value: 'N', help: 'Decode N times, up to 8.' },
    charset: { value: 'LABEL', help: 'The escapes are in this charset, such as gbk.' },
    'fallback-charset': { value: 'LABEL', help: 'The same, but only for values that are not UTF-8.' },
  },
  'How the input is read': {
    encoding: {
      value: 'LABEL',
      help: 'The input is in this encoding, such as windows-1252. The output is UTF-8.',
    },
    separator: { value: 'CHAR', help: "A table's separator. By default --csv finds it among , ; | and tab." },
    'header-row': {
      value: 'N',
      help: "A table's header is line N. By default a name finds it, and with a column number every row is data.",
    },
    'allow-missing': { help: 'Succeed even if no record has a chosen field.' },
    'max-record': { value: 'SIZE', help: 'The longest record, or string of JSON. The default is 4M.' },
  },
}

/** The flags that every command has. */
export const RUN_FLAGS: Record<string, Flag> = {
  output: {
    value: 'FILE',
    short: 'o',
    help: 'Write to FILE, which appears only on success. It may be the input. A .gz, .zst or .br is packed.',
  },
  threads: {
    value: 'N',
    help: 'Convert large files on N threads. The default is one for each core, up to 8.',
  },
  quiet: { short: 'q', help: 'Show no progress and no notices.' },
  help: { short: 'h', help: 'Show this page.' },
  version: { short: 'V', help: 'Show the version and the engine.' },
}

export const FLAGS: Record<string, Flag> = Object.assign({}, ...Object.values(JOB_FLAGS), RUN_FLAGS)

export const asOption = (flag: string) => flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase())
