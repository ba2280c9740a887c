// The commands. A new one is a row here, an action in assembly/portable/actions/, and the Writer that sets it up.
import type { Job } from './job.ts'
import type { Dialect, JobOptions, OptionName } from './options.ts'
import { editWriter } from './writers/edit.ts'
import { extractWriter } from './writers/extract.ts'
import { parseWriter, stringifyWriter } from './writers/forms.ts'
import type { Place, Writer } from './writers/writer.ts'

export interface Command {
  /** What it does, for the help. */
  summary: string
  examples: readonly string[]
  /** The options that it takes. */
  options: readonly OptionName[]
  /** Those that only its Node stream takes. */
  streamOptions?: readonly OptionName[]
  /** The options that it has when they are not given. */
  defaults: JobOptions
  encodes: boolean
  /** The format of its input, if no option chooses one. */
  format: 'lines' | 'json'
  /** @throws {TypeError} if the job's options do not suit the command */
  writer(job: Job, place: Place): Writer
}

const ANY: OptionName[] = ['lines', 'text', 'invalid', 'charset', 'encoding', 'maxRecord']
const FIELDS: OptionName[] = [...ANY, 'csv', 'tsv', 'json', 'separator', 'headerRow', 'allowMissing']
const READING: OptionName[] = ['log', 'times', 'fallbackCharset']
const EDITING: OptionName[] = [...FIELDS, 'set', 'keep', 'plus', 'whole', 'null', 'binary']
const DECODING: OptionName[] = [...EDITING, ...READING, 'display', 'quoteFormulas', 'allowFormulas']
const QUERIES: OptionName[] = [...FIELDS, ...READING, 'plus', 'param']

export const COMMANDS = {
  encode: {
    summary: 'Escape each line, or the chosen fields of each record.',
    examples: ["--text 'a b/c' --set path", '--csv title --csv url in.csv --output out.csv'],
    options: [...EDITING, 'escape', 'keepEscapes', 'hex', 'nullInput'],
    defaults: { invalid: 'throw' },
    encodes: true,
    format: 'lines',
    writer: editWriter,
  },
  decode: {
    summary: 'Unescape each line, or the chosen fields. It stops at bad input, and says where.',
    examples: ['--plus -0 keys.txt | xargs -0 ls', "--json 'Records.*.s3.object.key' --plus event.json"],
    options: DECODING,
    defaults: { invalid: 'throw' },
    encodes: false,
    format: 'lines',
    writer: editWriter,
  },
  show: {
    summary:
      'Decode for reading. Bad escapes stay, and so does whatever could add a line, break a quoted column, hide, or drive the terminal.',
    examples: ['access.log.gz | less', '--log request --log referer access.log'],
    options: DECODING,
    defaults: { invalid: 'keep', display: true },
    encodes: false,
    format: 'lines',
    writer: editWriter,
  },
  extract: {
    summary: "Write a row for each record, with its URL's parts and parameters beside its other fields.",
    examples: [
      '--log request --field time --param q access.log',
      '--csv url --field id --part host --to csv in.csv',
    ],
    options: [...QUERIES, 'field', 'part', 'to', 'allowFormulas'],
    defaults: { invalid: 'keep', set: 'form' },
    encodes: false,
    format: 'lines',
    writer: extractWriter,
  },
  parse: {
    summary: 'Write each form, or the query of each URL, as a line of JSON.',
    examples: ['--log request --param q access.log | sort | uniq -c', '--nested bodies.txt'],
    options: [...QUERIES, 'nested'],
    streamOptions: ['to'],
    defaults: { invalid: 'keep', set: 'form' },
    encodes: false,
    format: 'lines',
    writer: parseWriter,
  },
  stringify: {
    summary: 'Write each JSON object as a form.',
    examples: ['--nested orders.jsonl'],
    options: [...ANY, 'nested'],
    defaults: { invalid: 'throw', set: 'form' },
    encodes: true,
    format: 'json',
    writer: stringifyWriter,
  },
} satisfies Record<string, Command>

export type CommandName = keyof typeof COMMANDS

/** A command with the options that it takes on the command line, or else as a stream. */
export function basisOf(name: CommandName, dialect: Dialect): Command {
  const command: Command = COMMANDS[name]
  const { options, streamOptions = [] } = command
  return dialect === 'flags' ? command : { ...command, options: [...options, ...streamOptions] }
}
