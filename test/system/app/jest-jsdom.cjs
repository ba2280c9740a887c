const codec = require('percent-codec')
const { conform } = require('./conformance.cjs')

test('this is jsdom as it comes', () => {
  expect([typeof document, typeof TextEncoder, typeof TextDecoder]).toEqual([
    'object',
    'undefined',
    'undefined',
  ])
})

test.each([
  ['percent-codec', 'wasm'],
  ['percent-codec/pure', 'js'],
])('%s conforms, with the Request of whatwg-fetch', async (entry, name) => {
  require('whatwg-fetch')
  const lacks = { hasStreams: false, inflates: false }
  const report = await conform(require(entry), require('./portable.cjs'), lacks)
  expect(report).toMatchObject({ engine: { name }, failures: [] })
})

test.each([
  ['jsdom', globalThis],
  ['node:url', require('node:url')],
])('url and stringifyForm take the classes of %s', (_, { URL, URLSearchParams }) => {
  const base = new URL('https://h.example/v1/')
  expect(codec.url`${base}/${'a b'}?${new URLSearchParams('q=é')}`).toBe(
    'https://h.example/v1/a%20b?q=%C3%A9',
  )
  expect(codec.stringifyForm({ base })).toBe('base=https%3A%2F%2Fh.example%2Fv1%2F')
})
