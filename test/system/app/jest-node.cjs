const { once } = require('node:events')
const { createServer } = require('node:http')
const { gzipSync } = require('node:zlib')
const { conform } = require('./conformance.cjs')

test.each([
  ['percent-codec', 'wasm'],
  ['percent-codec/pure', 'js'],
])('%s conforms', async (entry, name) => {
  expect(await conform(require(entry), require('./on-node.cjs'))).toMatchObject({
    engine: { name },
    failures: [],
  })
})

/** Each gives a request handler that answers with the form. */
const FRAMEWORKS = {
  async Fastify() {
    const app = require('fastify')().register(require('percent-codec/fastify'))
    await app.post('/', async (request) => request.body).ready()
    return app.routing
  },
  Koa() {
    const Koa = require('koa')
    const echo = (ctx) => Object.assign(ctx, { body: ctx.request.body })
    return new Koa().use(require('percent-codec/koa').urlencoded()).use(echo).callback()
  },
  readIncomingForm: () => async (request, response) =>
    response.end(JSON.stringify(await require('percent-codec/node').readIncomingForm(request))),
}

test.each(Object.keys(FRAMEWORKS))('%s loads a charset, and inflates', async (framework) => {
  jest.resetModules()
  const server = createServer(await FRAMEWORKS[framework]())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  try {
    const response = await fetch(`http://127.0.0.1:${server.address().port}/`, {
      method: 'POST',
      headers: {
        'content-type': 'application/x-www-form-urlencoded; charset=Shift_JIS',
        'content-encoding': 'gzip',
      },
      body: gzipSync('a=%95%5C'),
    })
    expect([response.status, await response.text()]).toEqual([200, '{"a":"表"}'])
    expect(require('percent-codec').engine()).toEqual({ name: 'wasm' })
  } finally {
    server.close().closeAllConnections()
  }
})
