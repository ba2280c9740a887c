// Each call at its worst and at its best, over sizes and samples.
import { makeText, type Sample } from '../inputs.ts'
import { table } from '../report.ts'
import { BYTES, STREAMS } from './bytes.ts'
import { type Contest, sweep } from './contest.ts'
import { ARRAYS, CHARSETS, MIXED_STRINGS, STRINGS } from './strings.ts'
import { FORMS, URLS } from './structured.ts'

const CONTESTS: Contest[] = [
  ...STRINGS,
  ...ARRAYS,
  ...BYTES,
  ...STREAMS,
  ...CHARSETS,
  ...FORMS,
  ...URLS,
  ...MIXED_STRINGS,
]

/** The calls of the table that leads the performance page. */
const MAIN_CALLS = [
  '`encodeURIComponent`',
  '`decodeURIComponent`',
  '`encode`',
  '`decode`',
  '`encodeAll`, rows of 16',
  '`decodeAll`, rows of 16',
  '`encodeBytes`',
  '`decodeBytes`',
  '`createEncodeStream`, a string in each write',
  '`createDecodeStream`, a string in each write',
  '`parseForm`',
  '`stringifyForm`',
  '`qs.parse`',
  '`qs.stringify`',
]

export const MAIN_CONTESTS = CONTESTS.filter(({ call }) => MAIN_CALLS.includes(call))
export const OTHER_CONTESTS = CONTESTS.filter(({ call }) => !MAIN_CALLS.includes(call))

export async function sweepTable(contests: Contest[], given: Sample[], only = /./): Promise<string> {
  const hasEmoji = given.some(({ name }) => name === 'emoji')
  const samples = hasEmoji ? given : [...given, { name: 'emoji', text: makeText('emoji', 100_000) }]
  const rows: string[][] = []
  for (const contest of contests.filter(({ call }) => only.test(call)))
    rows.push(await sweep(contest, samples))
  return table(['Call', 'Against', 'Worst', 'At', 'Best', 'At'], rows)
}
