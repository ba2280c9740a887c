// Serves the playground, and runs the tests of playground/ in each browser. A browser starts once for all of them.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { charsetTests } from './playground/charsets.ts'
import { controlTests } from './playground/controls.ts'
import { convertTests } from './playground/convert.ts'
import { innerTests } from './playground/inner.ts'
import { largeTests } from './playground/large.ts'
import { Page } from './playground/page.ts'
import { pastedTests } from './playground/pasted.ts'
import { safetyTests } from './playground/safety.ts'
import { urlTests } from './playground/url.ts'
import { DRIVERS } from './webdriver.ts'

let address: string

beforeAll(async () => {
  const server = spawn(process.execPath, ['--import', 'tsx', 'examples/playground/serve.ts'], {
    env: { ...process.env, PORT: '0' },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const [greeting] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')])
  address = /http:\/\/127\.0\.0\.1:\d+/.exec(greeting)[0]
  return () => server.kill()
})

test('the server gives out the page and the build, and nothing else', async () => {
  const status = async (path) => (await fetch(address + path)).status
  expect(await status('/')).toBe(200)
  expect(await status('/dist/index.js')).toBe(200)
  expect(await status('/package.json')).toBe(404)
  expect(await status('/dist/..%2Fpackage.json')).toBe(404)
})

describe.each(Object.keys(DRIVERS))('in %s,', (name) => {
  const page = new Page()
  let home = ''

  beforeAll(async () => {
    home = mkdtempSync(join(tmpdir(), 'playground-'))
    page.address = address
    page.driver = await DRIVERS[name](home, new URL('/dist/index.js', address))
    await page.open()
  })
  afterAll(async () => {
    await page.driver?.close()
    rmSync(home, { recursive: true, force: true, maxRetries: 5 })
  })
  beforeEach(() => page.reset())
  afterEach(async () => expect(await page.takeProblems()).toEqual([]))

  test('the page names its engine', async () => {
    const label = name.endsWith('without Wasm') ? /^JavaScript \(.+\)$/ : /^WebAssembly SIMD$/
    expect(await page.text('#engine')).toMatch(label)
  })

  describe('encoding and decoding', () => convertTests(page))
  describe('charsets', () => charsetTests(page))
  describe('a URL', () => urlTests(page))
  describe('a pasted text', () => pastedTests(page))
  describe('inner links', () => innerTests(page))
  describe('the controls', () => controlTests(page))
  describe('200 KB', () => largeTests(page))
  describe('safety', () => safetyTests(page))
})
