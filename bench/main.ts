import { parseArgs } from 'node:util'
import { engine } from 'percent-codec'
import { bulkTable } from './bulk.ts'
import { codecTables, timeCodec } from './codec.ts'
import { formTables } from './forms.ts'
import { loadSamples } from './inputs.ts'
import { timing } from './measure.ts'
import { saveSection } from './report.ts'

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
  codec: async () => codecTables(samples, await timeCodec(samples, match)),
  forms: () => formTables(samples, match),
  bulk: () => bulkTable(samples, match),
}

for (const name of values.only ?? Object.keys(sections)) {
  if (!Object.hasOwn(sections, name))
    throw new Error(`--only takes one of ${Object.keys(sections).join(', ')}`)
  const markdown = await sections[name]()
  console.log(`${markdown}\n`)
  if (values.save) saveSection(name, markdown)
}
