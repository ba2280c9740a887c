// npm run bench:cli -- [FOLDER] [--only SECTION] [--save]
// It needs a build, and 3 GB free in the temporary folder.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { saveSection } from '../report.ts'
import { measureCores } from './cores.ts'
import { generateSamples, readSamples } from './inputs.ts'
import { measureJobs } from './jobs.ts'
import { measureMap } from './map.ts'
import { measureMemory } from './memory.ts'
import { measureSlowLines } from './slow-lines.ts'
import { measureSpeed } from './speed.ts'
import { measureText } from './text.ts'

const SECTIONS = {
  cli: measureSpeed,
  'cli-jobs': measureJobs,
  'cli-text': measureText,
  'cli-map': measureMap,
  'cli-slow-lines': measureSlowLines,
  'cli-cores': measureCores,
  'cli-memory': measureMemory,
}

const { values, positionals } = parseArgs({
  options: { save: { type: 'boolean' }, only: { type: 'string' } },
  allowPositionals: true,
})
if (values.only && !(values.only in SECTIONS))
  throw new Error(`--only takes one of ${Object.keys(SECTIONS).join(', ')}`)
const samples = positionals[0] ? readSamples(positionals[0]) : generateSamples()

for (const [name, measure] of Object.entries(SECTIONS)) {
  if (values.only && values.only !== name) continue
  const folder = mkdtempSync(join(tmpdir(), 'percent-codec-bench-'))
  try {
    const markdown = await measure(samples, folder)
    console.log(`${markdown}\n`)
    if (values.save) saveSection(name, markdown)
  } finally {
    rmSync(folder, { recursive: true })
  }
}
