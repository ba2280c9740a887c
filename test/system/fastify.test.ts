// The packed drop-in on each kind of Fastify: the ends of its range, the move to `routerOptions`, and too old.
import { expect, test } from 'vitest'
import { App, lockedVersion } from './installed.ts'

const app = App.fromTarball()

test.each([
  ['4.10.0', '7.4.0', 'top'],
  ['4.29.1', '7.4.0', 'top'],
  ['5.0.0', '8.0.2', 'top'],
  ['5.4.0', '8.0.2', 'top'],
  ['5.5.0', '8.0.2', 'routerOptions'],
  [lockedVersion('fastify'), '9.0.2', 'routerOptions'],
])('Fastify %s answers as with @fastify/formbody %s', (fastify, formbody, place) => {
  app.install(`fastify@${fastify}`, `@fastify/formbody@${formbody}`)
  expect(app.run(process.execPath, ['fastify-swap.js', place])).toBe('wasm\n')
})

test.each(['3.29.5', '4.9.2'])('Fastify %s says at start-up which versions are needed', (version) => {
  app.install(`fastify@${version}`)
  const code = `import Fastify from 'fastify'
    import formbody from 'percent-codec/fastify'
    Fastify().register(formbody).ready((error) => console.log(error?.message))`
  expect(app.run(process.execPath, ['--input-type=module', '--eval', code])).toContain(
    `expected '^4.10.0 || 5.x' fastify version, '${version}' is installed`,
  )
})
