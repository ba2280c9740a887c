import express from 'express'
import express4 from 'express4'
import { urlencoded } from 'percent-codec/express'
import { expect, test } from 'vitest'
import { expressSuite, pair } from './express-suite.ts'
import { COMMON_REQUESTS, listen, parsed, report, same, send } from './support.ts'

expressSuite(express)

test('refuses a defaultCharset that Express does not have', () => {
  expect(() => urlencoded({ defaultCharset: 'gbk' })).toThrow(/must be either utf-8 or iso-8859-1/)
})

test('follows an Express 4 app although Express 5 is what it imports', async () => {
  const apps = await pair(express4, { extended: false }, (parser) => [parser, express4.text({ type: '*/*' })])
  for (const request of Object.values(COMMON_REQUESTS)) await same(apps, request)
})

test('works on a plain node:http request', async () => {
  const parser = urlencoded({ extended: true })
  const port = await listen((request, response) =>
    parser(request, response, () => response.end(JSON.stringify(report(request.body)))),
  )
  expect(parsed(await send(port, { body: 'a[]=1' }))).toEqual({ a: ['1'] })
})
