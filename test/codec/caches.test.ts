import { encode } from 'percent-codec'
import { expect, test } from 'vitest'
import { bytesHeld } from '../support/memory.ts'

test.each([
  ['keep', 20],
  ['escape', 20],
  ['keep', undefined],
])('no cached rule holds the text that %s was cut from (length: %s)', async (option, length) => {
  const call = (i) => encode('a', { [option]: `${i}`.padEnd(1e6, '/').slice(0, length) })
  expect(await bytesHeld(5, call)).toBeLessThan(2.5e5)
})
