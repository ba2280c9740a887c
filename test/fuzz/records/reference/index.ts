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
    format,
    sources,
    names: listOf([...sources, ...listOf(options.field)]),
    lenient: command === 'show' || (options.invalid === 'keep' && command !== 'stringify'),
  }
}

function edit(input: string, { at, end, fields = [] }: Entry, job): string {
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

export function expected(command: string, options, input: string): Expected {
  const job = jobFor(command, options)
  const isText = !job.whole && !job.nullInput
  const start = isText && input.startsWith(BOM) ? BOM.length : 0
  const mayBeUtf16 = /^(\xff\xfe|\xfe\xff)/.test(input)
  if (isText && mayBeUtf16) return { output: '', isOpen: true }
  const endsInCr = /^[^\n]*\r[^\n]*$/.test(input.slice(0, 65_536))
  if (isText && endsInCr && ['lines', 'log'].includes(job.format)) return { output: '', isOpen: true }

  let output = job.edits && job.format !== 'lines' ? input.slice(0, start) : heading(job)
  const missing = new Set(job.names)
  let hasRecords = false
  let hasPassedOver = false
  for (const entry of READERS[job.format](input, start, job)) {
    const { at, end, fields, fault } = entry
    if (entry.isUnspecified) return { output, isOpen: true }
    if (fault) return { output, stop: { at, end, code: fault } }
    hasPassedOver ||= entry.isPassedOver
    hasRecords ||= fields !== undefined
    for (const name of fields?.flatMap(({ names }) => names) ?? []) missing.delete(name)
    try {
      if (job.edits) output += edit(input, entry, job)
      else if (fields) output += ROWS[command](entry, job)
      else if (command === 'stringify') output += '\n'
    } catch (error) {
      if (error instanceof Unspecified) return { output, isOpen: true }
      if (!(error instanceof Fault)) throw error
      return { output, stop: { at, end, code: error.code, offset: job.edits ? error.offset : undefined } }
    }
  }
  const isTable = job.csv ?? job.tsv
  const lacksField = hasRecords && missing.size > 0 && !job.allowMissing && !isTable
  return { output, lacksField: lacksField && hasPassedOver ? 'maybe' : lacksField }
}
