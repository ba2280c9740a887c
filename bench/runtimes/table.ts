// The codec beside each other runtime's own built-ins. The runtimes are those of the system tests.
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { type CodecResult, DIRECTIONS, speedUp, worstFile } from '../codec.ts'
import { times, timing } from '../measure.ts'
import { table } from '../report.ts'

const local = (path: string) => fileURLToPath(new URL(path, import.meta.url))
const installed = (path: string) => local(`../../test/system/runtimes/node_modules/${path}`)
const node = (major: number) => [installed(`node${major}-linux-${process.arch}/bin/node`), '--import', 'tsx']

const RUNTIMES = {
  'Node 20': node(20),
  'Node 26': node(26),
  Bun: [installed(`@oven/bun-linux-${process.arch === 'arm64' ? 'aarch64' : 'x64'}/bin/bun`)],
}

export async function runtimeTable(folder: string | undefined): Promise<string> {
  let calls: string[] = []
  const rows = Object.entries(RUNTIMES).map(([name, [program, ...flags]]) => {
    if (!existsSync(program)) return [name, 'missing: `npm ci --prefix test/system/runtimes`']
    const args = [...flags, local('child.ts'), `${timing.milliseconds}`, ...(folder ? [folder] : [])]
    const results: CodecResult[] = JSON.parse(execFileSync(program, args).toString())
    calls = [...new Set(results.map(({ call }) => call.name))]
    const pair = (call: string) =>
      results
        .filter((result) => result.call.name === call)
        .map(({ timings }) => times(speedUp(timings, 'wasm')))
        .join(' / ')
    return [name, ...calls.map(pair), times(worstFile(results.flatMap(({ timings }) => timings)))]
  })
  return table([DIRECTIONS.join(' / '), ...calls, 'Worst file and size'], rows)
}
