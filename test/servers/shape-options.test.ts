// A drop-in refuses the options of parseForm that it would otherwise ignore.
import Fastify from 'fastify'
import * as express from 'percent-codec/express'
import { contentTypeParser, formbody } from 'percent-codec/fastify'
import * as koa from 'percent-codec/koa'
import qs from 'percent-codec/qs'
import querystring from 'percent-codec/querystring'
import { describe, expect, test } from 'vitest'

const OPTIONS = { lists: ['t'], duplicates: 'last', dots: true, empty: 'omit' }
const inQs = { dots: '"allowDots"', duplicates: null }
const besideQs = { dots: 'qs: { allowDots }', duplicates: 'qs: { duplicates }' }

describe.each([
  ["Express's urlencoded", express.urlencoded, 'readIncomingForm', besideQs],
  ["Express's queryParser", express.queryParser, 'parseForm', besideQs],
  ["Express's option qs", (qs) => express.urlencoded({ qs }), 'parseForm', inQs],
  ['Koa', koa.urlencoded, 'readIncomingForm', besideQs],
  ["Koa's option qs", (qs) => koa.urlencoded({ qs }), 'parseForm', inQs],
  ['formbody', (options) => Fastify().register(formbody, options).ready(), '"parser"', {}],
  ['contentTypeParser', contentTypeParser, '"parser"', {}],
  ['qs.parse', (options) => qs.parse('a=1', options), 'parseForm', inQs],
  ['qs.stringify', (options) => qs.stringify({ a: 1 }, options), 'parseForm', inQs],
  ['querystring.parse', (options) => querystring.parse('a=1', null, null, options), 'parseForm', {}],
])('%s', (_, setUp, call, instead) => {
  const give = async (options) => void (await setUp(options))

  test.each(Object.entries(OPTIONS))('has %s, or says what to use for it', async (name, value) => {
    await expect(give({ [name]: undefined, unheardOf: 1 })).resolves.toBeUndefined()
    const given = give({ [name]: value })
    if (instead[name] === null) return expect(given).resolves.toBeUndefined()
    await expect(given).rejects.toThrow(TypeError)
    await expect(given).rejects.toThrow(`no option "${name}"`)
    await expect(given).rejects.toThrow(instead[name] ?? call)
  })
})
