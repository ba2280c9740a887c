// Lines of `key=value`.
import { type Entry, type Field, limited, linesOf } from '../model.ts'
import { unspell } from '../values/spellings.ts'

/** The closing quote is missing if the line has been cut short. */
const STRING = '"(?<quoted>(?:\\\\.?|[^"\\\\])*)"?'

function fieldOf(written: string, at: number, name: string, isQuoted: boolean): Field {
  const value = isQuoted ? unspell(written, 'logfmt') : written
  function rewrite(convert) {
    const result = convert(value, '', value === written ? at : undefined)
    if (result === value) return written
    if (isQuoted) return JSON.stringify(result).slice(1, -1)
    return /[\0- "\\]/.test(result) ? JSON.stringify(result) : result
  }
  return { at, end: at + written.length, names: [name], read: () => value, rewrite }
}

export function* readLogfmt(input: string, start: number, job): Generator<Entry> {
  // No other text in quotes holds a key.
  const skipped = `(?<![^ \\t=])${STRING.replace('?<quoted>', '')}`
  const pattern = new RegExp(
    `(?<![^ \\t])(?<key>${job.names.join('|').replaceAll('.', '\\.')})=(?:${STRING}|(?<bare>[^ \\t]*))|${skipped}`,
    'gs',
  )
  for (const { text, at, end } of linesOf(input, start)) {
    const fields = [...text.matchAll(pattern)].flatMap(({ index, groups: { key, quoted, bare } }) => {
      const isQuoted = quoted !== undefined
      return key ? fieldOf(quoted ?? bare, at + index + key.length + (isQuoted ? 2 : 1), key, isQuoted) : []
    })
    yield limited({ at, end, fields: /[^ \t]/.test(text) ? fields : undefined }, text.length, job)
  }
}
