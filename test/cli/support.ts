import { spawn, spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished } from 'vitest'
import { readArguments } from '../../src/cli/arguments.ts'
import { DataError } from '../../src/cli/errors.ts'
import { createFilter } from '../../src/cli/filters/index.ts'

export const latin1 = (text) => Buffer.from(text, 'latin1')

/** Runs a filter in this process. The error is given as `line:column: message`. */
export async function inChunks(flags, input, size) {
  const { format } = await readArguments(typeof flags === 'string' ? flags.split(' ') : flags)
  const bytes = Buffer.from(input)
  const parts = []
  const filter = createFilter(format, (part) => parts.push(Buffer.from(part)))
  let error: string | undefined
  try {
    for (let at = 0; at < bytes.length; at += size) filter.write(bytes.subarray(at, at + size))
    filter.end()
  } catch (thrown) {
    if (!(thrown instanceof DataError)) throw thrown
    error = `${thrown.line}:${thrown.column}: ${thrown.message}`
  }
  return { output: Buffer.concat(parts), error }
}

/** As `inChunks`, checking that the chunking makes no difference. */
export async function filter(flags, input) {
  const whole = await inChunks(flags, input, Number.MAX_SAFE_INTEGER)
  for (const size of input.length < 2000 ? [1, 2, 7] : [4099]) {
    const { output, error } = await inChunks(flags, input, size)
    expect(error).toBe(whole.error)
    expect(output.toString('latin1')).toBe(whole.output.toString('latin1'))
  }
  return whole
}

export async function converted(flags, input) {
  const { output, error } = await filter(flags, input)
  expect(error).toBeUndefined()
  return output.toString()
}

export async function refusal(flags, input) {
  return (await filter(flags, input)).error
}

const WITHOUT_WASM = ['--import', 'data:text/javascript,delete globalThis.WebAssembly']

/** The built command, on the engine that this project of tests is for. */
export const COMMAND = [
  process.execPath,
  ...(process.env.EXPECTED_ENGINE === 'js' ? WITHOUT_WASM : []),
  fileURLToPath(new URL('../../dist/cli.js', import.meta.url)),
]

/** A scratch folder that holds the files, and ways to run the command in it. */
export function scratch(files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'percent-codec-test-'))
  onTestFinished(() => rmSync(cwd, { recursive: true }))
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(cwd, name), contents)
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
