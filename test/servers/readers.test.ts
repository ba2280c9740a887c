import { once } from 'node:events'
import http2 from 'node:http2'
import { Readable } from 'node:stream'
import { deflateSync, gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { parseForm, readForm } from 'percent-codec'
import { charset } from 'percent-codec/charset'
import { readIncomingForm } from 'percent-codec/node'
import { describe, expect, test, vi } from 'vitest'
import { dataTest } from '../support/data.ts'
import { answer, SERVERS, startReader } from './readers.ts'
import {
  bomb,
  COMPRESSORS,
  expectCleanPrototypes,
  FORM,
  fields,
  hangUp,
  listen,
  POLLUTING,
  parsed,
  realBodies,
  report,
  send,
  wellFormed,
} from './support.ts'

const ALREADY_READ = /The request body has already been read: pass .* to parseForm/

describe.each(Object.entries(SERVERS))('%s', async (name, handler) => {
  const { app, post, refuses } = await startReader(handler)
  const gives = async (request, options, text = request.body) =>
    expect(await post(request, options)).toEqual({
      status: 200,
      ...report(parseForm(text, { nested: options?.nested })),
    })

  test.each([
    ['n=J%F6rg&charset=windows-1252', '', {}, 'Jörg'],
    ['n=J%F6rg&charset=windows-1252', '', { invalid: 'throw', nested: true }, 'Jörg'],
    ['_charset_=GBK&n=%D6%D0&charset=latin1', '', {}, '中'],
    ['n=J%C3%B6rg&charset=windows-1252', '', {}, 'Jörg'],
    ['n=J%F6rg', '', {}, 'J%F6rg'],
    ['n=J%F6rg&charset=klingon', '', {}, 'J%F6rg'],
    ['n=J%F6rg&charset=gbk&charset=latin1', '', {}, 'J%F6rg'],
    ['n=J%F6rg&charset=latin1', '', { charset: charset('utf-8') }, 'J%F6rg'],
    ['n=J%F6rg&charset=latin1', '; charset=utf-8', {}, 'J%F6rg'],
    ['n=J%F6rg', '; charset=ISO-8859-1', {}, 'Jörg'],
    ['n=J%C3%B6rg+5%', '; charset=us-ascii', {}, 'Jörg 5%'],
    ['n=%C3%B6', '; charset=gbk', {}, '枚'],
    ['n=%C3%B6', '', { charset: charset('latin1') }, 'Ã¶'],
  ])('finds the charset of %s%s with %j', async (body, label, options, expected) => {
    expect(parsed(await post({ body, type: FORM + label }, options)).n).toBe(expected)
  })

  test('shows `verify` the inflated bytes first, and stops if it objects', async () => {
    const body = 'text=a+b%2fc&x=%E9'
    const seen = []
    await gives(
      { body: gzipSync(body), encoding: 'gzip' },
      { verify: (bytes) => seen.push(Buffer.from(bytes)) > 0 },
      body,
    )
    expect(seen).toEqual([Buffer.from(body)])
    const verify = () => Promise.reject(Object.assign(new Error('forged'), { status: 401 }))
    expect((await post({ body }, { verify, maxFields: 0 })).status).toBe(401)
    expect((await post({ body }, { verify: true })).error.name).toBe('TypeError')
  })

  test.each([[false], [undefined], [null], [''], [0], [1], ['true'], [{}]])(
    'refuses a body, unparsed, for which `verify` gives %j',
    async (verdict) => {
      for (const verify of [() => verdict, async () => verdict]) {
        for (const body of ['a=1', '']) await refuses({ body }, { verify, maxFields: 0 }, 403, 'UNVERIFIED')
        expect((await post({ body: 'a=1' }, { verify })).error.message).toContain(
          '"verify" did not return true',
        )
      }
    },
  )

  test('takes the options on shape', async () => {
    const options = { nested: true, dots: true, lists: ['t'], duplicates: 'last' }
    expect(parsed(await post({ body: 'u.t=a&ok=0&ok=1' }, options))).toEqual({ u: { t: ['a'] }, ok: '1' })
    const labelled = { body: 't=%F6&charset=latin1' }
    expect(parsed(await post(labelled, { lists: ['t', 'charset'] })).t).toEqual(['ö'])
  })

  dataTest('reads the real bodies', async () => {
    for (const body of realBodies()) await gives({ body }, { nested: true })
  })

  test('reads as parseForm does, in any chunks', async () => {
    for (const [text, size] of fc.sample(fc.tuple(wellFormed, fc.integer({ min: 1, max: 40 })), 50)) {
      const body = `${text}&é=%FF`
      const bytes = Buffer.from(body)
      const chunks = Array.from({ length: bytes.length / size + 1 }, (_, i) =>
        bytes.subarray(i * size, (i + 1) * size),
      )
      await gives({ body: chunks }, { nested: size % 2 === 0 }, body)
    }
    await gives({ body: '' })
    await gives({ method: 'GET' }, undefined, '')
    await gives({ body: '\ufeffa=1', type: 'Application/X-WWW-Form-URLEncoded ; charset=UTF8' })
  })

  test('inflates', async () => {
    const text = fields(20_000)
    const codings = name.includes('Hono') ? ['gzip', 'deflate'] : ['gzip', 'deflate', 'br']
    for (const encoding of codings) {
      await gives({ body: COMPRESSORS[encoding]('a=%C3%A9'), encoding }, undefined, 'a=é')
      await gives({ body: '', encoding })
      await refuses(
        { body: COMPRESSORS[encoding]('a=1').subarray(0, -2), encoding },
        {},
        400,
        'UNREADABLE_BODY',
      )
    }
    await gives({ body: gzipSync(text), encoding: 'X-Gzip' }, undefined, text)
    await gives({ body: 'a=1', encoding: 'identity' })
    await refuses({ body: 'a=1', encoding: 'gzip' }, {}, 400, 'UNREADABLE_BODY')
  })

  test('takes the declared charset before the option', async () => {
    const options = { charset: charset('gbk') }
    const body = Buffer.from('a=%93%FA%96{&b=\x83\x5c', 'latin1')
    expect(parsed(await post({ body, type: `${FORM};charset="Shift_JIS"` }, options))).toEqual({
      a: '日本',
      b: 'ソ',
    })
    expect(parsed(await post({ body: 'a=%C3%A9', type: `${FORM}; charset=utf-8` }, options))).toEqual({
      a: 'é',
    })
    expect(parsed(await post({ body: 'a=%D6%D0' }, options))).toEqual({ a: '中' })
  })

  test.each([
    { type: 'application/json' },
    { type: `${FORM}-not` },
    { type: null },
    { type: `${FORM}; charset=klingon` },
    { type: `${FORM}; charset=UTF-16` },
    { encoding: 'compress' },
    { encoding: 'gzip, gzip' },
    { encoding: 'constructor' },
  ])('refuses %o', (headers) => refuses({ body: 'a=1', ...headers }, {}, 415, 'UNSUPPORTED'))

  test('counts maxBytes exactly, as sent and after inflating', async () => {
    for (const [options, limit] of [
      [undefined, 2 ** 20],
      [{ maxBytes: 3 }, 3],
    ]) {
      const body = 'a='.padEnd(limit, 'x')
      await gives({ body }, options)
      await gives({ body: gzipSync(body, { level: 0 }), encoding: 'gzip' }, options, body)
      await refuses({ body: `${body}x` }, options, 413, 'TOO_LARGE')
      await refuses({ body: [body, 'x'] }, options, 413, 'TOO_LARGE')
      await refuses({ body: gzipSync(`${body}x`), encoding: 'gzip' }, options, 413, 'TOO_LARGE')
    }
    const body = 'a='.padEnd(2 ** 21, 'x')
    await gives({ body: gzipSync(body), encoding: 'gzip' }, { maxBytes: Number.POSITIVE_INFINITY }, body)
  })

  test('stops a bomb while inflating', () =>
    refuses({ body: bomb(), encoding: 'gzip' }, {}, 413, 'TOO_LARGE'))

  test('refuses compressed data that goes on and gives nothing', () =>
    refuses({ body: Array(100).fill(gzipSync('')), encoding: 'gzip' }, { maxBytes: 10 }, 413, 'TOO_LARGE'))

  test("gives each of the parser's limits its status", async () => {
    await refuses({ body: 'a&b&c' }, { maxFields: 2 }, 413, 'TOO_MANY_FIELDS')
    await refuses({ body: 'n'.repeat(8193) }, {}, 413, 'NAME_TOO_LONG')
    await refuses({ body: 'a[b][c]=1' }, { nested: true, maxDepth: 1 }, 400, 'TOO_DEEP')
    await refuses({ body: 'a[__proto__]=1' }, { nested: true }, 400, 'UNSAFE_NAME')
    await refuses({ body: 'a=%' }, { invalid: 'throw' }, 400, 'STRAY_PERCENT')
  })

  test('lets no name reach a prototype', async () => {
    for (const body of POLLUTING) for (const nested of [true, false]) await post({ body }, { nested })
    expectCleanPrototypes()
  })

  test('fails when the client hangs up', async () => {
    app.options = undefined
    const failure = { status: 400, code: 'UNREADABLE_BODY', isPercentError: true }
    expect(await hangUp(app)).toMatchObject(failure)
    expect(await hangUp(app, gzipSync('a=1'), 'Content-Encoding: gzip\r\n')).toMatchObject(failure)
  })
})

const formRequest = (body, headers) =>
  new Request('http://localhost/', {
    method: 'POST',
    body,
    duplex: 'half',
    headers: { 'content-type': FORM, ...headers },
  })

describe('readForm', () => {
  test('stops reading an endless body, even of a cloned request', async () => {
    const cancel = vi.fn()
    const endless = () =>
      new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(4096)), cancel })
    await expect(readForm(formRequest(endless()))).rejects.toMatchObject({ code: 'TOO_LARGE' })
    expect(cancel).toHaveBeenCalledOnce()
    await expect(readForm(formRequest(endless()).clone())).rejects.toMatchObject({ code: 'TOO_LARGE' })
  })

  test('refuses by Content-Length without reading, and does not trust it', async () => {
    const request = formRequest('a=1', { 'content-length': '2000000' })
    await expect(readForm(request)).rejects.toMatchObject({ code: 'TOO_LARGE' })
    expect(request.bodyUsed).toBe(false)
    const stating = (length) =>
      readForm(formRequest('a=123', { 'content-length': length }), { maxBytes: 4 + (length > 5) * 9 })
    await expect(stating(1)).rejects.toMatchObject({ code: 'TOO_LARGE' })
    await expect(stating(6)).rejects.toMatchObject({ code: 'UNREADABLE_BODY' })
  })

  test('fails when a request with no stream is cut off', async () => {
    const cause = new Error('gone')
    const body = new ReadableStream({ pull: (controller) => controller.error(cause) })
    const init = { method: 'POST', headers: { 'content-type': FORM }, body, duplex: 'half' }
    const request = Object.defineProperty(new Request('http://localhost/', init), 'body', {
      value: undefined,
    })
    await expect(readForm(request)).rejects.toMatchObject({ code: 'UNREADABLE_BODY', status: 400, cause })
  })

  test('checks the sum of a long deflated body', async () => {
    const a = 'ÿ'.repeat(200_000)
    const headers = { 'content-type': FORM, 'content-encoding': 'deflate' }
    const request = new Request('http://localhost/', { method: 'POST', headers, body: deflateSync(`a=${a}`) })
    expect(await readForm(request)).toEqual({ a })
  })

  test('throws a TypeError for a wrong call', async () => {
    const used = formRequest('a=1')
    await used.text()
    await expect(readForm(used)).rejects.toThrow(ALREADY_READ)
    await expect(readForm({ headers: {} })).rejects.toThrow(/must be a Fetch Request/)
    await expect(readForm(formRequest(''), { maxBytes: '1mb' })).rejects.toThrow(TypeError)
    await expect(readForm(formRequest(''), { limit: 1 })).rejects.toThrow(/no option "limit"/)
    await expect(readForm(formRequest(ReadableStream.from(['a=1'])))).rejects.toThrow(/must be a Uint8Array/)
  })
})

describe('readIncomingForm', () => {
  test('throws a TypeError for a wrong call', async () => {
    await expect(readIncomingForm(formRequest(''))).rejects.toThrow(/must be an IncomingMessage/)
    const port = await listen(async (request, response) => {
      if (request.url === '/text') request.setEncoding('utf8')
      else await readIncomingForm(request)
      response.end(await readIncomingForm(request).catch(String))
    })
    expect((await send(port, { body: 'a=1' })).text).toMatch(ALREADY_READ)
    expect((await send(port, { body: 'a=1', path: '/text' })).text).toMatch(/^TypeError: .* setEncoding/)
  })

  test('gives no empty form for a body that was set aside', async () => {
    const headers = { 'content-type': FORM }
    const ended = (more) => readIncomingForm(Object.assign(Readable.from([]), { headers }, more))
    for (const kept of [{ rawBody: Buffer.from('a=1') }, { body: 'a=1' }, { body: { a: '1' } }]) {
      await expect(ended(kept)).rejects.toThrow(ALREADY_READ)
    }
    for (const kept of [{}, { body: {} }, { rawBody: Buffer.alloc(0), body: null }]) {
      expect(await ended(kept)).toEqual({})
    }
    await expect(readIncomingForm({ headers, pipe() {}, readableEnded: true })).rejects.toThrow(ALREADY_READ)
    const both = Object.assign(Readable.from([Buffer.from('a=1')]), { headers, body: 'a=1' })
    expect(await readIncomingForm(both)).toEqual({ a: '1' })
  })

  test('fails when the client has hung up before the call', async () => {
    const app = { seen: [], arrived: 0 }
    app.port = await listen((request) => {
      app.arrived++
      request.on('close', () => answer(app, () => readIncomingForm(request)))
    })
    expect(await hangUp(app)).toMatchObject({ code: 'UNREADABLE_BODY' })
  })

  test('reads an HTTP/2 request, and fails when it is cut off', async () => {
    const outcomes = []
    const server = http2.createServer((request) => {
      outcomes.push(readIncomingForm(request).catch((error) => error.code))
    })
    await once(server.listen(0, '127.0.0.1'), 'listening')
    const client = http2.connect(`http://127.0.0.1:${server.address().port}`)
    const open = () => client.request({ ':method': 'POST', 'content-type': FORM }).on('error', () => {})
    open().end('a=1')
    open().write('a=1')
    await vi.waitFor(() => expect(outcomes).toHaveLength(2), { interval: 5, timeout: 10_000 })
    await outcomes[0]
    client.destroy()
    expect(await Promise.all(outcomes)).toEqual([{ a: '1' }, 'UNREADABLE_BODY'])
    server.close()
  })
})
