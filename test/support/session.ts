// Runs a shell session of the manual against the built command.
import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { expect } from 'vitest'

const run = promisify(execFile)
const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url))

/** Node's own Request and Response need WebAssembly, so only compiling synchronously is taken away. */
export const NODE_FLAGS = { wasm: [], js: ['--import=data:text/javascript,WebAssembly.Module=null'] }

/** Each `$ command` must print the lines below it. Its status must be 0, unless it ends in `# status N`. */
export async function runSession(session: string, cwd: string, engine: string) {
  const define = `percent-codec() { '${process.execPath}' ${NODE_FLAGS[engine]} '${cli}' "$@"; }; exec 2>&1`
  expect(session).toMatch(/^\$ /)
  for (const step of session.split(/^\$ /m).slice(1)) {
    const [command, ...expected] = step.split('\n')
    const shell = run('bash', ['-e', '-o', 'pipefail', '-c', `${define}\n${command}`], { cwd })
    const { stdout } = await shell.catch((failure) => failure)
    expect({ output: stdout.trimEnd(), status: shell.child.exitCode }, command).toEqual({
      output: expected.join('\n').trimEnd(),
      status: Number(/# status (\d+)$/.exec(command)?.[1] ?? 0),
    })
  }
}
