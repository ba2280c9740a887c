// npm run bench:server -- [corpus folder] [--only section] [--match pattern] [--seconds 1]
import { parseArgs } from 'node:util'
import { loadSamples } from '../inputs.ts'
import { timing } from '../measure.ts'
import { hostileCost } from './hostile.ts'
import { queryTable } from './queries.ts'
import { throughputTable } from './throughput.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    match: { type: 'string', default: '.' },
    seconds: { type: 'string', default: '1' },
  },
})

const samples = loadSamples(positionals[0])
const match = new RegExp(values.match)
timing.milliseconds = 150

const SECTIONS = {
  server: async () => {
    return `${await throughputTable(samples, match, Number(values.seconds))}\n\n${await queryTable(samples, match)}`
  },
  'server-hostile': () => {
    // One slow body takes up to 50 ms, and its first runs pay for the garbage of the one before.
    Object.assign(timing, { milliseconds: 1000, rounds: 5 })
    return hostileCost(samples, match)
  },
}

for (const [name, measure] of Object.entries(SECTIONS)) {
  if (values.only && values.only !== name) continue
  console.log(`${await measure()}\n`)
}
