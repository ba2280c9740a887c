// Differential fuzzing of the built package: Wasm against TypeScript against a naive reference.
import { randomInt } from 'node:crypto'
import { parseArgs } from 'node:util'
import { builds } from './builds.ts'
import { casesPerRound, checkCase, TARGET_NAMES } from './check.ts'

const USAGE = `Usage: npm run fuzz -- [--seconds 30 | --rounds N] [--seed N] [--target NAME]... [--case N]
Targets: ${TARGET_NAMES.join(', ')}`

const { values } = parseArgs({
  options: {
    seconds: { type: 'string', default: '30' },
    rounds: { type: 'string' },
    seed: { type: 'string', default: `${randomInt(2 ** 31)}` },
    target: { type: 'string', multiple: true, default: TARGET_NAMES },
    case: { type: 'string' },
    help: { type: 'boolean' },
  },
})
const [seconds, seed, first] = [values.seconds, values.seed, values.case ?? 0].map(Number)
const rounds = Number(values.rounds ?? Number.POSITIVE_INFINITY)
if (
  values.help ||
  !(seconds > 0 && rounds > 0 && seed >= 0 && first >= 0) ||
  values.target.some((name) => !TARGET_NAMES.includes(name))
) {
  console.error(USAGE)
  process.exit(values.help ? 0 : 2)
}

console.log(`Seed ${seed}. Each input runs on: ${Object.keys(builds).join('; ')}.`)
const tried = Object.fromEntries(values.target.map((name) => [name, 0]))
const failed = new Set()
const start = performance.now()
let round = 0
// With --rounds, every machine tries the same cases.
const goesOn = () => (values.rounds ? ++round < rounds : performance.now() - start < seconds * 1000)

// The order of cases depends only on the seed and the targets, never on the clock.
do {
  for (const name of values.target) {
    for (let left = values.case ? 1 : casesPerRound(name); left > 0 && !failed.has(name); left--) {
      await checkCase(builds, name, seed, first + tried[name]++).catch((error) => {
        failed.add(name)
        console.error(`\n${error.message}\n${(error.cause ?? error).stack.slice(0, 3000)}\n`)
      })
    }
  }
} while (!values.case && failed.size < values.target.length && goesOn())

console.log('\n| Target | Inputs | Result |\n| --- | --: | --- |')
for (const [name, count] of Object.entries(tried)) {
  console.log(`| ${name} | ${count.toLocaleString('en')} | ${failed.has(name) ? 'FAILED' : 'ok'} |`)
}
const total = Object.values(tried).reduce((sum, count) => sum + count)
console.log(`\n${total.toLocaleString('en')} inputs in ${Math.round((performance.now() - start) / 1000)} s`)
process.exitCode = failed.size > 0 ? 1 : 0
