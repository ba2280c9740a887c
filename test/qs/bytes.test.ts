// The drop-ins give qs's parser bytes, which it has to turn into text without decoding them.
import { expect, test } from 'vitest'
import { parseBody } from '../../src/adapters/qs/parse/parse.ts'
import { parseSettings } from '../../src/adapters/qs/parse/settings.ts'

test.each([
  ['price[>=]=5&', {}],
  ['utf8=%E2%9C%93&', { charsetSentinel: true }],
])('a body that starts with %s is decoded once', (start, options) => {
  const body = Buffer.from(`${start}note=x%26admin%3D1&tel=%2B1555`)
  const { price: _, ...form } = parseBody(body, parseSettings(options))
  expect(form).toEqual({ note: 'x&admin=1', tel: '+1555' })
})
