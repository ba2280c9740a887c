// The command `extract`.
import { STRICT_LITERAL } from '../formats/json-syntax.ts'
import { listOf } from '../model.ts'
import { asUtf8, decodeValue } from '../values/convert.ts'
import { isFormula } from '../values/formulas.ts'
import { partsOf, valuesOf } from '../values/query.ts'

/** Text, or the `literal` of a JSON number, boolean or null. */
type Value = { text?: string; literal?: string }

const NULL: Value = { literal: 'null' }

function columnNames(job): string[] {
  const names = listOf(job.field)
  for (const part of listOf(job.part)) names.push(names.includes(part) ? `url.${part}` : part)
  for (const param of listOf(job.param)) names.push(names.includes(param) ? `?${param}` : param)
  return names.map((name) => Buffer.from(name).toString('latin1'))
}

const copied = (written: string, job): Value => ({ text: asUtf8(written, job.invalid) })
const decoded = (written: string, job): Value => ({ text: decodeValue(written, job) })

function partValue(name: string, written: string, job): Value {
  if (name === 'path') return decoded(written, { ...job, plus: false, keep: '/' })
  if (name === 'fragment') return decoded(written, { ...job, plus: false })
  const isLowered = name === 'scheme' || name === 'host'
  const { text } = copied(written, job)
  return { text: isLowered ? text.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : text }
}

function fieldValue(field, job): Value {
  // What only looks like a number, such as NaN, becomes a string.
  if (field.literal) return STRICT_LITERAL.test(field.literal) ? field : { text: field.literal }
  return field.read() === null ? NULL : copied(field.read(), job)
}

/** The values of each column. */
function cellsOf(fields, job): Value[][] {
  const named = (name) => fields.filter(({ names }) => name === undefined || names.includes(name))
  const sources = named(job.sources[0]).map((field) => partsOf(field.read(), job))
  return [
    ...listOf(job.field).map((name) => named(name).map((field) => fieldValue(field, job))),
    ...listOf(job.part).map((name) =>
      sources.flatMap((parts) => (parts[name] === undefined ? [] : partValue(name, parts[name], job))),
    ),
    ...listOf(job.param).map((name) =>
      sources.flatMap(({ form }) => valuesOf(name, form, job).map((value) => decoded(value, job))),
    ),
  ]
}

function asJson(values: Value[]): string {
  const items = values.map(({ text, literal }) => literal ?? JSON.stringify(text))
  return items.length > 1 ? `[${items}]` : (items[0] ?? 'null')
}

const quoted = (text: string) => (/^$|[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text)

function asCsv(values: Value[], job): string {
  if (values.length > 1) return quoted(asJson(values))
  const { text, literal } = values[0] ?? NULL
  if (literal) return literal === 'null' ? '' : literal
  return quoted(!job.allowFormulas && isFormula(text) ? `'${text}` : text)
}

export const heading = (job) => (job.to === 'csv' ? `${columnNames(job).map(quoted)}\n` : '')

export function extract({ fields }, job): string {
  if (!fields) return ''
  const cells = cellsOf(fields, job)
  if (job.to === 'csv') return `${cells.map((values) => asCsv(values, job)).join() || '""'}\n`
  return `{${columnNames(job).map((name, i) => `${JSON.stringify(name)}:${asJson(cells[i])}`)}}\n`
}
