// One small app for each framework, with its stock parser or with ours. `answer` turns the form into the response.
import type { RequestListener } from 'node:http'
import stockFormbody from '@fastify/formbody'
import { getRequestListener } from '@hono/node-server'
import { bodyParser } from '@koa/bodyparser'
import express from 'express'
import express4 from 'express4'
import Fastify from 'fastify'
import { Hono } from 'hono'
import Koa from 'koa'
import { readForm } from 'percent-codec'
import * as forExpress from 'percent-codec/express'
import { formbody } from 'percent-codec/fastify'
import * as forKoa from 'percent-codec/koa'

type Answer = (form: object, path: string) => string
type Make = (swapped: boolean, answer: Answer) => RequestListener | Promise<RequestListener>

const expressApp =
  (version: typeof express, extended: boolean): Make =>
  (swapped, answer) =>
    version()
      .use((swapped ? forExpress : version).urlencoded({ extended }))
      .post('/:path', (request, response) => response.send(answer(request.body, request.url)))

export const APPS: Record<string, Make> = {
  'Express 5': expressApp(express, false),
  'Express 5, extended': expressApp(express, true),
  'Express 4, extended': expressApp(express4, true),
  Fastify: async (swapped, answer) => {
    const app = Fastify().register(swapped ? formbody : stockFormbody)
    await app.post('/:path', (request, reply) => reply.send(answer(request.body, request.url))).ready()
    return app.routing
  },
  Koa: (swapped, answer) => {
    const app = new Koa()
    if (swapped) app.use(forKoa.urlencoded())
    return app
      .use(bodyParser())
      .use((ctx) => {
        ctx.body = answer(ctx.request.body, ctx.url)
      })
      .callback()
  },
  'Hono, `readForm`': (swapped, answer) => {
    const app = new Hono().post('/:path', async (c) =>
      c.text(answer(await (swapped ? readForm(c.req.raw) : c.req.parseBody()), c.req.path)),
    )
    return getRequestListener(app.fetch)
  },
}
