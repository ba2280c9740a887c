// The command as an app has it, on each engine.
import { expect } from 'vitest'
import type { App } from './installed.ts'

export const ENGINES = ['wasm', 'js']

/** Gives a way to run a Bash script in the app, where the command and every Node program use this engine. */
export function shellOn(app: App, engine: string): (script: string) => string {
  app.write('without-wasm.cjs', 'delete globalThis.WebAssembly')
  const variables = {
    PATH: `${app.path('node_modules/.bin')}:${process.env.PATH}`,
    NODE_OPTIONS: engine === 'js' ? `--require "${app.path('without-wasm.cjs')}"` : '',
  }
  const shell = (script) => app.run('bash', ['-e', '-o', 'pipefail', '-c', script], variables)
  expect(shell('percent-codec --version')).toContain(`${engine} engine`)
  return shell
}

export const jsonLines = (text: string) =>
  text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line))
