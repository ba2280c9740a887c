import { Readable } from 'node:stream'
import { queryParser, urlencoded } from 'percent-codec/express'
import { querystringParser } from 'percent-codec/fastify'
import { readIncomingForm } from 'percent-codec/node'
import querystring from 'percent-codec/querystring'
import { expect, test } from 'vitest'
import { bytesHeld } from '../support/memory.ts'
import { FORM, fields } from './support.ts'

function incoming(body) {
  const headers = { 'content-type': FORM, 'content-length': `${body.length}` }
  return Object.assign(Readable.from([Buffer.from(body)]), {
    headers,
    complete: false,
    socket: { readable: true },
  })
}

const parser = urlencoded({ extended: true })
const inExpress = (body) =>
  new Promise((resolve, reject) => {
    const request = incoming(body)
    parser(request, undefined, (error) => (error ? reject(error) : resolve(request.body)))
  })

test.each([
  ['readIncomingForm', (body) => readIncomingForm(incoming(body))],
  ['urlencoded', inExpress],
  ['queryParser', queryParser({ extended: true })],
  ['querystringParser', querystringParser],
  ['querystring.parse', querystring.parse],
])('a value kept from %s does not keep its body', async (_, parse) => {
  const id = async (i) =>
    (await parse(`id=a-value-long-enough-to-slice-${i}&rest[]=${'x'.repeat(90_000)}`)).id
  expect(await id(7)).toBe('a-value-long-enough-to-slice-7')
  expect(await bytesHeld(100, id)).toBeLessThan(8000)
})

test.each([989, 999])('nested [%i] costs memory by the item, not by the index', async (index) => {
  const body = fields(990, (i) => `k${i}${`[${index}]`.repeat(19)}=1`)
  expect(await bytesHeld(2, () => inExpress(body))).toBeLessThan(990 * 19 * 400)
})
