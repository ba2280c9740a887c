// The option `qs` of the Express drop-ins.
import express5 from 'express'
import express4 from 'express4'
import { queryParser, urlencoded } from 'percent-codec/express'
import { describe, expect, test } from 'vitest'
import { start } from './express-suite.ts'
import { agreeUnderQsOption } from './generated.ts'
import { fields, parsed, send } from './support.ts'

describe.each([
  [4, express4],
  [5, express5],
])('in Express %i', (_, express) => {
  test('reads a body and a query as qs does under the option qs', () =>
    agreeUnderQsOption({ allowPrototypes: true }, async (qs) => {
      const app = await start(express, (made) => {
        made.set('query parser', queryParser({ qs: { arrayLimit: 100, ...qs } }))
        made.use(urlencoded({ depth: 5, qs: { arrayLimit: 100, strictDepth: false, ...qs } }))
      })
      return [
        (query) => send(app.port, { body: query }),
        (query) => send(app.port, { method: 'GET', path: `/query?${query}` }),
      ]
    }))

  test('keeps its own limits and guards under the option qs', async () => {
    const post = async (options, body) =>
      send((await start(express, (app) => app.use(urlencoded(options)))).port, { body })
    const qs = { allowDots: true, delimiter: ';', depth: undefined }
    expect(parsed(await post({ qs }, 'a.b=1;toString=2'))).toEqual({ a: { b: '1' }, toString: '2' })
    expect((await post({ qs }, 'a;'.repeat(1000))).error.type).toBe('parameters.too.many')
    expect((await post({ qs }, `a${'.b'.repeat(33)}=1`)).error.message).toBe('The input exceeded the depth')
    expect((await post({ qs: { parameterLimit: 2 } }, 'a&b&c')).status).toBe(413)
    expect((await post({ qs: { parameterLimit: 2000 } }, fields(2000))).status).toBe(200)
    expect(
      (await post({ qs: { arrayLimit: 1, throwOnLimitExceeded: true } }, 'a=1&a=2')).error,
    ).toMatchObject({
      status: 400,
      message: expect.stringContaining('Array limit'),
    })
    const refused = await post({ qs: { decoder: decodeURIComponent } }, 'a=%')
    expect(refused.error).toMatchObject({ status: 400, type: 'entity.parse.failed' })
    for (const make of [urlencoded, queryParser]) {
      for (const options of [{ qs, extended: false }, { qs: 'x' }, { qs: { charset: 'gbk' } }]) {
        expect(() => make(options)).toThrow(TypeError)
      }
    }
  })
})
