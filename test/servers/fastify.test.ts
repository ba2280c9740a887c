import { PassThrough } from 'node:stream'
import { createBrotliDecompress, createGunzip, createUnzip, gzipSync } from 'node:zlib'
import stockFormbody from '@fastify/formbody'
import fc from 'fast-check'
import Fastify from 'fastify'
import { contentTypeParser, formbody, querystringParser } from 'percent-codec/fastify'
import { describe, expect, test } from 'vitest'
import { dataTest } from '../support/data.ts'
import { agreeOnGenerated, agreeOnGeneratedQueries } from './generated.ts'
import {
  bomb,
  COMMON_REQUESTS,
  COMPRESSORS,
  expectCleanPrototypes,
  FORM,
  fields,
  hangUp,
  listen,
  MISLABELLED,
  POLLUTING,
  parsed,
  portrayError,
  realBodies,
  report,
  same,
  send,
  wellFormed,
} from './support.ts'

async function start(plugin, options, { routerOptions, setUp } = {}) {
  const state = { seen: [], arrived: 0 }
  const app = Fastify({ routerOptions })
  app.register(plugin, options)
  setUp?.(app)
  app.all('/', async (request) => report(request.body))
  app.post('/small', { bodyLimit: 50 }, async (request) => report(request.body))
  app.post('/large', { bodyLimit: 2 ** 20 }, async (request) => report(request.body))
  app.get('/query', async (request) => report(request.query))
  app.setErrorHandler((error, _request, reply) => {
    state.seen.push(portrayError(error))
    reply.code(error.statusCode ?? 500).send({ error: portrayError(error) })
  })
  await app.ready()
  state.port = await listen(app.server.on('request', () => state.arrived++))
  return state
}

const pair = (options, setUp) =>
  Promise.all([
    start(stockFormbody, options, { setUp }),
    start(formbody, options, { setUp, routerOptions: { querystringParser } }),
  ])

const apps = await pair()
const ours = apps[1]

describe('agrees with @fastify/formbody', () => {
  test.each(Object.entries(COMMON_REQUESTS))('on %s', (_, request) => same(apps, request))

  dataTest('on the real bodies', async () => {
    for (const body of realBodies()) expect((await same(apps, { body })).status).toBe(200)
  })

  test('on random bodies and queries', async () => {
    for (const body of ['', ...fc.sample(wellFormed, 100)]) {
      await same(apps, { body })
      await same(apps, { method: 'GET', path: `/query?${body}` })
    }
  })

  test('on generated bodies and options', () =>
    agreeOnGenerated({
      choices: { bodyLimit: [80], parser: [(text) => ({ length: text.length })] },
      start: pair,
      // A parser of one's own sees the body as it is spelled.
      readingOf: ({ parser }) => (parser ? undefined : {}),
    }))

  test('on generated queries', () => agreeOnGeneratedQueries(apps))

  test('on any number of fields', async () => {
    expect(parsed(await same(apps, { body: fields(120_000, () => 'a') })).a).toHaveLength(120_000)
  })

  test("on the server's, the plugin's and a route's limit", async () => {
    const limited = await pair({ bodyLimit: 100 })
    for (const [both, path, limit] of [
      [apps, '/', 2 ** 20],
      [limited, '/', 100],
      [limited, '/small', 50],
      [limited, '/large', 2 ** 20],
    ]) {
      const body = 'a='.padEnd(limit, 'x')
      expect((await same(both, { path, body })).status).toBe(200)
      const refusal = await same(both, { path, body: [body, 'x'] })
      expect(refusal.error).toMatchObject({ statusCode: 413, code: 'FST_ERR_CTP_BODY_TOO_LARGE' })

      const zipped = (text) => send(both[1].port, { path, body: gzipSync(text), encoding: 'gzip' })
      expect((await zipped(body)).status).toBe(200)
      expect(await zipped(`${body}x`)).toEqual(refusal)
    }
  })

  test('on a client that hangs up', async () => {
    const expected = await hangUp(apps[0])
    expect(expected.statusCode).toBe(400)
    expect(await hangUp(ours)).toEqual(expected)
  })

  test('on names that aim at a prototype', async () => {
    for (const body of POLLUTING) {
      await same(apps, { body })
      await same(apps, { method: 'GET', path: `/query?${body}` })
    }
    expectCleanPrototypes()
  })

  test('on a parser of the app’s own', async () => {
    const parser = (text) => {
      if (text === 'bad') throw Object.assign(new Error('refused'), { statusCode: 422 })
      return { text }
    }
    const both = await pair({ parser })
    expect(parsed(await same(both, { body: 'é=%41', type: `${FORM}; charset=gbk` }))).toEqual({
      text: 'é=%41',
    })
    expect((await same(both, { body: 'bad' })).status).toBe(422)
    await expect(start(formbody, { parser: 'x' })).rejects.toThrow('parser must be a function')
  })

  test('on a body that a preParsing hook has inflated', async () => {
    const inflating = async (_request, _reply, payload) => {
      const stream = Object.assign(createGunzip(), { receivedEncodedLength: 0 })
      payload.on('data', (chunk) => {
        stream.receivedEncodedLength += chunk.length
      })
      return payload.pipe(stream)
    }
    const both = await pair({}, (app) => app.addHook('preParsing', inflating))
    for (const body of [gzipSync('a=1'), [gzipSync('a=1')]]) {
      expect(parsed(await same(both, { body, encoding: 'gzip' }))).toEqual({ a: '1' })
    }
  })
})

test('registers as @fastify/formbody, from the module itself too', async () => {
  const app = Fastify()
  await app.register(import('percent-codec/fastify'))
  expect(app.hasPlugin('@fastify/formbody')).toBe(true)
  expect(app.hasContentTypeParser(FORM)).toBe(true)
})

test.each(Object.entries(COMPRESSORS))('inflates %s', async (encoding, compress) => {
  expect(parsed(await send(ours.port, { body: compress('a=%C3%A9'), encoding }))).toEqual({ a: 'é' })
  expect(parsed(await send(ours.port, { body: '', encoding }))).toEqual({})
  expect((await send(ours.port, { body: compress('a=1').subarray(0, -2), encoding })).status).toBe(400)
})

test('stops a bomb while inflating', async () => {
  expect((await send(ours.port, { body: bomb(60), encoding: 'gzip' })).status).toBe(413)
})

test('honours a declared charset', async () => {
  const answer = await send(ours.port, { body: 'a=%D6%D0%CE%C4', type: `${FORM}; charset=GBK` })
  expect(parsed(answer)).toEqual({ a: '中文' })
  expect(parsed(await send(ours.port, { body: 'a=%D6+', type: `${FORM}; charset=klingon` }))).toEqual({
    a: '%D6 ',
  })
})

test.each(MISLABELLED)('reads sound UTF-8 that is labelled %s as the original does', async (label) => {
  const answer = await same(apps, { body: 'n=caf%C3%A9&r=é', type: `${FORM}; charset=${label}` })
  expect(parsed(answer)).toEqual({ n: 'café', r: 'é' })
})

test.each(['UTF-8', 'utf8', 'ISO-8859-1', 'binary', '8bit', 'none', 'identity, identity'])(
  'reads text whose Content-Encoding is %s, as the original does',
  async (encoding) => {
    for (const body of ['n=caf%C3%A9&r=é\r\n', ['a=', '1'], 'a', '']) {
      expect((await same(apps, { body, encoding })).status).toBe(200)
    }
  },
)

test('reads any bytes whose Content-Encoding is UTF-8', async () => {
  expect(parsed(await same(apps, { body: 'a=\x01', encoding: 'UTF-8' }))).toEqual({ a: '\x01' })
})

describe.each(Object.entries(COMPRESSORS))(
  'judges by the bytes whether a hook has inflated %s',
  (encoding, compress) => {
    const withHook = (hook) => start(formbody, {}, { setUp: (app) => app.addHook('preParsing', hook) })
    // The last two start as a stream of Brotli or of deflate could.
    const bodies = [...fc.sample(wellFormed, 20), 'a=é\r\n', '3a=1', 'hb=1']

    test.each([
      ['counts', (stream) => stream.pipe(new PassThrough())],
      ['inflates', (stream) => stream.pipe(encoding === 'br' ? createBrotliDecompress() : createUnzip())],
    ])('one that %s', async (_, through) => {
      const { port } = await withHook(async (request, _reply, payload) =>
        Object.assign(through(payload), { receivedEncodedLength: Number(request.headers['content-length']) }),
      )
      for (const body of bodies) {
        expect(await send(port, { body: compress(body), encoding })).toEqual(await send(ours.port, { body }))
      }
    })
  },
)

test.each([
  [{ body: 'a=1', encoding: 'compress' }, 415, 'UNSUPPORTED'],
  [{ body: gzipSync(gzipSync('a=1')), encoding: 'gzip, gzip' }, 415, 'UNSUPPORTED'],
  [{ body: gzipSync('a=1'), encoding: 'snappy' }, 415, 'UNSUPPORTED'],
  [{ body: 'n'.repeat(16_384) }, 413, 'NAME_TOO_LONG'],
])('refuses what it cannot read (%#)', async (request, status, code) => {
  expect(await send(ours.port, request)).toMatchObject({ status, error: { code } })
})

test('keeps a bad escape as written, and decodes the rest', async () => {
  const body = 'a=50%+caf%C3%A9&b=%E9%20x'
  for (const request of [{ body }, { method: 'GET', path: `/query?${body}` }]) {
    expect(parsed(await send(ours.port, request))).toEqual({ a: '50% café', b: '%E9 x' })
  }
})

test('the query parser never throws', () => {
  const piece = fc.constantFrom(
    '%',
    '%E0',
    '%F0%9F',
    '\ud800',
    '\udc00',
    '&',
    '=',
    '+',
    'é',
    '__proto__',
    '\0',
  )
  fc.assert(fc.property(fc.string({ unit: piece }), (query) => typeof querystringParser(query) === 'object'))
  expect(querystringParser('a&'.repeat(200_000)).a).toHaveLength(200_000)
  expect(Object.keys(querystringParser('n'.repeat(100_000)))[0]).toHaveLength(100_000)
  expect(querystringParser(undefined)).toEqual({})
})

test.each([
  [undefined, 400, 'UNSAFE_NAME'],
  ['remove', 200, ['a']],
  ['ignore', 200, ['a', '__proto__']],
])('contentTypeParser follows onProtoPoisoning: %s', async (onProtoPoisoning, status, expected) => {
  const app = Fastify({ onProtoPoisoning })
  app.addContentTypeParser(FORM, { parseAs: 'buffer' }, contentTypeParser())
  app.post('/', async (request) => Object.keys(request.body))
  const post = (body, more) =>
    app.inject({ method: 'POST', url: '/', headers: { 'content-type': FORM, ...more }, body })
  const response = await post(gzipSync('a=1&__proto__=2'), { 'content-encoding': 'gzip' })
  expect([response.statusCode, response.json().code ?? response.json()]).toEqual([status, expected])
  expect((await post('a=1')).json()).toEqual(['a'])
  expect((await post('a=1', { 'content-encoding': 'compress' })).statusCode).toBe(415)
})
