// A server for each of the two readers.
import { getRequestListener } from '@hono/node-server'
import { Hono } from 'hono'
import { PercentError, readForm } from 'percent-codec'
import { readIncomingForm } from 'percent-codec/node'
import { expect } from 'vitest'
import { listen, portrayError, report, send } from './support.ts'

/** Reads with `app.options`, and notes each failure in `app.seen`. */
export async function answer(app, read) {
  app.arrived++
  try {
    return [200, report(await read(app.options))]
  } catch (error) {
    app.seen.push({ ...portrayError(error), isPercentError: error instanceof PercentError })
    return [error.status ?? 500, { error: portrayError(error) }]
  }
}

export const SERVERS = {
  'readForm in Hono': (app) => {
    const hono = new Hono().all('/', async (c) => {
      const [status, json] = await answer(app, (options) => readForm(c.req.raw, options))
      return c.json(json, status)
    })
    return getRequestListener(hono.fetch, { overrideGlobalObjects: false })
  },
  'readIncomingForm in node:http': (app) => async (request, response) => {
    const [status, json] = await answer(app, (options) => readIncomingForm(request, options))
    response.writeHead(status).end(JSON.stringify(json))
  },
}

export async function startReader(handler) {
  const app = { seen: [], arrived: 0 }
  app.port = await listen(handler(app))
  const post = (request, options) => send(Object.assign(app, { options }).port, request)
  const refuses = async (request, options, status, code) =>
    expect(await post(request, options)).toMatchObject({ status, error: { name: 'PercentError', code } })
  return { app, post, refuses }
}
