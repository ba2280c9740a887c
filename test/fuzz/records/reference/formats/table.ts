// CSV and TSV whose separator and header's line are given. Finding those has a target of its own.
import { Fault } from '../../../reference.ts'
import { type Entry, limited } from '../model.ts'
import { becomesFormula } from '../values/formulas.ts'

const NULL = '\\N'

/** A cell's text lies from `at` to `end`, with any quotes. The next separator or line ending is at `next`. */
function cellAt(input: string, from: number, { csv, separator, lenient }) {
  const endsCell = (at) => at === input.length || `${separator}\r\n`.includes(input[at])
  const pastSpaces = (at) => (input[at] === ' ' && separator !== '\t' ? pastSpaces(at + 1) : at)
  function bare(next) {
    while (!endsCell(next)) next++
    return { at: from, end: next, next, text: input.slice(from, next) }
  }
  const at = pastSpaces(from)
  if (!csv || input[at] !== '"') return bare(from)

  let close = input.indexOf('"', at + 1)
  while (close >= 0 && input[close + 1] === '"') close = input.indexOf('"', close + 2)
  const text = input.slice(at + 1, close).replaceAll('""', '"')
  const breaks = /[\r\n]/.test(text)
  if (close >= 0 && endsCell(pastSpaces(close + 1))) {
    const mayBeRows = separator === '\t' && breaks && text.includes('\t')
    return { at, end: close + 1, next: pastSpaces(close + 1), text, isQuoted: true, isBad: mayBeRows }
  }
  const readTo = close < 0 ? input.length : pastSpaces(close + 1)
  // In `"Weird, Al" Y` the quotes are text. Between tabs, so is any quote that opens no sound cell.
  if (separator === '\t') return { ...bare(from), readTo }
  if (close >= 0 && !breaks) return bare(close)
  return { ...bare(from), isBad: !lenient, readTo }
}

function rowAt(input: string, at: number, job) {
  const cells = [cellAt(input, at, job)]
  while (input[cells.at(-1).next] === job.separator) cells.push(cellAt(input, cells.at(-1).next + 1, job))
  const { next } = cells.at(-1)
  const end = Math.min(input.length, next + (input.startsWith('\r\n', next) ? 2 : 1))
  return { cells, length: next - at, end }
}

function withoutFormula(result: string, value: string, job): string {
  if (job.encodes || job.allowFormulas || !becomesFormula(value, result)) return result
  if (job.quoteFormulas) return `'${result}`
  if (job.display) return value
  throw new Fault('UNSAFE_VALUE', undefined)
}

function rewriteCsv({ text, at, isQuoted }, written: string, job, convert): string {
  const result = withoutFormula(convert(text, '', isQuoted ? undefined : at), text, job)
  if (result === text) return written
  const needsQuotes = [...`"\r\n${job.separator}`].some((special) => result.includes(special))
  return isQuoted || needsQuotes ? `"${result.replaceAll('"', '""')}"` : result
}

function rewriteTsv({ text, at }, job, convert): string {
  if (text === NULL) return text
  const result = convert(text, `\r\n${job.separator}`, at)
  if (result !== NULL) return withoutFormula(result, text, job)
  if (job.invalid === 'throw') throw new Fault('UNSAFE_VALUE', undefined)
  return text
}

export function* readTable(input: string, start: number, given): Generator<Entry> {
  const job = { ...given, headerRow: given.headerRow ?? 0 }
  let header = []
  for (let at = start, line = 1; at < input.length; line++) {
    const { cells, length, end } = rowAt(input, at, job)
    const chooses = (name, column) =>
      ['*', `${column + 1}`].includes(name) || name.toLowerCase() === header[column]
    const fields = cells.map((cell, column) => ({
      ...cell,
      names: job.names.filter((name) => chooses(name, column)),
      read: () => (job.tsv && cell.text === NULL ? null : cell.text),
      rewrite: (convert) =>
        job.csv
          ? rewriteCsv(cell, input.slice(cell.at, cell.end), job, convert)
          : rewriteTsv(cell, job, convert),
    }))
    if (line === job.headerRow) header = cells.map(({ text }) => text.toLowerCase())
    const isBlank = [...input.slice(at, at + length)].every((byte) => `${job.separator} \t`.includes(byte))
    const isRecord = line > job.headerRow && length > 0 && !(isBlank && job.command === 'extract')
    const entry = { at, end, fields: isRecord ? fields.filter(({ names }) => names.length > 0) : undefined }
    if (cells.some((cell) => cell.isBad)) yield { at, end: input.length, fault: 'BAD_RECORD' }
    else yield limited(entry, length, job, Math.max(end, ...cells.map(({ readTo = 0 }) => readTo)))
    at = end
  }
}
