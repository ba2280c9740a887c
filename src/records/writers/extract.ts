import { Action, Trait } from '../../engine/records/codes.ts'
import type { OutputColumn } from '../../engine/records/program.ts'
import type { Job } from '../job.ts'
import { levelsOf } from '../levels.ts'
import { type OptionName, spell, URL_PARTS } from '../options.ts'
import { targetOf, type Writer } from './writer.ts'

/** Other separators too, since a spreadsheet may split at any of them and so start a formula within a cell. */
const CSV_SPECIALS = '",;\t\r\n'

export function extractWriter(job: Job): Writer {
  const to = targetOf(job, ['json', 'csv'])
  checkOptions(job, to)
  const fields = job.fields.slice(job.sourceCount)
  const names = [...fields]
  for (const part of job.parts) names.push(names.includes(part) ? `url.${part}` : part)
  for (const param of job.params) names.push(names.includes(param) ? `?${param}` : param)
  const repeated = names.find((name, i) => names.indexOf(name) < i)
  if (repeated) throw new TypeError(`Two columns would be named ${JSON.stringify(repeated)}; leave one out`)

  const isCsv = to === 'csv'
  const labelOf = (name: string, i: number) =>
    isCsv ? (i ? ',' : '') : `${i ? ',' : '{'}${JSON.stringify(name)}:`
  const levels = levelsOf(job)
  const columns = [
    ...levels.fields.map((level) => ({ level })),
    ...job.parts.map((part) => ({ part: (URL_PARTS as readonly string[]).indexOf(part) })),
    ...job.params.map((param) => ({ param })),
  ].map((column, i): OutputColumn => ({ ...column, label: labelOf(names[i], i) }))
  const labels = columns.map(({ label }) => label)
  const blankRow = isCsv ? `${labels.join('') || '""'}\n` : `${labels.join('null')}null}\n`
  const writer = { action: Action.Extract, rewrites: false, separators: '', columns, blankRow, levels }
  const shared = Trait.SkipsBlanks | (levels.flushes ? Trait.FlushesItems : 0)
  if (!isCsv) return { ...writer, traits: shared | (to === 'objects' ? Trait.ToObjects : 0), specials: '' }
  const traits = shared | Trait.ToCsv | (job.options.allowFormulas ? 0 : Trait.ChecksFormulas)
  return { ...writer, traits, specials: CSV_SPECIALS, heading: `${names.map(asCell).join(',')}\n` }
}

function asCell(name: string): string {
  const needsQuotes = [...CSV_SPECIALS].some((special) => name.includes(special))
  return needsQuotes ? `"${name.replaceAll('"', '""')}"` : name
}

function checkOptions(job: Job, to: string): void {
  const say = (name: OptionName, value?: string) => spell(job.dialect, name, value)
  if (job.parts.some((part) => !(URL_PARTS as readonly string[]).includes(part)))
    throw new TypeError(`${say('part')} must be one of ${URL_PARTS.join(', ')}`)
  if (job.sourceCount > 1)
    throw new TypeError(`Only one field can hold the URL; to copy the others, use ${say('field')}`)
  const takesAll = job.format === 'json' ? /(?:^|\.)\*\*$/.test(job.fields[0]) : job.fields[0] === '*'
  if (takesAll && !job.options.urls && !job.lacksColumn)
    throw new TypeError(`Only one field can hold the URL; to search them all, use ${say('urls')}`)
  if (job.fields.length - job.sourceCount + job.parts.length + job.params.length === 0)
    throw new TypeError(`There is nothing to extract; use ${say('param')}, ${say('part')} or ${say('field')}`)
  if (job.options.allowFormulas && to !== 'csv')
    throw new TypeError(`${say('allowFormulas')} needs ${say('to', 'csv')}`)
}
