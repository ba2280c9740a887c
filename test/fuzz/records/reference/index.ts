// What a run of the command must come to.
import { Fault } from '../../reference.ts'
import { extract, heading } from './actions/extract.ts'
import { parse } from './actions/parse.ts'
import { rewrite } from './actions/rewrite.ts'
import { stringify } from './actions/stringify.ts'
import { readJson } from './formats/json.ts'
import { readLines } from './formats/lines.ts'
import { readLog } from './formats/log.ts'
import { readLogfmt } from './formats/logfmt.ts'
import { readTable } from './formats/table.ts'
import { BOM, type Entry, listOf, Unspecified } from './model.ts'

const FORMATS = {
  lines: readLines,
  csv: readTable,
  tsv: readTable,
  log: readLog,
  logfmt: readLogfmt,
  json: readJson,
}
const ACTIONS = { encode: rewrite, decode: rewrite, show: rewrite, parse, stringify, extract }

const DEFAULTS = {
  encode: { invalid: 'throw', encodes: true, edits: true },
  decode: { invalid: 'throw', edits: true },
  show: { invalid: 'keep', display: true, edits: true },
  parse: { invalid: 'keep', set: 'form' },
  extract: { invalid: 'keep', set: 'form' },
  stringify: { invalid: 'throw', set: 'form', encodes: true },
}

export function jobFor(command: string, options) {
  const format =
    command === 'stringify' ? 'json' : (Object.keys(FORMATS).find((name) => options[name]) ?? 'lines')
  const sources = listOf(options[format])
  return {
    binary: options.whole && command !== 'show' && !(options.charset ?? options.fallbackCharset),
    ...DEFAULTS[command],
    ...options,
    command,
    format,
    sources,
    names: listOf([...sources, ...listOf(options.field)]),
    lenient: command === 'show' || (options.invalid === 'keep' && command !== 'stringify'),
  }
}

/** A record at which the run ends, the output before it, and the error's `code` and `offset` where they are known. */
export interface Stop {
  at: number
  end: number
  output: string
  code?: string
  offset?: number
}

export interface Expected {
  output: string
  stop?: Stop
  /** The earlier records at which the run may end instead. */
  mayStop: Stop[]
  /** Nothing is known of what follows the output. */
  isOpen?: boolean
  /** The code of the error that follows the whole output. */
  lastFault?: string
}

/** The code with which a text is refused for being UTF-16, or for lines that end in CR alone. */
function faultOfOpening(text: string, job): string | undefined {
  const [firstLine] = text.split('\n', 1)
  const mustBeText =
    !job.edits || job.urls || job.format !== 'lines' || (job.display && firstLine.includes('\0'))
  if (mustBeText && /^(\xff\xfe|\xfe\xff)/.test(text)) return 'INVALID_UTF8'
  const needsLf = job.log || job.logfmt || (job.format === 'lines' && !job.binary)
  const opening = text.slice(0, 65_536)
  return needsLf && opening.includes('\r') && !opening.includes('\n') ? 'BAD_RECORD' : undefined
}

export function* entriesOf(input: string, job): Generator<Entry> {
  const isText = !job.whole && !job.nullInput
  const start = isText && input.startsWith(BOM) ? BOM.length : 0
  const fault = isText && faultOfOpening(input.slice(start), job)
  if (fault) return yield { at: 0, end: input.length, fault, isOpening: true }
  yield* FORMATS[job.format](input, start, job)
}

export function lacksField(entries: Entry[], job): boolean {
  const records = entries.filter(({ fields }) => fields)
  const found = new Set(records.flatMap(({ fields }) => fields.flatMap(({ names }) => names)))
  return !job.allowMissing && records.length > 0 && job.names.some((name) => !found.has(name))
}

export function expected(command: string, options, input: string): Expected {
  const entries = []
  const mayStop = []
  const here = () => ({ at: entries.at(-1).at, end: entries.at(-1).end, output })
  const job = { ...jobFor(command, options), mayStop: () => mayStop.push(here()), kinds: new Set() }
  const keepsBom = job.edits && job.format !== 'lines' && input.startsWith(BOM)
  let output = keepsBom ? BOM : heading(job)
  try {
    for (const entry of entriesOf(input, job)) {
      entries.push(entry)
      if (entry.fault) throw new Fault(entry.fault, undefined)
      if (entry.mayStop) job.mayStop()
      output += ACTIONS[command](entry, job, input)
    }
  } catch (error) {
    if (error instanceof Unspecified) return { output, mayStop, isOpen: true }
    if (!(error instanceof Fault)) throw error
    // An input whose opening is refused has no output at all.
    if (entries.at(-1).isOpening) output = ''
    return {
      output,
      mayStop,
      stop: { ...here(), code: error.code, offset: job.edits ? error.offset : undefined },
    }
  }
  const hasNoFlag = job.format === 'lines' && !job.lines && !job.nullInput && !job.whole
  if (hasNoFlag && job.kinds.has('log') && job.kinds.has('form'))
    return { output, mayStop, lastFault: 'BAD_RECORD' }
  return { output, mayStop, lastFault: lacksField(entries, job) ? 'UNKNOWN_FIELD' : undefined }
}
