// A way to call each entry with an input and options. Each gives text, or rejects.

import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { Utf8, vectorFromArray } from 'apache-arrow'
import express from 'express'
import Fastify from 'fastify'
import Koa from 'koa'
import * as core from 'percent-codec'
import * as arrow from 'percent-codec/arrow'
import * as forExpress from 'percent-codec/express'
import * as forFastify from 'percent-codec/fastify'
import * as forKoa from 'percent-codec/koa'
import * as node from 'percent-codec/node'
import qs from 'percent-codec/qs'
import * as querystring from 'percent-codec/querystring'
import { readArguments } from '../../src/cli/arguments.ts'
import { converterFor } from '../../src/cli/convert.ts'
import { COMMAND_NAMES } from '../../src/cli/help.ts'
import { checkCensus } from '../../src/records/census.ts'
import { asFlag } from '../../src/records/options.ts'
import { scratch } from '../cli/command.ts'
import { FORM, listen } from '../servers/support.ts'

/** The command's status 1, or a server's 4xx. */
export class Refusal extends Error {}

const bytes = (input) => new Uint8Array(Buffer.from(input))
const text = (output) => Buffer.from(output).toString()
const json = JSON.stringify

/** A request's input is its body, or `{ body, headers }`. */
function post(input) {
  const { body = input, headers } = input
  return { method: 'POST', body, headers: { 'content-type': FORM, ...headers } }
}

async function ask(handler, input, path = '') {
  const response = await fetch(`http://127.0.0.1:${await listen(handler)}/${path}`, post(input))
  if (response.status >= 500) throw new Error(await response.text())
  if (!response.ok) throw new Refusal()
  return response.text()
}

async function askFastify(input, setUp) {
  const app = Fastify()
  setUp(app)
  await app.post('/', async ({ body }) => json(body)).ready()
  return ask(app.routing, input)
}

async function nodeStream(stream, input) {
  const chunks = await stream.end(input).toArray()
  return stream.readableObjectMode ? json(chunks) : text(Buffer.concat(chunks))
}

/** In this process, since starting one for each case would take a minute. */
async function command(name, input, options) {
  const flags = Object.entries(options).flatMap(([option, values]) =>
    [values].flat().map((value) => `--${asFlag(option)}${value === true ? '' : `=${value.name ?? value}`}`),
  )
  if ('text' in options) {
    const { status, stdout, stderr } = scratch().run([name, ...flags])
    if (status !== 0) throw status === 1 ? new Refusal(stderr) : new Error(stderr)
    return stdout
  }
  const { job } = await readArguments([name, ...flags])
  const parts = []
  const outlet = { place: 'only', consume: (part) => parts.push(Buffer.from(part)) }
  const convert = await converterFor(job)
  checkCensus(
    await convert({ name: 'input', feed: async (sink) => sink.write(Buffer.from(input)) }, outlet),
    job,
  )
  return text(Buffer.concat(parts))
}

function codec(name: 'encode' | 'decode', Name: 'Encode' | 'Decode') {
  return {
    [name]: core[name],
    [`${name}All`]: (input, options) => core[`${name}All`]([input], options)[0],
    [`${name}Bytes`]: (input, options) => text(core[`${name}Bytes`](bytes(input), options)),
    [`${name}Into`](input, options) {
      const target = new Uint8Array(100)
      return text(target.subarray(0, core[`${name}Into`](bytes(input), target, options).written))
    },
    [`${name}Column`](input, options) {
      const values = bytes(input)
      return text(
        core[`${name}Column`]({ values, offsets: Int32Array.of(0, values.length), length: 1 }, options)
          .values,
      )
    },
    [`${name}Vector`]: (input, options) =>
      arrow[`${name}Vector`](vectorFromArray([input], new Utf8()), options).get(0),
    [`${Name}Stream`]: async (input, options) =>
      text(await buffer(ReadableStream.from([input]).pipeThrough(new core[`${Name}Stream`](options)))),
  }
}

export const ENTRIES = {
  ...codec('encode', 'Encode'),
  ...codec('decode', 'Decode'),
  ...Object.fromEntries([
    ...COMMAND_NAMES.map((name) => [`pc ${name}`, (input, options) => command(name, input, options)]),
    ...Object.entries(node)
      .filter(([name]) => /^create.*Stream$/.test(name))
      .map(([name, create]) => [name, (input, options) => nodeStream(create(options), input)]),
    ...['parse', 'decode', 'stringify', 'encode'].map((name) => [
      `querystring.${name}`,
      (input, options) => json(querystring[name](input, null, null, options)),
    ]),
  ]),

  createMapStream: (input, options) => nodeStream(node.createMapStream(core.decode, options), input),
  redact: core.redact,
  editQuery: core.editQuery,
  parseQuery: (input, options) => json(core.parseQuery(`/?${input}`, options)),
  parseForm: (input, options) => json(core.parseForm(input, options)),
  parseFormEntries: (input, options) => json(Object.fromEntries(core.parseFormEntries(input, options))),
  streamFormEntries: async (input, options) =>
    json(Object.fromEntries(await Readable.from(core.streamFormEntries([input], options)).toArray())),
  stringifyForm: (input, options) => core.stringifyForm(JSON.parse(input), options),
  readForm: async (input, options) =>
    json(await core.readForm(new Request('http://localhost/', post(input)), options)),
  readIncomingForm: (input, options) =>
    ask(
      (request, response) =>
        node.readIncomingForm(request, options).then(
          (form) => response.end(json(form)),
          (error) => response.writeHead(error.status ?? 500).end(error.message),
        ),
      input,
    ),

  'express.urlencoded': (input, options) =>
    ask(
      express().use(forExpress.urlencoded(options), ({ body = null }, response) => response.json(body)),
      input,
    ),
  'express.queryParser': (input, options) =>
    ask(
      express()
        .set('query parser', forExpress.queryParser(options))
        .use(({ query }, response) => response.json(query)),
      '',
      `?${input}`,
    ),
  'koa.urlencoded': (input, options) =>
    ask(
      new Koa()
        .use((context, next) => {
          context.req.body = input.parsedBefore
          return next()
        })
        .use(forKoa.urlencoded(options))
        .use((context) => {
          context.body ??= json(context.request.body ?? null) + (context.req.rawBody ?? '')
        })
        .callback(),
      input,
    ),
  'fastify.contentTypeParser': (input, options) =>
    askFastify(input, (app) =>
      app.addContentTypeParser(FORM, { parseAs: 'buffer' }, forFastify.contentTypeParser(options)),
    ),
  ...Object.fromEntries(
    ['formbody', 'fastifyFormbody'].map((name) => [
      `fastify.${name}`,
      (input, options) => askFastify(input, (app) => app.register(forFastify[name], options)),
    ]),
  ),
  'qs.parse'(input, options) {
    const form = qs.parse(input, options)
    return json(form) + (Object.getPrototypeOf(form) ? '' : ' without a prototype')
  },
  'qs.stringify': qs.stringify,
}
