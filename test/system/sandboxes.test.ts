// The packed package where the globals are not those of a browser or of Node: edge runtimes and React Native.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { createInterface } from 'node:readline'
import { createContext, runInContext } from 'node:vm'
import { gzipSync } from 'node:zlib'
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { App, expectConformance, ON_WASM, onJs, tool } from './installed.ts'

const app = App.fromTarball()

async function scriptOf(path: string, options = {}): Promise<string> {
  const { outputFiles } = await app.bundle({ entryPoints: [path], format: 'iife', write: false, ...options })
  return outputFiles[0].text
}

test('edge-runtime', async () => {
  const { EdgeRuntime } = createRequire(import.meta.url)(tool('edge-runtime'))
  const runtime = new EdgeRuntime({ initialCode: await scriptOf('sandboxed.js') })
  expectConformance(await runtime.evaluate('run({ inflates: false })'), ON_WASM)
})

describe('a bare context with the Request of whatwg-fetch, as in React Native', () => {
  let scripts: Record<string, string>
  beforeAll(async () => {
    const expo = await scriptOf(`${app.unpack('expo@54.0.0')}/src/winter/TextDecoder.ts`, {
      globalName: 'expo',
      tsconfigRaw: {},
    })
    scripts = {
      "Expo's TextDecoder": `${expo}; globalThis.TextDecoder = expo.TextDecoder`,
      'no TextDecoder': '',
      'a Buffer that is an empty object': 'globalThis.Buffer = {}',
      'a Buffer that only throws': 'globalThis.Buffer = class { static from() { throw new Error("stub") } }',
    }
  })

  describe.each([
    ['no Wasm', 'delete globalThis.WebAssembly', onJs(/WebAssembly is not defined/)],
    ['Wasm', '', ON_WASM],
  ])('with %s', (_, setUp, engine) => {
    test.each([
      "Expo's TextDecoder",
      'no TextDecoder',
      'a Buffer that is an empty object',
      'a Buffer that only throws',
    ])('and %s', async (name) => {
      const context = createContext({ TextEncoder, URL })
      const fetchPolyfill = readFileSync(tool('whatwg-fetch/dist/fetch.umd.js'), 'utf8')
      for (const script of [setUp, scripts[name], fetchPolyfill, await scriptOf('sandboxed.js')])
        runInContext(script, context)
      expectConformance(await context.run({ hasStreams: false, inflates: false }), engine)
    })
  })
})

test('with neither Buffer nor TextEncoder, Wasm still runs', async () => {
  const context = createContext({ URL })
  runInContext(await scriptOf('sandboxed.js'), context)
  expectConformance(await context.run({ hasRequest: false, hasStreams: false }), ON_WASM)
})

test('an edge route of a Next app', async () => {
  app.install('--ignore-scripts', 'next@16.5.3', 'react@19.3.1', 'react-dom@19.3.1')
  app.write(
    'app/route.js',
    `import { readForm } from 'percent-codec'
    import '../sandboxed.js'
    export const runtime = 'edge'
    export const GET = async () => new Response(await run({ inflates: false }))
    export const POST = (request) => readForm(request).then(Response.json, ({ status }) => new Response(null, { status }))`,
  )
  const next = app.path('node_modules/next/dist/bin/next')
  const variables = { NEXT_TELEMETRY_DISABLED: '1', NODE_ENV: 'production', NO_COLOR: '1' }
  expect(app.run('sh', ['-c', `"$@" 2>&1`, 'sh', process.execPath, next, 'build'], variables)).not.toMatch(
    /percent-codec\/dist/,
  )

  const server = spawn(process.execPath, [next, 'start', '--hostname', '127.0.0.1', '--port', '0'], {
    cwd: app.folder,
    env: { ...process.env, ...variables },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const exited = once(server, 'exit')
  onTestFinished(async () => {
    server.kill('SIGKILL')
    await exited
  })
  let address: string | undefined
  for await (const line of createInterface(server.stdout)) {
    address ??= /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0]
    if (line.includes('Ready')) break
  }

  expectConformance(await (await fetch(address)).json(), ON_WASM)
  const type = 'application/x-www-form-urlencoded; charset=Shift_JIS'
  const post = (body, headers) =>
    fetch(address, { method: 'POST', headers: { 'content-type': type, ...headers }, body })
  expect(await (await post('a=%95%5C')).json()).toEqual({ a: '表' })
  expect((await post(gzipSync('a=1'), { 'content-encoding': 'gzip' })).status).toBe(415)
})
