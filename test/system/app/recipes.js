// Runs one of the manual's recipes, compiled to recipe.js, on its framework, and prints the engine.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { createHmac } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { engine, readForm } from 'percent-codec'
import { readIncomingForm } from 'percent-codec/node'

const recipe = await import('./recipe.js')
const FORM = 'application/x-www-form-urlencoded'
/** The frameworks' own parsers would leave this value undecoded, or write U+FFFD. */
const BODY = 'tags=5%+caf%C3%A9%E9'
const PARSED = { tags: '5% café%E9' }

function post(body, { url = 'http://localhost/', type = FORM, headers } = {}) {
  const init = { method: 'POST', body, duplex: 'half', headers: { 'content-type': type, ...headers } }
  return new Request(url, init)
}

const answer = async (pending) => {
  const response = await pending
  return response.ok ? response.json() : response.status
}

/** With no Content-Length, so that the limit is met while reading. */
const tooLarge = () => ReadableStream.from(Array(20).fill(Buffer.alloc(2 ** 16, 'a')))

const LONG_NAME = `${'n'.repeat(16_384)}=1`
const MULTIPART = 'multipart/form-data; boundary=E'
const upload = (text) => `--E\r\nContent-Disposition: form-data; name="tags"\r\n\r\n${text}\r\n--E--`

async function overHttp(server, check) {
  const url = `http://127.0.0.1:${server.address().port}/`
  await check((body, type, path = '') => answer(fetch(post(body, { url: url + path, type }))))
  server.close().closeAllConnections()
}

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return server
}

async function checkReader(send) {
  assert.equal(await send('{}', 'application/json'), 415)
  assert.deepEqual(await send(BODY), PARSED)
  assert.equal(await send(LONG_NAME), 413)
  assert.equal(await send(tooLarge()), 413)
}

async function nest(checkMore) {
  await overHttp(await recipe.app.listen(0, '127.0.0.1'), async (send) => {
    assert.deepEqual(await send(BODY), { body: PARSED, rawBody: BODY })
    assert.deepEqual(await send('{"a": 1}', 'application/json'), { body: { a: 1 }, rawBody: '{"a": 1}' })
    assert.equal(await send(LONG_NAME), 413)
    await checkMore(send)
    assert.equal(await send(tooLarge()), 413)
  })
}

/** What the recipe logs of one request. It runs in a process of its own, since pino writes straight to the descriptor. */
function logged() {
  const log = execFileSync(process.execPath, [...process.execArgv, 'logged.js'], { encoding: 'utf8' })
  assert.doesNotMatch(log, /hidden/)
  return log
}
const MASKED = '/in?token=REDACTED&next=%2Fcb%3Fsig%3DREDACTED&q=caf%E9'

const CHECKS = {
  morgan() {
    const ending = `"GET ${MASKED} HTTP/1.1" 302 - "https://h.example/?password=REDACTED" "Bot"\n`
    assert.equal(logged().split('] ')[1], ending)
  },

  'pino-http'() {
    const { req, res } = JSON.parse(logged())
    assert.deepEqual({ req, res }, { req: { method: 'GET', url: MASKED }, res: { statusCode: 302 } })
  },

  'NestJS on Express': () =>
    nest(async (send) => {
      assert.equal(await send('a&'.repeat(1000)), 413)
      assert.deepEqual(await send(upload('a'), MULTIPART, 'upload'), { tags: 'a' })
      assert.equal(await send(upload('forged'), MULTIPART, 'upload'), 403)
      assert.equal(await send('--E', MULTIPART, 'upload'), 400)
      assert.equal(await send('a', 'text/csv', 'upload'), 415)
      assert.equal(await send(upload('a'.repeat(2 ** 20)), MULTIPART, 'upload'), 413)
    }),

  'NestJS on Fastify': () => nest(async (send) => assert.equal(await send('__proto__=1'), 400)),

  async Hono() {
    const app = recipe.default.post('/signed', (c) => readForm(c.req.raw, { verify: () => false }))
    const send = (body, type, path = '') =>
      answer(app.request(post(body, { type, url: `http://localhost/${path}` })))
    await checkReader(send)
    for (const path of ['', 'checked']) {
      assert.deepEqual(await send('tags=a', FORM, path), { tags: 'a' })
      assert.deepEqual(await send(upload('a'), MULTIPART, path), { tags: 'a' })
      assert.equal(await send(LONG_NAME, FORM, path), 413)
      assert.equal(await send('--E', MULTIPART, path), 400)
    }
    assert.equal(await send(BODY, FORM, 'signed'), 403)
  },

  'node:http': async () => overHttp(await listening(recipe.default), checkReader),

  async h3() {
    const { createApp, defineEventHandler, toNodeListener, toWebHandler } = await import('h3')
    const app = createApp().use(recipe.default)
    await checkReader((body, type) => answer(toWebHandler(app)(post(body, { type }))))
    await overHttp(await listening(createServer(toNodeListener(app))), checkReader)

    const mistaken = createApp().use(
      defineEventHandler(({ node }) => readIncomingForm(node.req).catch(String)),
    )
    for (const headers of [{}, { 'content-length': BODY.length }]) {
      const response = await toWebHandler(mistaken)(post(BODY, { headers }))
      assert.match(await response.text(), /^TypeError: .* readRawBody\(event\) in h3/)
    }

    const { H3, toNodeHandler } = await import('h3-2/node')
    const newer = new H3({ silent: true }).post('/', (event) => readForm(event.req))
    await checkReader((body, type) => answer(newer.fetch(post(body, { type }))))
    await overHttp(await listening(createServer(toNodeHandler(newer))), checkReader)
  },

  // https://docs.aws.amazon.com/apigateway/latest/developerguide/http-api-develop-integrations-lambda.html
  async 'API Gateway'() {
    async function read(event) {
      const { statusCode, body } = await recipe.default({ version: '2.0', routeKey: '$default', ...event })
      return statusCode === 200 ? JSON.parse(body) : statusCode
    }
    assert.deepEqual(await read({ body: btoa(BODY), isBase64Encoded: true }), PARSED)
    assert.deepEqual(await read({ body: 'q=é', isBase64Encoded: false }), { q: 'é' })
    assert.deepEqual(await read({ isBase64Encoded: false }), {})
    assert.equal(await read({ body: LONG_NAME, isBase64Encoded: false }), 413)
  },

  /** Slack's own library judges each request too. */
  async "Slack's signature"() {
    const { isValidSlackRequest } = (await import('@slack/bolt')).default
    const now = Math.floor(Date.now() / 1000)
    const sign = (time, body) =>
      `v0=${createHmac('sha256', 'secret').update(`v0:${time}:${body}`).digest('hex')}`
    for (const [time, signature, isValid] of [
      [now, sign(now, BODY), true],
      [now, sign(now, 'tags=other'), false],
      [now - 400, sign(now - 400, BODY), false],
      [now, 'v0=', false],
    ]) {
      const headers = { 'x-slack-request-timestamp': time, 'x-slack-signature': signature }
      assert.equal(isValidSlackRequest({ signingSecret: 'secret', body: BODY, headers }), isValid)
      const read = recipe.default(post(BODY, { headers }), 'secret')
      if (isValid) assert.deepEqual({ ...(await read) }, PARSED)
      else await assert.rejects(read, { status: 403 })
    }
    await assert.rejects(recipe.default(post(BODY), 'secret'), { status: 403 })
  },
}

await CHECKS[process.argv[2]]()
console.log(engine().name)
