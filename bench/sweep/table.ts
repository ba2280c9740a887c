// One row for each call: its typical speed with its usual options, and its worst with any.
import { makeText, type Sample } from '../inputs.ts'
import { times } from '../measure.ts'
import { table } from '../report.ts'
import { BYTES, STREAMS } from './bytes.ts'
import { type Contest, type Outcome, sweep } from './contest.ts'
import { ARRAYS, CHARSETS, MIXED_STRINGS, STRINGS } from './strings.ts'
import { FORMS } from './structured.ts'

export const CALLS: Contest[] = [
  ...STRINGS,
  ...ARRAYS,
  ...BYTES,
  ...STREAMS,
  ...CHARSETS,
  ...FORMS,
  ...MIXED_STRINGS,
]

export async function sweepAll(contests: Contest[], given: Sample[], only = /./): Promise<Outcome[]> {
  const hasEmoji = given.some(({ name }) => name === 'emoji')
  const samples = hasEmoji ? given : [...given, { name: 'emoji', text: makeText('emoji', 100_000) }]
  const outcomes: Outcome[] = []
  for (const contest of contests.filter(({ call }) => only.test(call)))
    outcomes.push(await sweep(contest, samples))
  return outcomes
}

const nameOf = ({ call }: Outcome) => call.split(', ')[0]

/** A call's first outcome is its usual one. */
export function callTable(outcomes: Outcome[]): string {
  const rows = [...new Set(outcomes.map(nameOf))].map((name) => {
    const own = outcomes.filter((outcome) => nameOf(outcome) === name)
    const [{ call, worst, at }] = own.toSorted((a, b) => a.worst - b.worst)
    const variant = call === own[0].call ? [] : call.split(', ').slice(1)
    return [name, own[0].peer, times(own[0].typical), `${times(worst)} (${[at, ...variant].join(', ')})`]
  })
  return table(['Call', 'Against', 'Typical', 'Worst'], rows)
}
