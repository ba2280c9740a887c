import { encodeUrl, joinUrl, normalizeUrl, splitUrl, toHref, toIri } from 'percent-codec'
import { expect, test } from 'vitest'

const CONVERTERS = [encodeUrl, normalizeUrl, toIri, toHref]

test('only strings are taken', () => {
  for (const tool of [...CONVERTERS, splitUrl]) {
    for (const value of [undefined, null, 1, new URL('http://h/')])
      expect(() => tool(value)).toThrow(TypeError)
  }
})

test.each([' http://u\t\ud83d@h/', 'http://é\ud83d/', 'app://h\ud83d', 'http://h/😀?\ud83d', '/a#b\ud83d'])(
  'half of a surrogate pair is placed in %j as given',
  (input) => {
    const fault = { code: 'LONE_SURROGATE', offset: input.lastIndexOf('\ud83d') }
    for (const tool of CONVERTERS) expect(() => tool(input)).toThrow(expect.objectContaining(fault))
  },
)

// Quadratic work, or a regular expression that needs stack, would not finish here.
test.each([' ', '\t', '/', '@', '%41', '%', '../', 'a/../', ';', '[', 'a'])('a long run of %j', (piece) => {
  const run = piece.repeat(100_000)
  for (const input of [`${run}x`, `http://${run}x`, `http://h/${run}x`]) {
    for (const tool of CONVERTERS) expect(tool(input)).toMatch(/x\/?$/)
    expect(joinUrl(splitUrl(input)) === input).toBe(true)
  }
})

test.each([toHref, toIri, normalizeUrl, splitUrl])('%o refuses a huge input at once', (tool) => {
  expect(() => tool('&/'.repeat(2 ** 26))).toThrow(expect.objectContaining({ code: 'TOO_LARGE' }))
})
