// The nesting that Express and Koa share, against qs itself and on far more bodies than loopback allows.
import fc from 'fast-check'
import qs from 'qs'
import { describe, expect, test } from 'vitest'
import { QUERY_SETTINGS } from '../../src/adapters/limits.ts'
import { collectLikeQs } from '../../src/adapters/qs/tree.ts'
import { readFields } from '../../src/form/read.ts'
import { fields, portray, wellFormed } from './support.ts'

const DIALECTS = {
  express: { depth: 32, strictDepth: true, allowDots: false, allowPrototypes: true },
  flat: { depth: 0, strictDepth: true, allowDots: false, allowPrototypes: true },
  koa: { depth: 5, strictDepth: false, allowDots: true, allowPrototypes: false },
  shallow: { depth: 1, strictDepth: false, allowDots: true, allowPrototypes: true },
}

const parse = (body, dialect, arrayLimit) =>
  collectLikeQs(readFields(body, QUERY_SETTINGS), body, dialect, arrayLimit)

const piece = fc.constantFrom(...'a b 0 1 01 -1 . . [ ] [] [0] [1] [a] [b] __proto__ valueOf'.split(' '))
const anyName = fc.array(piece, { maxLength: 7 }).map((pieces) => pieces.join(''))

const key = fc.oneof(fc.constantFrom('a', '', 0, 1, 99, 100, 101), fc.integer({ min: 100, max: 10 ** 14 }))
const idName = fc.array(key, { maxLength: 3 }).map((keys) => `u${keys.map((each) => `[${each}]`).join('')}`)

const bodiesOf = (name) =>
  fc.array(name, { maxLength: 6 }).map((names) => names.map((each, i) => `${each}=${i}`).join('&'))

describe.each(Object.entries(DIALECTS))('%s', (_, dialect) => {
  test.each([
    ['well-formed bodies', wellFormed],
    ['any brackets and dots', bodiesOf(anyName)],
    ['ids as keys', bodiesOf(idName)],
  ])('agrees with qs on %s', (_, bodies) => {
    const agrees = (body) => {
      expect(JSON.stringify(portray(parse(body, dialect, 100)))).toBe(
        JSON.stringify(portray(qs.parse(body, { ...dialect, arrayLimit: 100 }))),
      )
    }
    fc.assert(fc.property(bodies, agrees), { numRuns: 500 })
  })
})

test.each(['a=', 'a[]=', 'a[#]=', 'a.#='])('a list written as %s stays a list at any length', (name) => {
  const body = fields(500, (i) => name.replace('#', i) + i)
  expect(parse(body, DIALECTS.koa, 20)).toEqual({ a: Array.from({ length: 500 }, (_, i) => `${i}`) })
})

test.each(['a[>=]=1&a[<=]=2&b[x=y][z]=3', 'a%5Bb=x%5D%3Dy', 'a[b=c'])(
  'reads an = between brackets as qs does: %s',
  (body) => {
    for (const dialect of Object.values(DIALECTS))
      expect(parse(body, dialect, 20)).toEqual(qs.parse(body, dialect))
  },
)

test('a long list may come in any order, and keeps its indices as keys if it has a gap', () => {
  const backwards = (from) => fields(30, (i) => `a[${from - i}]=${from - i}`)
  expect(parse(backwards(29), DIALECTS.koa, 20).a).toEqual(Array.from({ length: 30 }, (_, i) => `${i}`))
  expect(parse(backwards(30), DIALECTS.koa, 20)).toEqual(qs.parse(backwards(30)))
})
