// The built package, once for each engine and each way that strings cross into it.
import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import * as main from 'percent-codec'
import * as node from 'percent-codec/node'
import * as pure from 'percent-codec/pure'

const require = createRequire(import.meta.url)
const dist = dirname(require.resolve('percent-codec'))

/** A fresh copy of the CommonJS build, whose engine starts while some globals are missing. */
function startedWithout(...names: string[]) {
  for (const path of Object.keys(require.cache)) if (path.startsWith(dist)) delete require.cache[path]
  const copy = { ...require('percent-codec'), ...require('percent-codec/node') }
  const globals = Object.getOwnPropertyDescriptors(globalThis)
  for (const name of names) delete globalThis[name]
  copy.engine()
  for (const name of names) Object.defineProperty(globalThis, name, globals[name])
  // Under tsx, readForm would load a second copy of the charset tables, which @exodus/bytes refuses.
  return { ...copy, readForm: undefined }
}

export const builds = {
  wasm: { ...main, ...node },
  'js (pure)': pure,
  'wasm (no Buffer)': startedWithout('Buffer'),
  'js (no Buffer, no WebAssembly)': startedWithout('Buffer', 'WebAssembly'),
}

for (const [name, codec] of Object.entries(builds)) assert.equal(codec.engine().name, name.split(' ')[0])
