// The packed package in three browsers, by way of two bundlers, under three Content Security Policies.
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { beforeAll, describe, onTestFinished, test } from 'vitest'
import { PORTABLE } from './app/conformance.js'
import { BROWSERS } from './browsers.ts'
import { App, expectConformance, ON_WASM, onJs } from './installed.ts'

const app = App.fromTarball()

/** Serves a built folder, and returns the report that its page posts. `before` is a script to run first. */
async function visit(browser, folder, { policy, before } = {}) {
  const server = createServer(async (request, response) => {
    if (request.url === '/report') return server.emit('report', await json(request), response.end())
    const path = app.path(folder + request.url)
    if (!/^\/[\w/-]+\.(html|js)$/.test(request.url) || !existsSync(path)) return response.writeHead(404).end()
    const isPage = path.endsWith('.html')
    if (policy) response.setHeader('content-security-policy', policy)
    response.setHeader('content-type', isPage ? 'text/html' : 'text/javascript')
    response.end(readFileSync(path, 'utf8') + (isPage && before ? `<script>${before}</script>` : ''))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const reported = once(server, 'report')
  onTestFinished(
    await BROWSERS[browser](app, new URL(`http://127.0.0.1:${server.address().port}/index.html`)),
  )
  return (await reported)[0]
}

const BUNDLERS = {
  esbuild: (outdir) =>
    app.bundle({
      entryPoints: ['page.js', 'index.html'],
      loader: { '.html': 'copy' },
      splitting: true,
      minify: true,
      outdir,
    }),
  Vite: (outDir) => app.buildWithVite({ build: { outDir } }),
}

describe.each(Object.keys(BUNDLERS))('bundled by %s', (bundler) => {
  const [main, pure] = [`${bundler}-main`, `${bundler}-pure`]
  const policy = "script-src 'self'"

  beforeAll(async () => {
    for (const [folder, entry] of [
      [main, 'percent-codec'],
      [pure, 'percent-codec/pure'],
    ]) {
      app.write('page-codec.js', `export * from '${entry}'`)
      // The other entries bring the main engine with them.
      app.writeEntries('portable', folder === pure ? ['charset'] : Object.keys(PORTABLE))
      await BUNDLERS[bundler](folder)
    }
  })

  describe.each(Object.keys(BROWSERS))('in %s', (browser) => {
    test('with no policy, on a page that has an AMD loader', async () => {
      const before =
        'window.define = Object.assign(() => { throw new Error("define was called") }, { amd: {} })'
      expectConformance(await visit(browser, main, { before }), ON_WASM, { violations: [] })
    })

    test('with a policy that allows Wasm', async () => {
      const report = await visit(browser, main, { policy: `${policy} 'wasm-unsafe-eval'` })
      expectConformance(report, ON_WASM, { violations: [] })
    })

    test('with a policy that blocks Wasm, it falls back', async () => {
      const report = await visit(browser, main, { policy })
      const violations = browser === 'WebKit' ? [] : ['wasm-eval']
      expectConformance(report, onJs(/Content Security|CSP/i), { violations })
    })

    test('the pure entry raises no violation', async () => {
      expectConformance(await visit(browser, pure, { policy }), onJs(/pure/), { violations: [] })
    })
  })
})
