// The drop-in beside @fastify/formbody, on the Fastify that is installed. The argument is `routerOptions` or `top`.
import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import { gzipSync } from 'node:zlib'
import stockFormbody from '@fastify/formbody'
import Fastify from 'fastify'
import { engine } from 'percent-codec'
import * as imported from 'percent-codec/fastify'

const FORM = 'application/x-www-form-urlencoded'

function start(plugin, pluginOptions, options) {
  const app = Fastify({ bodyLimit: 200, ...options }).register(plugin, pluginOptions)
  const echo = async (request) => request.body ?? request.query
  app.all('/', echo).post('/small', { bodyLimit: 50 }, echo).post('/same', { bodyLimit: 200 }, echo)
  return async (url, payload, headers) => {
    const post = { method: 'POST', payload, headers: { 'content-type': FORM, ...headers } }
    const response = await app.inject({ url, ...(payload !== undefined && post) })
    return [response.statusCode, response.json()]
  }
}

for (const { formbody, querystringParser } of [
  imported,
  createRequire(import.meta.url)('percent-codec/fastify'),
]) {
  const options = process.argv[2] === 'top' ? { querystringParser } : { routerOptions: { querystringParser } }
  for (const pluginOptions of [{}, { bodyLimit: 100 }, { bodyLimit: 300 }]) {
    const [stock, ours] = [start(stockFormbody, pluginOptions), start(formbody, pluginOptions, options)]
    assert.deepEqual(await ours('/?a=1&a=%C3%A9+&b'), await stock('/?a=1&a=%C3%A9+&b'))
    for (const path of ['/', '/small', '/same']) {
      for (const length of [0, 50, 51, 100, 101, 200, 201, 300, 301]) {
        const body = 'a=1&a=%C3%A9+&b='.padEnd(length, 'x')
        const expected = await stock(path, body)
        assert.deepEqual(await ours(path, body), expected)
        assert.deepEqual(await ours(path, gzipSync(body), { 'content-encoding': 'gzip' }), expected)
      }
    }
    // Fastify's own parser would leave all of this value undecoded.
    assert.deepEqual(await ours('/?a=5%+%C3%A9'), [200, { a: '5% é' }])
    assert.deepEqual(await ours('/', 'a=%D6%D0', { 'content-type': `${FORM}; charset=gbk` }), [
      200,
      { a: '中' },
    ])
    assert.equal((await ours('/', 'a=1', { 'content-encoding': 'compress' }))[0], 415)
  }
}
console.log(engine().name)
