import { gzipSync } from 'node:zlib'
import { bodyParser } from '@koa/bodyparser'
import fc from 'fast-check'
import Koa from 'koa'
import { urlencoded } from 'percent-codec/koa'
import { describe, expect, test } from 'vitest'
import { dataTest } from '../support/data.ts'
import { agreeOnGenerated, agreeUnderQsOption } from './generated.ts'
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

async function start(...middleware) {
  const state = { seen: [], arrived: 0 }
  const app = new Koa()
  app.silent = true
  app.use(async (ctx, next) => {
    state.arrived++
    await next().catch((error) => {
      state.seen.push(portrayError(error))
      ctx.status = error.status ?? 500
      ctx.body = { error: portrayError(error) }
    })
  })
  for (const each of middleware) app.use(each)
  app.use((ctx) => {
    const { request, req } = ctx
    ctx.body = { ...report(request.body), raw: request.rawBody, node: [req.body, req.rawBody], ...ctx.state }
  })
  state.port = await listen(app.callback())
  return state
}

const pair = (options, ...before) =>
  Promise.all([
    start(...before, bodyParser(options)),
    start(...before, urlencoded(options), bodyParser(options)),
  ])

const apps = await pair()
const ours = apps[1]
const JSON_REQUEST = { body: '{"a":1}', type: 'application/json' }

describe('agrees with @koa/bodyparser', () => {
  test.each(Object.entries(COMMON_REQUESTS))('on %s', (_, request) => same(apps, request))

  dataTest('on the real bodies', async () => {
    for (const body of realBodies()) expect((await same(apps, { body })).status).toBe(200)
  })

  test('on random bodies, dots and depth', async () => {
    const bodies = [
      'a.b.c=1&a[d.e]=2',
      'a.b.c.d.e.f.g.h=1',
      'u[17]=1&v[1234]=2',
      ...fc.sample(wellFormed, 100),
    ]
    for (const body of bodies) await same(apps, { body })
  })

  test('on generated bodies and options', () =>
    agreeOnGenerated({
      choices: {
        encoding: ['utf8'],
        formLimit: [80],
        parsedMethods: [['POST']],
        patchNode: [true],
        enableRawChecking: [true],
        onError: [(error, ctx) => Object.assign(ctx.state, { handled: error.type })],
      },
      start: pair,
    }))

  test('on compressed bodies, sound or not', async () => {
    for (const [encoding, compress] of Object.entries(COMPRESSORS)) {
      expect(parsed(await same(apps, { body: compress('a=%C3%A9'), encoding }))).toEqual({ a: 'é' })
      await same(apps, { body: compress('a=1').subarray(0, -2), encoding })
      expect(parsed(await send(ours.port, { body: '', encoding }))).toEqual({})
    }
    expect((await same(apps, { body: 'a=1', encoding: 'compress' })).status).toBe(415)
  })

  test('at the size limit', async () => {
    const atLimit = 'a='.padEnd(56 * 1024, 'x')
    expect((await same(apps, { body: atLimit })).status).toBe(200)
    expect((await same(apps, { body: gzipSync(atLimit), encoding: 'gzip' })).status).toBe(200)
    for (const request of [
      { body: `${atLimit}x` },
      { body: [atLimit, 'x'] },
      { body: bomb(3), encoding: 'gzip' },
    ]) {
      expect((await same(apps, request)).error).toMatchObject({ status: 413, type: 'entity.too.large' })
    }
  })

  test('on a client that hangs up', async () => {
    const expected = await hangUp(apps[0])
    expect(expected.type).toBe('request.aborted')
    expect(await hangUp(ours)).toEqual(expected)
  })

  test('on names that aim at a prototype', async () => {
    for (const body of POLLUTING) await same(apps, { body })
    expectCleanPrototypes()
  })

  const onError = (error, ctx) => {
    ctx.state.errors = [...(ctx.state.errors ?? []), portrayError(error)]
  }
  const gbk = Buffer.from('a=\xd6\xd0&b=%C3%A9', 'latin1')

  test.each([
    [{}, [JSON_REQUEST, { body: 'a=1', type: `${FORM};` }]],
    [{ formLimit: '1kb' }, [{ body: 'x'.repeat(1024) }, { body: 'x'.repeat(1025) }]],
    [{ formLimit: 2, onError }, [{ body: 'a=1' }, { body: ['a=1'] }]],
    [{ parsedMethods: ['DELETE'] }, [{ body: 'a=1' }, { body: 'a=1', method: 'DELETE' }]],
    [{ patchNode: true }, [{ body: 'a=1' }]],
    [{ enableTypes: ['json'] }, [{ body: 'a=1' }]],
    [{ extendTypes: { form: ['text/*'] } }, [{ body: 'a=1', type: 'text/plain' }]],
    [{ detectJSON: (ctx) => ctx.method === 'PUT' }, [{ body: '{"a":1}', method: 'PUT' }, { body: 'a=1' }]],
    [{ extendTypes: { json: [FORM] } }, [{ body: '{"a":1}' }]],
    [{ encoding: 'GBK' }, [{ body: gbk }]],
    [{ encoding: 'utf8' }, [{ body: 'a=é' }]],
  ])('under %o', async (options, requests) => {
    const both = await pair(options)
    for (const request of requests) await same(both, request)
  })

  test.each([
    [{}, (ctx) => Object.assign(ctx.request, { body: {} })],
    [{}, (ctx) => Object.assign(ctx.request, { rawBody: 'earlier' })],
    [{}, (ctx) => Object.assign(ctx, { disableBodyParser: true })],
    [{ enableRawChecking: true }, (ctx) => Object.assign(ctx.req, { body: { earlier: true } })],
    [{ patchNode: true }, (ctx) => Object.assign(ctx.req, { body: { earlier: true } })],
  ])('after other middleware (%#)', async (options, change) => {
    await same(await pair(options, (ctx, next) => change(ctx) && next()), { body: 'a=1' })
  })
})

test.each([false, true])('works after @koa/bodyparser too (patchNode: %s)', async (patchNode) => {
  const both = await Promise.all([
    start(bodyParser({ patchNode })),
    start(bodyParser({ patchNode, enableTypes: ['json'] }), urlencoded({ patchNode })),
  ])
  for (const request of [{ body: 'a.b=1' }, JSON_REQUEST]) await same(both, request)
})

test('works alone, and leaves other requests unread', async () => {
  const { port } = await start(urlencoded())
  expect(parsed(await send(port, { body: 'a=1' }))).toEqual({ a: '1' })
  expect((await send(port, JSON_REQUEST)).json).toBeUndefined()
})

test('still reads the standard media type beside extendTypes, which @koa/bodyparser does not', async () => {
  const both = await pair({ extendTypes: { form: ['text/plain'] } })
  const answers = await Promise.all(both.map(({ port }) => send(port, { body: 'a=1' })))
  expect(answers.map(parsed)).toEqual([{}, { a: '1' }])
})

test('refuses too many fields, which @koa/bodyparser drops', async () => {
  const body = fields(1001)
  expect(Object.keys(parsed(await send(apps[0].port, { body })))).toHaveLength(1000)
  expect((await send(ours.port, { body })).error).toMatchObject({ status: 413, type: 'parameters.too.many' })
  const { port } = await start(urlencoded({ parameterLimit: Number.POSITIVE_INFINITY }))
  expect(Object.keys(parsed(await send(port, { body })))).toHaveLength(1001)
})

test('reads a body as qs does under the option qs', () =>
  agreeUnderQsOption({ allowDots: true }, async (qs) => {
    const { port } = await start(urlencoded({ qs: { arrayLimit: 100, ...qs } }))
    return [(body) => send(port, { body })]
  }))

test("gives a decoder in the option qs a fallback that knows the body's charset", async () => {
  const { port } = await start(urlencoded({ qs: { decoder: (text, decode) => `<${decode(text)}>` } }))
  expect(parsed(await send(port, { body: 'a=%D6%D0', type: `${FORM}; charset=gbk` }))).toEqual({
    '<a>': '<中>',
  })
})

test('keeps a long list a list', async () => {
  const body = fields(25, () => 'a[]=x')
  expect(Array.isArray(parsed(await send(apps[0].port, { body })).a)).toBe(false)
  expect(parsed(await send(ours.port, { body })).a).toEqual(Array(25).fill('x'))
})

test('keeps a bad escape as written, and decodes the rest', async () => {
  expect(parsed(await send(ours.port, { body: 'a=50%+caf%C3%A9&b=%E9%20x' }))).toEqual({
    a: '50% café',
    b: '%E9 x',
  })
})

test.each(MISLABELLED)('reads sound UTF-8 that is labelled %s as the original does', async (label) => {
  const answer = await same(apps, { body: 'n=caf%C3%A9&r=é', type: `${FORM}; charset=${label}` })
  expect(parsed(answer)).toEqual({ n: 'café', r: 'é' })
})

test('honours a charset, declared or set', async () => {
  const body = 'a=%93%FA%96%7B'
  expect(parsed(await send(ours.port, { body, type: `${FORM}; charset=Shift_JIS` }))).toEqual({ a: '日本' })
  const { port } = await start(urlencoded({ encoding: 'shift_jis' }))
  expect(parsed(await send(port, { body }))).toEqual({ a: '日本' })
  const unknown = { body, type: `${FORM}; charset=klingon` }
  expect(parsed(await send(port, unknown))).toEqual({ a: '日本' })
  expect(parsed(await send(ours.port, unknown))).toEqual({ a: '%93%FA%96{' })
  const { error } = await send((await start(urlencoded({ encoding: 'klingon' }))).port, { body })
  expect(error).toMatchObject({ status: 415, type: 'charset.unsupported', charset: 'klingon' })
})

test('notices a client that hangs up within a compressed body', async () => {
  expect((await hangUp(ours, gzipSync('a=1'), 'Content-Encoding: gzip\r\n')).type).toBe('request.aborted')
})

test('refuses a name that V8 cannot hash', async () => {
  expect((await send(ours.port, { body: 'n'.repeat(16_384) })).error).toMatchObject({
    status: 413,
    code: 'NAME_TOO_LONG',
  })
})

test('refuses a limit that it cannot read', () => {
  expect(() => urlencoded({ formLimit: 'large' })).toThrow(TypeError)
  expect(() => urlencoded({ parameterLimit: 0 })).toThrow(TypeError)
})
