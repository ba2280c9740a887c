// npm run bench -- [FOLDER] [--only SECTION]... [--match ROWS] [--time MS] [--save]
import { writeFileSync } from 'node:fs'
import { cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { engine } from 'percent-codec'
import { bulkTable } from './bulk.ts'
import { chart } from './chart.ts'
import { codecTable, timeCodec } from './codec.ts'
import { firstCallTable, growthTable, malformedTable } from './extremes.ts'
import { formTable } from './forms.ts'
import { loadSamples } from './inputs.ts'
import { timing } from './measure.ts'
import { qsTable } from './qs.ts'
import { saveSection } from './report.ts'
import { runtimeTable } from './runtimes/table.ts'
import { shapeCost } from './shapes.ts'
import { CALLS, callTable, sweepAll } from './sweep/table.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', multiple: true },
    match: { type: 'string' },
    time: { type: 'string' },
    save: { type: 'boolean' },
  },
})
if (engine().name !== 'wasm') throw new Error('The benchmark needs the Wasm engine')
if (values.time) timing.milliseconds = Number(values.time)
const samples = loadSamples(positionals[0])
const match = values.match === undefined ? undefined : new RegExp(values.match)

const sections: Record<string, () => Promise<string>> = {
  machine: async () => {
    const processor = cpus()[0].model === 'unknown' ? '' : ` (${cpus()[0].model})`
    const input = positionals[0] ? `${samples.length} real files` : 'generated text'
    return `Node ${process.versions.node} on ${process.platform}, ${cpus().length} ${process.arch} cores${processor}, with ${input}.`
  },
  sweep: async () => callTable(await sweepAll(CALLS, samples, match)),
  async codec() {
    const results = await timeCodec(samples, match)
    if (values.save) writeFileSync(new URL('../docs/performance.svg', import.meta.url), chart(results))
    return codecTable(samples, results)
  },
  runtimes: () => runtimeTable(positionals[0]),
  forms: () => formTable(samples, match),
  shapes: () => shapeCost(samples),
  qs: () => qsTable(samples, match),
  bulk: () => bulkTable(samples, match),
  malformed: malformedTable,
  growth: growthTable,
  'first-call': firstCallTable,
}

for (const name of values.only ?? Object.keys(sections)) {
  if (!Object.hasOwn(sections, name))
    throw new Error(`--only takes one of ${Object.keys(sections).join(', ')}`)
  const markdown = await sections[name]()
  console.log(`${markdown}\n`)
  if (values.save) saveSection(name, markdown)
}
