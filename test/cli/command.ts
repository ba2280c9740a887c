import { spawn, spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished } from 'vitest'

const WITHOUT_WASM = ['--import', 'data:text/javascript,delete globalThis.WebAssembly']

/** The built command, on the engine that this project of tests is for. */
const COMMAND = [
  process.execPath,
  ...(process.env.EXPECTED_ENGINE === 'js' ? WITHOUT_WASM : []),
  fileURLToPath(new URL('../../dist/cli.js', import.meta.url)),
]

export const success = (stdout) => ({ status: 0, stdout, stderr: '' })
export const failure = (status, stdout, stderr) => ({ status, stdout, stderr: expect.stringMatching(stderr) })

/** A scratch folder that holds the files, and ways to run the command in it. */
export function scratch(files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'percent-codec-test-'))
  onTestFinished(() => rmSync(cwd, { recursive: true }))
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true })
    writeFileSync(join(cwd, name), contents)
  }
  const finish = (program, args, input) => {
    const { status, stdout, stderr } = spawnSync(program, args, { cwd, input, maxBuffer: 1 << 28 })
    return { status, stdout: stdout.toString(), stderr: stderr.toString() }
  }
  return {
    cwd,
    path: (name) => join(cwd, name),
    run: (args, input = '') => finish(COMMAND[0], [...COMMAND.slice(1), ...args], input),
    /** In the script, `"$@"` is the command. */
    shell: (script) => finish('bash', ['-o', 'pipefail', '-c', script, 'bash', ...COMMAND], ''),
    start(args) {
      const child = spawn(COMMAND[0], [...COMMAND.slice(1), ...args], { cwd })
      onTestFinished(() => void child.kill())
      return child
    },
  }
}
