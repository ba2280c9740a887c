// The packed package under Jest with no set-up, where it is CommonJS in a realm of its own.
import { beforeAll, expect, test } from 'vitest'
import { App, tool } from './installed.ts'

const app = App.fromTarball()

beforeAll(async () => {
  for (const name of ['fastify', 'koa']) app.link(name)
  for (const name of ['jest-environment-jsdom', 'whatwg-fetch']) app.link(name, tool(name))
  await app.bundle({ entryPoints: ['conformance.js'], format: 'cjs', outfile: 'conformance.cjs' })
})

test.each(['node', 'jsdom'])('in the environment %s', (environment) => {
  const args = [
    `--env=${environment}`,
    `--testRegex=jest-${environment}.cjs`,
    '--testTimeout=120000',
    '--json',
  ]
  const output = app.run(process.execPath, [
    tool('jest/bin/jest.js'),
    '--cacheDirectory=cache',
    '--no-watchman',
    ...args,
  ])
  expect(JSON.parse(output)).toMatchObject({ numTotalTests: 5, numPassedTests: 5 })
})
