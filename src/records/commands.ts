// The commands. A new one is a row here, an action or a transform in assembly/portable/, and the Writer that sets it up.
import type { Basis, Job } from './job.ts'
import type { CommandName } from './options.ts'
import { editWriter, redactWriter } from './writers/changes.ts'
import { extractWriter } from './writers/extract.ts'
import { parseWriter, stringifyWriter } from './writers/forms.ts'
import { convertWriter, mapWriter } from './writers/rewrite.ts'
import type { Place, Writer } from './writers/writer.ts'

export interface Command extends Basis {
  /** What the help says of it. Without that, it is only a stream. */
  help?: { summary: string; examples: readonly string[] }
  /** @throws {TypeError} if the job's options do not suit the command */
  writer(job: Job, place: Place): Writer
}

const help = (summary: string, ...examples: string[]) => ({ summary, examples })

export const COMMANDS: Record<CommandName, Command> = {
  encode: {
    help: help(
      'Escape each line, or the chosen fields of each record.',
      "--text 'a b/c' --set path",
      '--csv title --csv url in.csv --output out.csv',
    ),
    defaults: { invalid: 'throw' },
    encodes: true,
    writer: convertWriter,
  },
  decode: {
    help: help(
      'Unescape each line, or the chosen fields. It stops at bad input, and says where.',
      '--plus -0 keys.txt | xargs -0 ls',
      "--json 'Records.*.s3.object.key' --plus event.json",
    ),
    defaults: { invalid: 'throw' },
    writer: convertWriter,
  },
  show: {
    help: help(
      'Decode for reading. Bad escapes stay, and so does whatever could add a line, break a quoted column, hide, or drive the terminal.',
      'access.log.gz | less',
      '--log request --log referer access.log',
    ),
    defaults: { invalid: 'keep', display: true },
    writer: convertWriter,
  },
  extract: {
    help: help(
      "Write a row for each record, with its URL's parts and parameters beside its other fields.",
      '--log request --field time --param q access.log',
      '--csv url --field id --part host --to csv in.csv',
    ),
    defaults: { invalid: 'keep', set: 'form' },
    writer: extractWriter,
  },
  parse: {
    help: help(
      'Write each form, or the query of each URL, as a line of JSON.',
      '--log request --param q access.log | sort | uniq -c',
      '--nested bodies.txt',
    ),
    defaults: { invalid: 'keep', set: 'form' },
    writer: parseWriter,
  },
  redact: {
    help: help(
      "Mask secrets in URLs and forms, in any text, and copy every other byte. It masks userinfo and the values of the usual names, such as *passw*, *token*, *session*, key and sig. --param adds names, in which * stands for any text. It does NOT mask headers, cookies, paths, the values of JSON keys or of a HAR file's lists, quoted logfmt values or, in free text, what follows a raw space.",
      '--param email app.log.gz -o shared.log.gz',
      "--param '*' --except page --csv url clicks.csv",
    ),
    defaults: {},
    writer: redactWriter,
  },
  edit: {
    help: help(
      'Drop, set or sort the parameters of each URL or form, and copy every other byte.',
      '--csv url --drop-tracking --drop ref --sort clicks.csv',
      '--urls --set lang=fr page.md',
    ),
    defaults: {},
    writer: editWriter,
  },
  stringify: {
    help: help('Write each JSON object as a form.', '--nested orders.jsonl'),
    defaults: { invalid: 'throw', set: 'form' },
    encodes: true,
    format: 'json',
    writer: stringifyWriter,
  },
  map: { defaults: { invalid: 'throw' }, writer: mapWriter },
}
