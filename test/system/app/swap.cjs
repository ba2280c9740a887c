// Sends the same requests to a framework with its stock parser and with the drop-in, and prints both sets of answers.
const { once } = require('node:events')
const { createServer } = require('node:http')
const { gzipSync } = require('node:zlib')

const FORM = 'application/x-www-form-urlencoded'
const post = (body, headers) => ['', { method: 'POST', body, headers: { 'content-type': FORM, ...headers } }]
const REQUESTS = [
  ['?a[21]=x&a[22]=y'],
  ['?a[19]=x&b[20]=x&c[999]=x&d[1000]=x&e[1001]=x&u[name]=%C3%A9'],
  post('u[name]=%C3%A9+x&t[]=1&t[]=2&r[0][id]=3&r[1][id]=4&d.e=5&ids[1234]=6'),
  post(''),
  post('a=1', { 'content-type': 'text/csv' }),
  post(gzipSync('a[b]=1'), { 'content-encoding': 'gzip' }),
  post('a='.padEnd(102_401, 'x')),
]

function reply(request, response, error) {
  response.statusCode = error?.status ?? 200
  response.end(JSON.stringify({ query: request.query, body: request.body, type: error?.type }))
}

function expressSetUps(swapped) {
  const express = require('express')
  const ours = require('percent-codec/express')
  const { urlencoded } = swapped ? ours : express
  const finished = (handle) => (request, response) =>
    handle(request, response, (error) => reply(request, response, error))
  function app(options, extended) {
    const made = express()
    if (swapped) made.set('query parser', ours.queryParser({ extended }))
    else if (extended) made.set('query parser', 'extended')
    return finished(made.use(urlencoded(options)))
  }
  return {
    defaults: app(),
    extended: app({ extended: true }, true),
    simple: app({ extended: false }),
    'depth: null': app({ extended: true, depth: null }),
    'a router with no app': finished(express.Router().use(urlencoded())),
    connect: finished(require('connect')().use(urlencoded())),
  }
}

function koaSetUps(swapped) {
  const Koa = require('koa')
  const app = new Koa()
  app.silent = true
  if (swapped) app.use(require('percent-codec/koa').urlencoded())
  app.use(require('@koa/bodyparser').bodyParser({ enableTypes: swapped ? ['json'] : ['json', 'form'] }))
  app.use((ctx) => {
    ctx.body = { body: ctx.request.body, rawBody: ctx.request.rawBody }
  })
  return { defaults: app.callback() }
}

async function answers(swapped) {
  const all = {}
  for (const [name, handle] of Object.entries(
    (process.argv[2] === 'koa' ? koaSetUps : expressSetUps)(swapped),
  )) {
    const server = createServer(handle).listen(0, '127.0.0.1')
    await once(server, 'listening')
    all[name] = []
    for (const [query, init] of REQUESTS) {
      const response = await fetch(`http://127.0.0.1:${server.address().port}/${query}`, init)
      all[name].push(`${response.status} ${await response.text()}`)
    }
    server.close().closeAllConnections()
  }
  return all
}

Promise.all([answers(false), answers(true)]).then(([stock, swapped]) => {
  console.log(JSON.stringify({ engine: require('percent-codec').engine().name, stock, swapped }))
})
