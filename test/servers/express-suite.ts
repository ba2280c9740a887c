// The tests that Express 4 and 5 share.
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { queryParser, urlencoded } from 'percent-codec/express'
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
  POLLUTING,
  parsed,
  portrayError,
  realBodies,
  report,
  same,
  send,
  wellFormed,
} from './support.ts'

export async function start(express, setUp) {
  const state = { seen: [], arrived: 0 }
  const app = express()
  setUp(app)
  app.all('/query', (request, response) => response.json(report(request.query)))
  app.use((request, response) => response.json({ ...report(request.body), verified: request.verified }))
  app.use((error, request, response, _next) => {
    state.seen.push(portrayError(error))
    // Express 4 parses the query before it adds its own methods to the response.
    response.statusCode = error.status ?? 500
    response.end(JSON.stringify({ error: portrayError(error), ...report(request.body) }))
  })
  state.port = await listen((request, response) => {
    app(request, response)
    state.arrived++
  })
  return state
}

export function pair(express, options, around = (parser) => parser) {
  const parsers = [express.urlencoded, urlencoded]
  return Promise.all(parsers.map((make) => start(express, (app) => app.use(around(make(options))))))
}

export function expressSuite(express) {
  describe.each([{ extended: true }, { extended: false }, undefined])('with %o', async (options) => {
    const apps = await pair(express, options)
    const ours = apps[1]

    test.each(Object.entries(COMMON_REQUESTS))('agrees on %s', (_, request) => same(apps, request))

    test('decodes a body once, even where a name holds "="', async () => {
      await same(apps, { body: 'price[>=]=5&note=x%26admin%3D1&tel=%2B1555' })
    })

    dataTest('agrees on the real bodies', async () => {
      for (const body of realBodies()) expect((await same(apps, { body })).status).toBe(200)
    })

    test('agrees on random bodies', async () => {
      for (const body of fc.sample(wellFormed, 40)) await same(apps, { body })
    })

    test('agrees on compressed bodies, sound or not', async () => {
      for (const [encoding, compress] of Object.entries(COMPRESSORS)) {
        await same(apps, { body: compress('a=%C3%A9&b[]=1'), encoding })
        await same(apps, { body: 'a=1', encoding })
      }
      expect(parsed(await same(apps, { body: gzipSync('a=1'), encoding: 'gzip' }))).toEqual({ a: '1' })
      expect((await same(apps, { body: 'a=1', encoding: 'compress' })).status).toBe(415)
    })

    test('agrees on charsets', async () => {
      await same(apps, {
        body: Buffer.from('caf%E9=\xe9%80+%', 'latin1'),
        type: `${FORM}; charset=ISO-8859-1`,
      })
      expect((await same(apps, { body: 'a=1', type: `${FORM}; charset=gbk` })).status).toBe(415)
      expect((await same(apps, { body: 'a=1', type: 'text/csv; charset=gbk' })).status).toBe(200)
    })

    test('agrees at each limit', async () => {
      const atLimit = `a=${'x'.repeat(102_398)}`
      expect((await same(apps, { body: atLimit })).status).toBe(200)
      for (const request of [
        { body: `${atLimit}x` },
        { body: [atLimit, 'x'] },
        { body: bomb(4), encoding: 'gzip' },
        { body: fields(1001) },
        { body: `${fields(1000)}&` },
      ]) {
        expect((await same(apps, request)).status).toBe(413)
      }
      for (const depth of [32, 33]) await same(apps, { body: `a${'[b]'.repeat(depth)}=1` })
    })

    test('agrees on a client that hangs up', async () => {
      const expected = await hangUp(apps[0])
      expect(expected.type).toBe('request.aborted')
      expect(await hangUp(ours)).toEqual(expected)
    })

    test('lets no name reach a prototype', async () => {
      for (const body of POLLUTING) await same(apps, { body })
      expectCleanPrototypes()
    })

    test('keeps a bad escape as written, and decodes the rest', async () => {
      const body = Buffer.from('a=50%+caf%C3%A9&b=%E9%20x&c=\xff', 'latin1')
      expect(parsed(await send(ours.port, { body }))).toEqual({ a: '50% café', b: '%E9 x', c: '%FF' })
    })

    test('keeps a value that holds a raw ]=', async () => {
      expect(parsed(await send(ours.port, { body: 'next=/s?f[a]=1' }))).toEqual({ next: '/s?f[a]=1' })
    })

    test('refuses a name that V8 cannot hash', async () => {
      const answer = await send(ours.port, { body: `${'n'.repeat(16_384)}=1` })
      expect(answer).toMatchObject({
        status: 413,
        error: { code: 'NAME_TOO_LONG', type: 'entity.too.large' },
      })
    })
  })

  const verify = (request, _response, body, charset) => {
    if (body.includes('forged')) throw new Error('bad signature')
    request.verified = [body.toString('hex'), charset]
  }
  const GENERATED_OPTIONS = {
    extended: [true, true, true, false],
    charsetSentinel: [true],
    defaultCharset: ['iso-8859-1'],
    depth: [0, 1, 3],
    interpretNumericEntities: [true],
    limit: [80],
    parameterLimit: [2, 5, Number.POSITIVE_INFINITY],
    verify: [verify],
  }
  const latin1 = `${FORM}; charset=iso-8859-1`
  const sentinels = ['utf8=%E2%9C%93&a=%C3%B8', 'a=%F8&b=é&utf8=%26%2310003%3B', 'utf8=x&a=1', 'a=utf8']
  const references =
    'a=%26%239786%3B%26%2355357%3B%26%2356832%3B+%26%2355357%3B%26%231114112%3B&%26%2365%3B=1'

  test.each([
    [{ limit: '1kb' }, [{ body: 'x'.repeat(1024) }, { body: 'x'.repeat(1025) }]],
    [{ parameterLimit: 2.5 }, [{ body: 'a&b' }, { body: 'a&b&c' }]],
    [{ parameterLimit: Number.POSITIVE_INFINITY }, [{ body: fields(3000, () => 'a[]=1') }]],
    [{ depth: 1 }, [{ body: 'a[b]=1' }, { body: 'a[b][c]=1' }]],
    [{ depth: null }, [{ body: `a${'[b]'.repeat(5)}=1` }, { body: `a${'[b]'.repeat(6)}=1` }]],
    [{ depth: 0 }, [{ body: 'a[b]=1&[c]=2' }]],
    [{ inflate: false }, [{ body: gzipSync('a=1'), encoding: 'gzip' }]],
    [{ type: ['text/*', 'json'] }, [{ body: 'a=1' }, { body: 'a=1', type: 'text/plain' }]],
    [
      { type: (request) => request.method === 'PUT' },
      [{ body: 'a' }, { body: 'a', method: 'PUT', type: null }],
    ],
    [{ verify }, [{ body: '\ufeffa=%31' }, { body: 'forged' }, { body: 'a=%E9', type: latin1 }]],
    [
      { defaultCharset: 'iso-8859-1' },
      [{ body: 'a=%C3%A9' }, { body: 'a=%C3%A9', type: `${FORM};charset=utf-8` }],
    ],
    [{ charsetSentinel: true }, sentinels.flatMap((body) => [{ body }, { body, type: latin1 }])],
    [{ interpretNumericEntities: true }, [{ body: references }, { body: references, type: latin1 }]],
  ])('agrees under %o', async (options, requests) => {
    const apps = await pair(express, { extended: true, ...options })
    for (const request of requests) await same(apps, request)
  })

  test('agrees on generated bodies and options', () =>
    agreeOnGenerated({
      choices: GENERATED_OPTIONS,
      types: [FORM, FORM, `${FORM}; charset=UTF-8`, latin1],
      start: (options) => pair(express, options),
      readingOf({ defaultCharset, charsetSentinel }, type) {
        if (express.application.lazyrouter) return {}
        const isLatin1 = type === latin1 || (type === FORM && defaultCharset === 'iso-8859-1')
        return { charset: isLatin1 ? 'iso-8859-1' : 'utf-8', charsetSentinel }
      },
    }))

  test.each([{ parameterLimit: 0 }, { parameterLimit: 'x' }, { depth: -1 }, { verify: 'x' }, { limit: 'x' }])(
    'refuses the options %o in the same words',
    (options) => {
      const failure = (make) => {
        try {
          make({ extended: true, ...options })
        } catch (error) {
          return error
        }
      }
      expect(failure(express.urlencoded)).toBeInstanceOf(TypeError)
      expect(failure(urlencoded)).toEqual(failure(express.urlencoded))
    },
  )

  test('answers 400 when a name nests deeper than the stack', async () => {
    const apps = await pair(express, { extended: true, depth: Number.POSITIVE_INFINITY })
    const name = `a${'[b]'.repeat(5459)}`
    expect((await send(apps[1].port, { body: `${name}[c]=1&${name}[d]=2` })).status).toBe(400)
  })

  test('reads a query of any depth that it is allowed', () => {
    const name = `a${'[b]'.repeat(4999)}`
    let value = queryParser({ extended: true, depth: 5000 })(`${name}[c]=1&${name}[d]=2`).a
    for (let depth = 0; depth < 4999; depth++) value = value.b
    expect(value).toEqual({ c: '1', d: '2' })
  })

  test('shares an app with other parsers, and with itself', async () => {
    const any = { type: '*/*' }
    const stacks = [
      (parser) => [express.json(), parser, parser, express.text(any)],
      (parser) => [express.raw(any), parser],
    ]
    for (const around of stacks) {
      const apps = await pair(express, { extended: true }, around)
      await same(apps, { body: 'a[b]=1' })
      await same(apps, { body: '{"a":1}', type: 'application/json' })
    }
  })

  test.each([undefined, { extended: false }])(
    'agrees under a router with no app, with %o',
    async (options) => {
      const apps = await Promise.all(
        [express.urlencoded, urlencoded].map(async (make) => {
          const router = express.Router().use(make(options))
          const port = await listen((request, response) =>
            router(request, response, () => response.end(JSON.stringify(report(request.body)))),
          )
          return { port }
        }),
      )
      for (const request of [{ body: 'a[b]=1' }, { method: 'GET' }]) await same(apps, request)
    },
  )

  describe('queryParser', async () => {
    const withParser = (parser) => start(express, (app) => parser && app.set('query parser', parser))
    const ask = (query) => ({ method: 'GET', path: `/query${query}` })
    const queries = ['', '?', '?price[>=]=5&a[b][c][d][e][f][g][h]=1', '?a[19]=1&b[20]=1&c[999]=1&d[1000]=1']

    test.each([
      [undefined, undefined],
      ['extended', { extended: true }],
      ['simple', { extended: false }],
    ])('agrees with the setting %s', async (setting, options) => {
      const apps = await Promise.all([withParser(setting), withParser(queryParser(options))])
      for (const query of [...queries, ...POLLUTING.map((query) => `?${query}`)]) await same(apps, ask(query))
      await agreeOnGeneratedQueries(apps)
      expectCleanPrototypes()
    })

    test.each([true, false])('drops no field (extended: %s)', async (extended) => {
      const { port } = await withParser(queryParser({ extended }))
      const { a, b } = parsed(await send(port, ask(`?${fields(1500, () => 'a=1')}&b=%E9%20`)))
      expect([a, b]).toEqual([Array(1500).fill('1'), '%E9 '])
    })

    test('takes a parameterLimit and a depth', async () => {
      const { port } = await withParser(queryParser({ extended: true, parameterLimit: 2, depth: 1 }))
      expect(parsed(await send(port, ask('?a[b][c]=1&d=2')))).toEqual({ a: { b: { '[c]': '1' } }, d: '2' })
      expect((await send(port, ask('?a&b&c'))).error).toMatchObject({
        status: 413,
        type: 'parameters.too.many',
      })
    })
  })
}
