// The command `parse`.
import { utf8 } from '../../../bytes.ts'
import { Fault } from '../../../reference.ts'
import { parseForm } from '../../../reference-form.ts'
import { jobOfField } from '../model.ts'
import { decodeValue, escapeBytes } from '../values/convert.ts'
import { decodeText, pairsOf, readingsOf, takenFrom, valuesOf } from '../values/query.ts'

function formAsJson(form: string | undefined, job): string {
  const pairs = pairsOf(form).map((pair) => pair.map((part) => encodeURIComponent(decodeText(part, job))))
  const text = pairs.map((pair) => pair.join('=')).join('&')
  const parsed = parseForm({ text }, { nested: job.nested, maxNameLength: Infinity })
  if (parsed.faults.length > 0) throw new Fault(parsed.faults[0].code, undefined)
  if (job.nested || job.to === 'objects') return `${utf8(JSON.stringify(parsed.form))}\n`
  const names = [...new Set(pairs.map(([name]) => decodeURIComponent(name)))]
  return utf8(`{${names.map((name) => `${JSON.stringify(name)}:${JSON.stringify(parsed.form[name])}`)}}\n`)
}

function valueAsLine(value: string, job): string {
  return `${decodeValue(value, { ...job, separators: '\r\n' }).replace(/[\r\n]/g, escapeBytes)}\n`
}

function parseValue(value: string | null, known, job): string[] {
  return readingsOf(value, known, job).flatMap((reading) =>
    takenFrom(
      reading,
      job.param === undefined
        ? [formAsJson(reading.form, job)]
        : valuesOf(job.param, reading.form, job).map((one) => valueAsLine(one, job)),
      job,
    ),
  )
}

export function parse({ fields }, job): string {
  if (!fields) return ''
  const chosen = fields.filter((field) => !field.literal)
  if (chosen.length === 0) return parseValue(null, undefined, job).join('')
  return chosen.flatMap((field) => parseValue(field.read(), field.known, jobOfField(job, field))).join('')
}
