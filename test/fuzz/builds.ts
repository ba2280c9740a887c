// The built package, once for each engine and each way that strings cross into it.
import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import { dirname, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'esbuild'
import * as main from 'percent-codec'
import * as arrow from 'percent-codec/arrow'
import * as node from 'percent-codec/node'
import * as pure from 'percent-codec/pure'
import { binary } from '../../tsup.config.ts'

const require = createRequire(import.meta.url)
const dist = dirname(require.resolve('percent-codec'))

/** Starts a copy's engine while some globals are missing. */
function startedWithout(names: string[], copy) {
  const globals = Object.getOwnPropertyDescriptors(globalThis)
  for (const name of names) delete globalThis[name]
  copy.engine()
  for (const name of names) Object.defineProperty(globalThis, name, globals[name])
  return copy
}

/** A fresh copy of the CommonJS build. */
function required() {
  for (const path of Object.keys(require.cache)) if (path.startsWith(dist)) delete require.cache[path]
  const entries = ['', '/node', '/arrow'].map((entry) => require(`percent-codec${entry}`))
  // Under tsx, readForm would load a second copy of the charset tables, which @exodus/bytes refuses.
  return Object.assign({}, ...entries, { readForm: undefined })
}

// The package does not export the parts of its command, so they are bundled from the same source and kernels.
const outfile = resolve('build/fuzz-command.js')
await build({
  entryPoints: ['test/fuzz/records/command.ts'],
  outfile,
  bundle: true,
  format: 'esm',
  platform: 'node',
  minifySyntax: true,
  external: ['@exodus/bytes'],
  plugins: [binary('embedded')],
})
const commandFor = (engine: string) => import(`${pathToFileURL(outfile)}?${engine}`)

export const builds = {
  wasm: { ...main, ...node, ...arrow, command: await commandFor('wasm') },
  'js (pure)': pure,
  'wasm (no Buffer)': startedWithout(['Buffer'], required()),
  'js (no Buffer, no WebAssembly)': {
    ...startedWithout(['Buffer', 'WebAssembly'], required()),
    command: startedWithout(['WebAssembly'], await commandFor('js')),
  },
}

for (const [name, codec] of Object.entries(builds)) {
  for (const { engine } of [codec, codec.command ?? codec]) assert.equal(engine().name, name.split(' ')[0])
}
