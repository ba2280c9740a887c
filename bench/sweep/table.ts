// Each call at its worst and at its best, over sizes and samples.
import { makeText, type Sample } from '../inputs.ts'
import { times } from '../measure.ts'
import { table } from '../report.ts'
import { BYTES, STREAMS } from './bytes.ts'
import { type Contest, type Outcome, sweep } from './contest.ts'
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

async function sweepAll(isMain: boolean, given: Sample[], only = /./): Promise<Outcome[]> {
  const hasEmoji = given.some(({ name }) => name === 'emoji')
  const samples = hasEmoji ? given : [...given, { name: 'emoji', text: makeText('emoji', 100_000) }]
  const outcomes: Outcome[] = []
  for (const contest of CONTESTS.filter(
    ({ call }) => MAIN_CALLS.includes(call) === isMain && only.test(call),
  ))
    outcomes.push(await sweep(contest, samples))
  return outcomes
}

const COLUMNS = ['Call', 'Against', 'Worst', 'At', 'Best']
const rowOf = ({ call, peer, worst, at, best }: Outcome) => [
  call,
  peer,
  `**${times(worst)}**`,
  at,
  times(best),
]

export async function mainTable(samples: Sample[], only?: RegExp): Promise<string> {
  return table(COLUMNS, (await sweepAll(true, samples, only)).map(rowOf))
}

/** Ratios move by this much from run to run. */
const LEVEL = 0.95

/** Of the other calls, the page lists those that lose somewhere. */
export async function lossTable(samples: Sample[], only?: RegExp): Promise<string> {
  const outcomes = await sweepAll(false, samples, only)
  const losses = outcomes.filter(({ worst }) => worst < LEVEL)
  const rest = `The other ${outcomes.length - losses.length} calls and options in this benchmark never fall below ${LEVEL}x.`
  return `${table(COLUMNS, losses.map(rowOf))}\n\n${rest}`
}
