// What a run of the command must come to.
import { Fault } from '../../reference.ts'
import { extract, heading } from './extract.ts'
import { parse, stringify } from './forms.ts'
import { readJson } from './json.ts'
import { readLines } from './lines.ts'
import { readLog } from './log.ts'
import { type Entry, listOf, Unspecified } from './model.ts'
import { readTable } from './table.ts'
import { decodeValue, encodeValue } from './values.ts'

export const BOM = '\xef\xbb\xbf'

const READERS = { lines: readLines, csv: readTable, tsv: readTable, log: readLog, json: readJson }
const ROWS = { parse, stringify, extract }

const DEFAULTS = {
  encode: { invalid: 'throw', encodes: true, edits: true },
  decode: { invalid: 'throw', edits: true },
  show: { invalid: 'keep', display: true, edits: true },
  parse: { invalid: 'keep', set: 'form' },
  extract: { invalid: 'keep', set: 'form' },
  stringify: { invalid: 'throw', set: 'form', encodes: true },
}

function jobFor(command: string, options) {
  const format =
    command === 'stringify' ? 'json' : (Object.keys(READERS).find((name) => options[name]) ?? 'lines')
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

function edit(input: string, { at, end, fields: chosen = [] }: Entry, job): string {
  // A log's request may lie within a chosen column between tabs, and is then converted as part of that.
  const fields = []
  for (const field of chosen) if (field.at >= (fields.at(-1)?.end ?? at)) fields.push(field)
  function convert(bytes: string, separators: string, start?: number) {
    try {
      return (job.encodes ? encodeValue : decodeValue)(bytes, { ...job, separators })
    } catch (error) {
      throw error instanceof Fault ? new Fault(error.code, start + error.offset) : error
    }
  }
  const edited = fields.map(
    (field, i) => input.slice(fields[i - 1]?.end ?? at, field.at) + field.edit(convert),
  )
  return edited.join('') + input.slice(fields.at(-1)?.end ?? at, end)
}

export interface Expected {
  output: string
  /** The record that ends the run, and the error's `offset` where that is known. */
  stop?: { at: number; end: number; code: string; offset?: number }
  /** Nothing is known of what follows the output. */
  isOpen?: boolean
  /** A field may have been in a line that was passed over. */
  lacksField?: boolean | 'maybe'
}

function outputFor(input: string, entry: Entry, job): string {
  if (entry.fault) throw new Fault(entry.fault, undefined)
  if (job.edits) return edit(input, entry, job)
  if (entry.fields) return ROWS[job.command](entry, job)
  return job.command === 'stringify' ? '\n' : ''
}

function lacksField(entries: Entry[], job): Expected['lacksField'] {
  const records = entries.filter(({ fields }) => fields)
  const found = new Set(records.flatMap(({ fields }) => fields.flatMap(({ names }) => names)))
  if (job.allowMissing || records.length === 0 || job.names.every((name) => found.has(name))) return false
  return records.some(({ isPassedOver }) => isPassedOver) ? 'maybe' : true
}

export function expected(command: string, options, input: string): Expected {
  const job = jobFor(command, options)
  const isText = !job.whole && !job.nullInput
  const start = isText && input.startsWith(BOM) ? BOM.length : 0
  const opening = input.slice(0, 65_536)
  const needsLf = job.format === 'log' || (job.format === 'lines' && !job.binary)
  const endsInCr = needsLf && opening.includes('\r') && !opening.includes('\n')
  if (isText && /^(\xff\xfe|\xfe\xff)/.test(input.slice(start))) return { output: '', isOpen: true }
  if (isText && endsInCr) return { output: '', stop: { at: 0, end: input.length, code: 'BAD_RECORD' } }

  let output = job.edits && job.format !== 'lines' ? input.slice(0, start) : heading(job)
  const entries = []
  try {
    for (const entry of READERS[job.format](input, start, job)) {
      entries.push(entry)
      output += outputFor(input, entry, job)
    }
  } catch (error) {
    if (error instanceof Unspecified) return { output, isOpen: true }
    if (!(error instanceof Fault)) throw error
    const { at, end } = entries.at(-1)
    return { output, stop: { at, end, code: error.code, offset: job.edits ? error.offset : undefined } }
  }
  return { output, lacksField: lacksField(entries, job) }
}
