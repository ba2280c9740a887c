// The packed package in a browser, by way of two bundlers, under three Content Security Policies.
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { chromium } from 'playwright-core'
import { afterAll, beforeAll, describe, test } from 'vitest'
import { App, expectConformance, ON_WASM, onJs } from './installed.ts'

const app = App.fromTarball()

let browser: Awaited<ReturnType<typeof chromium.launch>>

beforeAll(async () => {
  const executablePath = process.env.CHROMIUM ?? app.run('sh', ['-c', 'command -v chromium']).trim()
  browser = await chromium.launch({ executablePath })
})
afterAll(() => browser?.close())

/** Serves a built folder, and returns the report of its page. */
async function visit(folder, { policy, before } = {}) {
  const server = createServer((request, response) => {
    const path = app.path(folder + new URL(request.url, 'http://localhost').pathname)
    if (!existsSync(path)) return response.writeHead(404).end()
    if (policy) response.setHeader('content-security-policy', policy)
    response.setHeader('content-type', path.endsWith('.html') ? 'text/html' : 'text/javascript')
    response.end(readFileSync(path))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const page = await browser.newPage()
  try {
    if (before) await page.addInitScript(before)
    await page.goto(`http://127.0.0.1:${server.address().port}/index.html`)
    return await page.evaluate('window.report')
  } finally {
    await page.close()
    server.close()
  }
}

const BUNDLERS = {
  esbuild: (outdir, entry) =>
    app.bundle({
      entryPoints: ['page.js', 'index.html'],
      loader: { '.html': 'copy' },
      alias: { 'percent-codec': entry },
      splitting: true,
      minify: true,
      outdir,
    }),
  Vite: (outDir, entry) =>
    app.buildWithVite({ resolve: { alias: { 'percent-codec': entry } }, build: { outDir } }),
}

describe.each(Object.keys(BUNDLERS))('bundled by %s', (bundler) => {
  const [main, pure] = [`${bundler}-main`, `${bundler}-pure`]
  const policy = "script-src 'self'"

  beforeAll(async () => {
    await BUNDLERS[bundler](main, 'percent-codec')
    await BUNDLERS[bundler](pure, 'percent-codec/pure')
  })

  test('with no policy', async () => {
    expectConformance(await visit(main), ON_WASM, { violations: [] })
  })

  test('with a policy that allows Wasm', async () => {
    expectConformance(await visit(main, { policy: `${policy} 'wasm-unsafe-eval'` }), ON_WASM, {
      violations: [],
    })
  })

  test('with a policy that blocks Wasm, it falls back', async () => {
    expectConformance(await visit(main, { policy }), onJs(/Content Security/i), { violations: ['wasm-eval'] })
  })

  test('the pure entry raises no violation', async () => {
    expectConformance(await visit(pure, { policy }), onJs(/pure/), { violations: [] })
  })

  test('on a page that has an AMD loader', async () => {
    const before =
      'window.define = Object.assign(() => { throw new Error("define was called") }, { amd: {} })'
    expectConformance(await visit(main, { before }), ON_WASM, { violations: [] })
  })
})
