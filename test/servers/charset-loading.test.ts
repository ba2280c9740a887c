import { readForm } from 'percent-codec'
import { expect, test, vi } from 'vitest'

const loaded = vi.hoisted(() => vi.fn())

vi.mock('../../src/charset.ts', (original) => {
  loaded()
  return original()
})

const read = (parameter) =>
  readForm(
    new Request('http://localhost/', {
      method: 'POST',
      body: 'a=%C3%A9',
      headers: { 'content-type': `application/x-www-form-urlencoded${parameter}` },
    }),
  )

test('the charset tables load on first need, and never for UTF-8', async () => {
  for (const entry of ['node', 'express', 'fastify', 'koa', 'querystring']) {
    await import(entry === 'node' ? '../../src/node/index.ts' : `../../src/adapters/${entry}.ts`)
  }
  for (const parameter of [
    '',
    ';charset=',
    '; charset=UTF-8',
    ';charset=utf8',
    ';charset="unicode-1-1-utf-8"',
  ]) {
    expect(await read(parameter)).toEqual({ a: 'é' })
  }
  expect(loaded).not.toHaveBeenCalled()
  expect(await read('; charset=koi8-r')).toEqual({ a: 'ц╘' })
  expect(loaded).toHaveBeenCalledOnce()
})
