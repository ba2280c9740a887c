// The Express and Koa drop-ins on the lowest and the highest releases that they claim, against the stock parsers.
import { beforeAll, expect, test } from 'vitest'
import { App, lockedVersion, root } from './installed.ts'

const app = App.fromTarball()
const install = (...specifiers) => app.install('--legacy-peer-deps', ...specifiers)

beforeAll(() => install('connect@3.7.0', '@koa/bodyparser@6.1.0'))

// The limit on indices in Express 4's query changed after 4.21.2, and again after 4.22.1.
const EXPRESS = ['4.17.0', '4.21.2', '4.22.1', lockedVersion('express4'), '5.0.0', lockedVersion('express')]
const KOA = ['2.0.0', '2.14.0', lockedVersion('koa')]
const RELEASES = [
  ...EXPRESS.map((version) => ['express', version]),
  ...KOA.map((version) => ['koa', version]),
]

test.each(RELEASES)('%s@%s answers the same after the swap', (framework, version) => {
  install(`${framework}@${version}`)
  // Node's fetch needs WebAssembly, so only compiling synchronously is taken away.
  const engines = { wasm: [], js: ['--import=data:text/javascript,WebAssembly.Module=null'] }
  for (const [name, flags] of Object.entries(engines)) {
    const { engine, stock, swapped } = JSON.parse(
      app.run(process.execPath, [...flags, 'swap.cjs', framework]),
    )
    expect(engine).toBe(name)
    expect(swapped).toEqual(stock)
    expect((stock.extended ?? stock.defaults)[2]).toContain('"u":{"name":"é x"}')
  }
})

test.each(['urlencoded', 'queryParser'])('on Express 4.16, %s says which release it needs', (name) => {
  install('express@4.16.4')
  const code = `require('percent-codec/express').${name}()`
  expect(() => app.run(process.execPath, ['--input-type=commonjs', '--eval', code])).toThrow(
    'percent-codec/express needs Express 4.17 or later',
  )
})

test("urlencoded takes body-parser's type of options under exactOptionalPropertyTypes", () => {
  app.write(
    'options.mts',
    `import type { OptionsUrlencoded } from '${root}node_modules/@types/body-parser/index.js'
    import { urlencoded } from 'percent-codec/express'
    export const parser = (options: OptionsUrlencoded) => urlencoded(options)`,
  )
  const flags = [
    '--noEmit',
    '--strict',
    '--exactOptionalPropertyTypes',
    '--skipLibCheck',
    '--module',
    'nodenext',
  ]
  const types = ['--types', 'node', '--typeRoots', `${root}node_modules/@types`]
  expect(app.run(`${root}node_modules/.bin/tsc`, [...flags, ...types, 'options.mts'])).toBe('')
})
