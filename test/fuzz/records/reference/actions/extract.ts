// The command `extract`.
import { STRICT_LITERAL } from '../formats/json-syntax.ts'
import { type Entry, jobOfField, listOf } from '../model.ts'
import { asUtf8, decodeValue } from '../values/convert.ts'
import { isFormula } from '../values/formulas.ts'
import { readingsOf, takenFrom, valuesOf } from '../values/query.ts'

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

/** The values of the columns for parts and parameters. */
function cellsOfUrl(parts, job): Value[][] {
  return [
    ...listOf(job.part).map((name) =>
      takenFrom(parts, parts[name] === undefined ? [] : [partValue(name, parts[name], job)], job),
    ),
    ...listOf(job.param).map((name) =>
      takenFrom(
        parts,
        valuesOf(name, parts.form, job).map((value) => decoded(value, job)),
        job,
      ),
    ),
  ]
}

/** How many of the `*` in the source's path another path runs through. */
const depthOf = (name: string, source = '') =>
  [...`${source}.`.matchAll(/(?<=^|\.)\*\./g)].filter(({ index }) =>
    `${name}.`.startsWith(`${source}.`.slice(0, index + 2)),
  ).length

/** The values of each column of each row. */
function rowsOf({ fields, items = [[]] }: Entry, job): Value[][][] {
  const [source] = job.sources
  const found = (name, read) =>
    fields
      .filter(({ names }) => name === undefined || names.includes(name))
      .map((field) => ({ at: field.at, value: read(field) }))
  const within = (item, all) =>
    all.filter(({ at }) => !item || (at >= item.at && at < item.end)).map(({ value }) => value)
  const copies = listOf(job.field).map((name) => ({
    depth: depthOf(name, job.json && source),
    all: found(name, (field) => fieldValue(field, job)),
  }))
  const sources = found(source, (field) =>
    readingsOf(field.read(), field.known, job).map((parts) => cellsOfUrl(parts, jobOfField(job, field))),
  )
  return items.flatMap((trail) => {
    const copied = copies.map(({ depth, all }) => within(trail[depth - 1], all))
    const urls = within(trail.at(-1), sources).flat()
    const merged = cellsOfUrl({}, job).map((_, column) => urls.flatMap((cells) => cells[column]))
    return (job.urls ? urls : [merged]).map((cells) => [...copied, ...cells])
  })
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

function asRow(cells: Value[][], job): string {
  if (job.to === 'csv') return `${cells.map((values) => asCsv(values, job)).join() || '""'}\n`
  return `{${columnNames(job).map((name, i) => `${JSON.stringify(name)}:${asJson(cells[i])}`)}}\n`
}

export const extract = (entry: Entry, job) =>
  entry.fields
    ? rowsOf(entry, job)
        .map((cells) => asRow(cells, job))
        .join('')
    : ''
