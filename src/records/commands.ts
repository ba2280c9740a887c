// The commands. A new one is a row here, an action or a transform in assembly/portable/, and the Writer that sets it up.
import type { Basis, Job } from './job.ts'
import type { CommandName, OptionName } from './options.ts'
import { editWriter, redactWriter } from './writers/changes.ts'
import { extractWriter } from './writers/extract.ts'
import { parseWriter, stringifyWriter } from './writers/forms.ts'
import { convertWriter, mapWriter } from './writers/rewrite.ts'
import type { Place, Writer } from './writers/writer.ts'

export interface Help {
  /** Its first sentence also stands in the list of commands. */
  summary: string
  /** Further paragraphs. */
  notes?: readonly string[]
  examples: readonly string[]
  /** Flags that the command takes, but that its users do not need. */
  omits?: readonly OptionName[]
  /** Flags that it describes in its own words. */
  words?: Partial<Record<OptionName, string>>
}

export interface Command extends Basis {
  /** What the help says of it. Without that, it is only a stream. */
  help?: Help
  /** @throws {TypeError} if the job's options do not suit the command */
  writer(job: Job, place: Place): Writer
}

export const COMMANDS: Record<CommandName, Command> = {
  encode: {
    help: {
      summary: 'Escape each line, or the chosen fields of each record.',
      examples: ["--text 'a b/c' --set path", '--csv title --csv url in.csv --output out.csv'],
      omits: ['lines'],
      words: { keep: 'Do not escape these characters.' },
    },
    defaults: { invalid: 'throw' },
    encodes: true,
    writer: convertWriter,
  },
  decode: {
    help: {
      summary: 'Unescape each line, or the chosen fields. It stops at bad input, and says where.',
      examples: ['--plus -0 keys.txt | xargs -0 ls', "--json 'Records.*.s3.object.key' --plus event.json"],
      omits: ['set', 'display'],
    },
    defaults: { invalid: 'throw' },
    writer: convertWriter,
  },
  show: {
    help: {
      summary:
        'Decode for reading. Bad escapes stay, and so does whatever could add a line, break a quoted column, hide, or drive the terminal. Raw controls, such as colour codes, are escaped.',
      examples: ['access.log.gz | less', '--log request --log referer access.log'],
      omits: ['whole', 'null', 'set', 'keep', 'invalid', 'display', 'binary'],
      words: { plus: 'A + is a space. In a request or a URL, that holds only in the query.' },
    },
    defaults: { invalid: 'keep', display: true },
    writer: convertWriter,
  },
  extract: {
    help: {
      summary: "Write a row for each record, with its URL's parts and parameters beside its other fields.",
      examples: [
        '--log request --field time --param q access.log',
        '--csv url --field id --part host --to csv in.csv',
        '--urls --part url page.html',
      ],
      omits: ['plus'],
    },
    defaults: { invalid: 'keep', set: 'form' },
    writer: extractWriter,
  },
  parse: {
    help: {
      summary: 'Write each form, or the query of each URL, as a line of JSON.',
      examples: ['--log request --param q access.log | sort | uniq -c', '--nested bodies.txt'],
      omits: ['plus'],
      words: { param: 'Write only the values of this parameter, one on each line.' },
    },
    defaults: { invalid: 'keep', set: 'form' },
    writer: parseWriter,
  },
  redact: {
    help: {
      summary:
        'Mask secrets in the URLs and forms of any text. It needs no flag, and copies every other byte.',
      notes: [
        'It masks user:password@ and the parameters with the usual names, such as *passw*, *secret*, *token*, *session*, key and sig, also in URLs within URLs.',
        "It does NOT mask other names, headers, cookies, paths, the values of JSON keys or of a HAR file's lists, quoted logfmt values or, in free text, what follows a raw space, < or >. If you choose fields, it leaves all others alone. Search the output before you publish it.",
      ],
      examples: [
        '--param email app.log.gz -o shared.log.gz',
        "--param '*' --except page --csv url clicks.csv",
      ],
      omits: ['urls'],
      words: {
        param: 'Mask this name too, in any letter case. In NAME, * stands for any text. It may be repeated.',
      },
    },
    defaults: {},
    writer: redactWriter,
  },
  edit: {
    help: {
      summary: 'Drop, set or sort the parameters of each URL or form. It copies every other byte.',
      examples: ['--csv url --drop-tracking --drop ref --sort clicks.csv', '--urls --set lang=fr page.md'],
    },
    defaults: {},
    writer: editWriter,
  },
  stringify: {
    help: {
      summary: 'Write each JSON object as a form.',
      examples: ['--nested orders.jsonl'],
      omits: ['lines'],
    },
    defaults: { invalid: 'throw', set: 'form' },
    encodes: true,
    format: 'json',
    writer: stringifyWriter,
  },
  map: { defaults: { invalid: 'throw' }, writer: mapWriter },
}
