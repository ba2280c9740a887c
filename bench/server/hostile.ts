// What a body made to be slow costs each reader, against an ordinary body of the same size. There is
// no socket here, whose fixed cost would flatter the ratio.
import assert from 'node:assert/strict'
import { IncomingMessage } from 'node:http'
import { brotliCompressSync, gzipSync } from 'node:zlib'
import Fastify from 'fastify'
import { readForm } from 'percent-codec'
import { urlencoded } from 'percent-codec/express'
import { formbody } from 'percent-codec/fastify'
import * as forKoa from 'percent-codec/koa'
import { readIncomingForm } from 'percent-codec/node'
import * as qs from 'percent-codec/qs'
import * as querystring from 'percent-codec/querystring'
import { nestedBodies } from '../form-bodies.ts'
import { makeText, type Sample, seeded } from '../inputs.ts'
import { race, times } from '../measure.ts'
import { detail, range } from '../report.ts'

type Headers = Record<string, string>
/** Rejects with an error that has a `status` when the body is refused. */
type Read = (body: Buffer, headers: Headers) => Promise<unknown>

const FORM = 'application/x-www-form-urlencoded'
const CEILING = 8
const MEBIBYTE = 2 ** 20
const random = seeded(11)

/** As many fields as fit the size. */
function fill(size: number, field: (index: number) => string): Buffer {
  let text = field(0)
  for (let i = 1; ; i++) {
    const next = field(i)
    if (text.length + 1 + next.length > size) return Buffer.from(text)
    text += `&${next}`
  }
}

const prose = () => new URLSearchParams({ '': makeText('french', 70, random) }).toString()

/** Ordinary bodies. Fields of about 110 bytes are, at Express's size limit, just within its 1,000. */
const ORDINARY = {
  'long fields': (size: number) => fill(size, (i) => `a_field_${i}${prose()}`),
  'long nested fields': (size: number) => fill(size, (i) => `rows[${i >> 2}][column_${i & 3}]${prose()}`),
  'nested API calls': (size: number, calls: string[]) =>
    fill(size, (i) => calls[i % calls.length].replace(/(^|&)([^=[&]+)/g, `$1rows[${i}][$2]`)),
}

/** Indices that share a bucket in any Map of up to 16,384 items, by V8's `ComputeUnseededHash`. */
function collidingIndices(count: number): number[] {
  const found: number[] = []
  for (let index = 0; found.length < count; index++) {
    let hash = ~index + (index << 15)
    hash = Math.imul(hash ^ (hash >>> 12), 5)
    hash = Math.imul(hash ^ (hash >>> 4), 2057)
    if (((hash ^ (hash >>> 16)) & 0x1fff) === 0) found.push(index)
  }
  return found
}

const colliding = collidingIndices(80_000)
const inOneValue = (size: number, filler: string) => Buffer.from('a='.padEnd(size, filler), 'latin1')
const labelled = (charset: string) => ({ 'content-type': `${FORM}; charset=${charset}` })

const SLOW_BODIES: Record<string, [make: (size: number) => Buffer, headers?: Headers]> = {
  '19 nested `[989]`': [(size) => fill(size, (i) => `k${1000 + i}${'[989]'.repeat(19)}=1`)],
  '19 nested `[999]`': [(size) => fill(size, (i) => `k${1000 + i}${'[999]'.repeat(19)}=1`)],
  'names 32 deep': [(size) => fill(size, (i) => `k${1000 + i}${'[a]'.repeat(32)}=1`)],
  '`a[N]` with chosen N': [(size) => fill(size, (i) => `a[${colliding[i]}]=`)],
  '`a=%E0` repeated': [(size) => fill(size, () => 'a=%E0')],
  '`%E0` repeated in one value': [(size) => inOneValue(size, '%E0')],
  'names of 16,400 characters': [(size) => fill(size, () => `${'n'.repeat(16_391)}${1e8 + random(9e8)}=1`)],
  '`a=%E0` as GBK': [(size) => fill(size, () => 'a=%E0'), labelled('gbk')],
  '0xFF as ISO-2022-JP': [(size) => inOneValue(size, '\xff'), labelled('iso-2022-jp')],
  '0xFF as GBK, in Brotli': [
    (size) => brotliCompressSync(inOneValue(size, '\xff')),
    { ...labelled('gbk'), 'content-encoding': 'br' },
  ],
  'gzip of 50 MiB': [() => gzipSync(Buffer.alloc(50 * MEBIBYTE, 'a')), { 'content-encoding': 'gzip' }],
}

function incoming(body: Buffer, headers: Headers): IncomingMessage {
  const request = Object.assign(new IncomingMessage({ readable: true } as never), { headers, complete: true })
  request.push(body)
  request.push(null)
  return request
}

function inExpress(extended: boolean): Read {
  const parser = urlencoded({ extended })
  return (body, headers) =>
    new Promise((resolve, reject) => {
      const request = incoming(body, headers)
      parser(request, undefined as never, (error) => (error ? reject(error) : resolve(request)))
    })
}

function inKoa(): Read {
  const parser = forKoa.urlencoded()
  return async (body, headers) => {
    const ctx = { method: 'POST', req: incoming(body, headers), request: {}, is: () => FORM }
    await parser(ctx as never, async () => {})
    return ctx
  }
}

function inFastify(): Read {
  const app = Fastify()
    .register(formbody)
    .post('/', async () => '')
  return async (payload, headers) => {
    const { statusCode } = await app.inject({ method: 'POST', url: '/', headers, payload })
    if (statusCode !== 200) throw Object.assign(new Error('refused'), { status: statusCode })
  }
}

const fetching =
  (nested: boolean): Read =>
  (body, headers) =>
    readForm(new Request('http://localhost/', { method: 'POST', body, headers }), { nested })

const READERS: [name: string, size: number, ordinary: keyof typeof ORDINARY, read: Read][] = [
  ['Express', 102_400, 'long fields', inExpress(false)],
  ['Express, extended', 102_400, 'long nested fields', inExpress(true)],
  ['Fastify', MEBIBYTE, 'long fields', inFastify()],
  ['Koa', 57_344, 'long nested fields', inKoa()],
  ['`readForm`', MEBIBYTE, 'long fields', fetching(false)],
  ['`readForm`, nested', 102_400, 'long nested fields', fetching(true)],
  ['`readForm`, nested', MEBIBYTE, 'long nested fields', fetching(true)],
  ['`readForm`, nested', 102_400, 'nested API calls', fetching(true)],
  ['`readForm`, nested', MEBIBYTE, 'nested API calls', fetching(true)],
  [
    '`readIncomingForm`',
    MEBIBYTE,
    'long fields',
    (body, headers) => readIncomingForm(incoming(body, headers)),
  ],
  ['`querystring.parse`', MEBIBYTE, 'long fields', async (body) => querystring.parse(body.toString())],
  ['`qs.parse`', 102_400, 'long nested fields', async (body) => qs.parse(body.toString())],
  ['`qs.parse`', MEBIBYTE, 'long nested fields', async (body) => qs.parse(body.toString())],
]

/** Takes several bodies by turns, and notes the status that they get. */
function contender(read: Read, bodies: Buffer[], extra: Headers = {}) {
  const state = { status: 0, turn: 0, run }
  async function run() {
    const body = bodies[state.turn++ % bodies.length]
    const headers = { 'content-type': FORM, 'content-length': `${body.length}` }
    try {
      await read(body, { ...headers, ...extra })
      state.status = 200
    } catch (error) {
      if (!error.status) throw error
      state.status = error.status
    }
  }
  return state
}

export async function hostileCost(samples: Sample[], only: RegExp): Promise<string> {
  const slowest: { time: number; ratio: number }[] = []
  for (const [name, size, ordinary, read] of READERS.filter(([name]) => only.test(name))) {
    const several = (make: () => Buffer, headers?: Headers) =>
      contender(read, Array.from({ length: headers ? 1 : 4 }, make), headers)
    const bodies = Object.entries(SLOW_BODIES).filter(
      ([, [, headers]]) => !headers || !name.includes('.parse'),
    )
    const contenders = [
      several(() => ORDINARY[ordinary](size, nestedBodies(samples))),
      ...bodies.map(([, [make, headers]]) => several(() => make(size), headers)),
    ]
    const [usual, ...slow] = Object.values(
      await race(Object.fromEntries(contenders.map(({ run }, i) => [i, run]))),
    )
    assert.equal(contenders[0].status, 200, `${name} refuses the ordinary body`)

    const cells = slow.map((time, i) => {
      const verdict = time / usual > CEILING ? `, over ${CEILING}x` : ''
      return `${bodies[i][0]}: ${times(time / usual)} (${contenders[i + 1].status})${verdict}`
    })
    detail(`${name}, ${size / 1024} KiB of ${ordinary}\n  ${cells.join('\n  ')}`)
    const time = Math.max(...slow)
    slowest.push({ time, ratio: time / usual })
  }
  const ratios = range(slowest.map(({ ratio }) => ratio))
  const milliseconds = Math.ceil(Math.max(...slowest.map(({ time }) => time)) / 1e6)
  return `A reader's slowest body takes ${ratios} as long as an ordinary one of its size, and at most ${milliseconds} ms for 1 MiB.`
}
