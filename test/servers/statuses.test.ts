// A reader's error that nothing catches is answered with its status and its message.
import express from 'express'
import Fastify from 'fastify'
import Koa from 'koa'
import { readIncomingForm } from 'percent-codec/node'
import { expect, test } from 'vitest'
import { listen, send } from './support.ts'

const read = (request) => readIncomingForm(request, { maxBytes: 9, verify: () => false })

test.each([
  ['Express', () => express().set('env', 'test').use(read)],
  ['Koa', () => new Koa().use((ctx) => read(ctx.req)).callback()],
  [
    'Fastify',
    async () => {
      const app = Fastify().post('/', ({ raw }) => read(raw))
      await app.addContentTypeParser('*', (_request, _body, done) => done(null)).ready()
      return app.server
    },
  ],
])('by %s', async (_, start) => {
  const port = await listen(await start())
  for (const [request, status, words] of [
    [{ body: 'a=1', encoding: 'gzip' }, 400, 'does not inflate'],
    [{ body: 'a=1' }, 403, 'did not return true'],
    [{ body: 'a=12345678' }, 413, 'maxBytes'],
    [{ body: 'a=1', type: 'text/csv' }, 415, 'Content-Type'],
  ]) {
    const answer = await send(port, request)
    expect([answer.status, answer.text ?? answer.message]).toEqual([status, expect.stringContaining(words)])
  }
})
