// Servers on loopback, a client that sends exactly what it is given, and the requests that every framework gets.
import { once } from 'node:events'
import { Agent, createServer, request } from 'node:http'
import { connect } from 'node:net'
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { afterAll, expect, vi } from 'vitest'
import { readData } from '../support/data.ts'

export const FORM = 'application/x-www-form-urlencoded'

export const agent = new Agent({ keepAlive: true })
const servers = []

afterAll(() => {
  agent.destroy()
  for (const server of servers) server.close().closeAllConnections()
})

export async function listen(handlerOrServer) {
  const server = typeof handlerOrServer === 'function' ? createServer(handlerOrServer) : handlerOrServer
  servers.push(server)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return server.address().port
}

/** Answers `{ status, ...json }`. A list of chunks is sent without a Content-Length. */
export async function send(port, { body, type = FORM, encoding, method = 'POST', path = '/' }) {
  const headers = { ...(type && { 'content-type': type }), ...(encoding && { 'content-encoding': encoding }) }
  if (body !== undefined && !Array.isArray(body)) headers['content-length'] = Buffer.byteLength(body)
  else if (body) headers['transfer-encoding'] = 'chunked'
  const client = request({ host: '127.0.0.1', port, method, path, headers, agent })
  if (Array.isArray(body)) for (const chunk of body) client.write(chunk)
  client.end(Array.isArray(body) ? undefined : body)
  const [response] = await once(client, 'response')
  // A server that refuses a body may close the connection before all of it is written.
  client.on('error', () => {})
  const text = Buffer.concat(await response.toArray()).toString()
  return { status: response.statusCode, ...(text.startsWith('{') ? JSON.parse(text) : { text }) }
}

/** Sends half of a body, hangs up, and gives what the server then adds to `app.seen`. */
export async function hangUp(app, body = 'a=1&b=2&c=3&d=4', headers = '') {
  app.seen.length = 0
  const before = app.arrived
  const socket = connect(app.port, '127.0.0.1')
  socket.write(
    `POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: ${FORM}\r\n${headers}Content-Length: ${body.length}\r\n\r\n`,
  )
  socket.write(Buffer.from(body).subarray(0, body.length >> 1))
  await vi.waitFor(() => expect(app.arrived).toBeGreaterThan(before), { interval: 5, timeout: 10_000 })
  socket.destroy()
  await vi.waitFor(() => expect(app.seen).toHaveLength(1), { interval: 5, timeout: 10_000 })
  return app.seen[0]
}

/** A parsed value as JSON that keeps what JSON would lose: key order, and every object's prototype. */
export function portray(value) {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return Array.from(value, portray)
  const chain = []
  for (let next = Object.getPrototypeOf(value); next; next = Object.getPrototypeOf(next)) {
    chain.push(next === Object.prototype ? 'Object' : Reflect.ownKeys(next).map(String))
  }
  return { chain, entries: Object.entries(value).map(([key, item]) => [key, portray(item)]) }
}

export const report = (value) => ({ shape: portray(value), json: JSON.stringify(value) })
export const parsed = ({ json }) => JSON.parse(json)

export function portrayError(error) {
  const { name, message, status, statusCode, expose, type, code, limit, expected, charset, body } = error
  return { name, message, status, statusCode, expose, type, code, limit, expected, charset, body }
}

export const realBodies = () => [...new Set(readData('corpus/form-bodies-small.txt').split('\n'))]

export const fields = (count, field = (i) => `f${i}=${i}`) =>
  Array.from({ length: count }, (_, i) => field(i)).join('&')

export const MISLABELLED = ['ISO-8859-1', 'us-ascii', 'gbk', 'utf8mb4', 'utf-16']

export const COMPRESSORS = { gzip: gzipSync, deflate: deflateSync, br: brotliCompressSync }

let member: Buffer | undefined

/** Inflates to 16 MiB for each member. Its end is corrupt, which only a reader that goes on finds. */
export function bomb(members = 64) {
  member ??= gzipSync(Buffer.alloc(2 ** 24, 'a'))
  return Buffer.concat(Array(members).fill(member)).subarray(0, -8)
}

export const POLLUTING = [
  '__proto__=1',
  '__proto__=1&__proto__=2',
  '__proto__[polluted]=1',
  '__proto__.polluted=1',
  '[__proto__]=1&[__proto__]=2',
  '[__proto__][polluted]=1',
  '%5F_proto__%5Bpolluted%5D=1',
  'a[__proto__][polluted]=1',
  'a[]=1&a[__proto__][polluted]=1',
  'a[__proto__]=b&a[__proto__]&a[length]=100000000',
  'constructor[prototype][polluted]=1',
  'a[constructor][prototype][polluted]=1&a[b]=2',
  'toString[polluted]=1&hasOwnProperty=2&valueOf=3&valueOf=4',
]

export function expectCleanPrototypes() {
  for (const value of [{}, [], '', Object, Object.prototype.toString]) expect(value.polluted).toBeUndefined()
}

const word = fc.constantFrom('a', 'b', 'id', 'é', 'first name', 'x.y', '7', 'length', 'toString', '名')
const index = fc.oneof(fc.nat(3), fc.nat(19))
const step = fc.oneof(word, word, index, fc.constant('')).map((key) => `[${key}]`)
const name = fc.tuple(word, fc.array(step, { maxLength: 3 })).map(([root, steps]) => root + steps.join(''))
const value = fc.oneof(fc.string({ unit: 'binary', maxLength: 8 }), fc.string({ maxLength: 12 }))

/** Bodies as a browser writes them, and with the brackets left raw. Few names, so that shapes collide. */
export const wellFormed = fc
  .tuple(fc.array(fc.tuple(name, value), { maxLength: 10 }), fc.boolean())
  .map(([entries, raw]) =>
    entries
      .map(([key, text]) => {
        const [left, right] = new URLSearchParams([[key, text]]).toString().split('=')
        return `${raw ? left.replaceAll('%5B', '[').replaceAll('%5D', ']') : left}=${right}`
      })
      .join('&'),
  )

/** Requests on which a drop-in and its original must agree, whatever the original's answer is. */
export const COMMON_REQUESTS = {
  'an empty body': { body: '' },
  'no body': { method: 'GET' },
  'an empty chunked body': { body: [] },
  'another media type': { body: 'a=1', type: 'text/csv' },
  'no media type': { body: 'a=1', type: null },
  'a media type in capitals, with a quoted charset': {
    body: 'a=%C3%A9',
    type: 'Application/X-WWW-Form-URLEncoded; x="; charset=no"; Charset="UTF-8"',
  },
  'a character split between chunks': { body: ['a=%C3', '%A9&b=', Buffer.of(0xc3), Buffer.of(0xa9)] },
  'raw text': { body: 'prénom=日本+語' },
  'a leading BOM': { body: '\ufeffa=1' },
  'bare names, empty fields and an empty name': { body: '&a&&b=&=c&d==' },
  'a leading ? and a semicolon': { body: '?a=1;b=2' },
  'a stray % alone': { body: 'a=100%&b=%zz' },
  'a line end': { body: 'a=1\r\n' },
  'a value longer than the window': { body: `a=${'%C3%A9+x'.repeat(6000)}&b=1` },
  '1,000 fields': { body: fields(1000) },
  'a name of 16,383 characters': { body: `${'n'.repeat(16_383)}=1` },
  'the identity encoding': { body: 'a=1', encoding: 'identity' },
  'the method PUT': { body: 'a=1', method: 'PUT' },
  'the method DELETE': { body: 'a=1', method: 'DELETE' },
}

/** Sends a request to both apps, and gives the answer that they must share. */
export async function same([stock, ours], options) {
  const [expected, actual] = await Promise.all([send(stock.port, options), send(ours.port, options)])
  expect(actual).toEqual(expected)
  return actual
}
