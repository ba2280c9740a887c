import { runInNewContext } from 'node:vm'
import fc from 'fast-check'
import { stringifyForm } from 'percent-codec'
import { describe, expect, test } from 'vitest'
import { URLSearchParams as StandardParams } from 'whatwg-url'
import { anyText } from '../support/arbitraries.ts'
import { range, WINDOW } from '../support/helpers.ts'

test("the result is the URL Standard's", () => {
  const property = (pairs) =>
    void expect(stringifyForm(pairs, { invalid: 'replace' })).toBe(`${new StandardParams(pairs)}`)
  fc.assert(fc.property(fc.array(fc.tuple(anyText, anyText)), property))
  property(range(0, 9000).map((i) => [`n ${i}`, 'é&='.repeat(i % 7)]))
  property([
    ['a', '\ud83d'],
    ['\ude00', '中'.repeat(WINDOW)],
    ['', ''],
    ['b', 'c'],
  ])
})

class Search {
  page = 1
  constructor(public q) {}
  next() {}
}

test.each([
  [{ q: 'a b', t: ['x', 'y'] }, {}, 'q=a+b&t=x&t=y'],
  [
    { a: undefined, b: null, c: 1e21, d: 10n, e: false, f: [], g: [undefined, null] },
    {},
    'b=&c=1e%2B21&d=10&e=false&g=',
  ],
  [new Map([['a', '1']]), {}, 'a=1'],
  [new URLSearchParams('a=1&a=2'), {}, 'a=1&a=2'],
  [{}, {}, ''],
  [{ '': '' }, {}, '='],
  [
    { u: { n: 1, t: ['x', undefined, { y: 2 }] } },
    { nested: true },
    'u%5Bn%5D=1&u%5Bt%5D%5B0%5D=x&u%5Bt%5D%5B2%5D%5By%5D=2',
  ],
  [{ r: [[], {}, { a: {} }, 1] }, { nested: true }, 'r%5B3%5D=1'],
  [{ 'a b': 'c d+' }, { plus: false }, 'a%20b=c%20d%2B'],
  [
    { at: [new Date(0)], to: new URL('http://h') },
    {},
    'at=1970-01-01T00%3A00%3A00.000Z&to=http%3A%2F%2Fh%2F',
  ],
  [{ a: { b: runInNewContext('new Date(0)') } }, { nested: true }, 'a%5Bb%5D=1970-01-01T00%3A00%3A00.000Z'],
  [{ i: [{ q: 2 }], m: { 'a.b': { c: 1 } } }, { nested: true, dots: true }, 'i%5B0%5D.q=2&m%5Ba.b%5D.c=1'],
  [new Search('a b'), {}, 'q=a+b&page=1'],
  [{ s: [new Search('a')] }, { nested: true, dots: true }, 's%5B0%5D.q=a&s%5B0%5D.page=1'],
  [new (class {})(), {}, ''],
])('case %#', (form, options, expected) => {
  expect(stringifyForm(form, options)).toBe(expected)
})

class Money {
  cents = 100
  toJSON() {
    return '1.00'
  }
}

class Sealed {
  #q = 'a'
  get q() {
    return this.#q
  }
}

const cycle = {}
cycle.self = [cycle]

test.each([
  ['a=1', {}],
  [null, {}],
  [new Date(), {}],
  [[['a']], {}],
  [{ a: { b: 1 } }, {}],
  [{ a: [[1]] }, {}],
  [{ a: () => 1 }, {}],
  [{ a: Symbol() }, {}],
  [{ a: new Date(Number.NaN) }, {}],
  [{ a: new Map() }, { nested: true }],
  [{ a: { 'b]': 1 } }, { nested: true }],
  [{ a: new Money() }, { nested: true }],
  [new (class extends Money {})(), {}],
  [new Sealed(), {}],
  [new Error('a'), {}],
  [{ a: new Search('a') }, {}],
  [{ a: new Blob(['a']) }, { nested: true }],
  [{ a: 1 }, { dots: true }],
  [cycle, { nested: true }],
  [{}, { maxFields: 1 }],
])('what cannot be written is a TypeError (%#)', (form, options) => {
  expect(() => stringifyForm(form, options)).toThrow(TypeError)
})

test('a value too deep for the stack is a clear error', () => {
  const deep = (depth) => range(0, depth).reduce((inner) => [inner], 1)
  expect(stringifyForm({ a: deep(1000) }, { nested: true })).toBe(`a${'%5B0%5D'.repeat(1000)}=1`)
  expect(() => stringifyForm({ a: deep(100_000) }, { nested: true })).toThrow(
    expect.objectContaining({ code: 'TOO_DEEP' }),
  )
})

test('a lone surrogate is refused, with its field', () => {
  expect(() => stringifyForm({ a: 'ok', b: 'x\ud83d' })).toThrow(
    expect.objectContaining({
      code: 'LONE_SURROGATE',
      status: 400,
      message: expect.stringMatching(/value of field 2 at offset 1$/),
    }),
  )
})

describe('a form that is long enough to be encoded in one call', () => {
  const filler = Array.from({ length: 12 }, (_, i) => [`n${i}`, 'où ça, déjà ? 100 %'])
  const expectStandard = (pairs, options) =>
    expect(stringifyForm(pairs, options)).toBe(new URLSearchParams(pairs).toString())

  test.each(['', '&=', '\x01', '\x01é', 'éé\x01a', '\0\x02', '😀'])('may have %j in any place', (text) => {
    for (const at of [0, 5, 11]) {
      for (const pair of [
        [text, 'v'],
        ['n', text],
        [text, text],
      ]) {
        // Often enough for the names to be cached.
        for (let again = 0; again < 40; again++) expectStandard(filler.with(at, pair))
      }
    }
  })

  test('may have more names than are cached, and be just either side of a window', () => {
    const pairs = Array.from({ length: 600 }, (_, i) => [`n${i % 257}`, 'é'])
    for (let again = 0; again < 40; again++) expectStandard(pairs)
    for (let spare = -1; spare < 6; spare++) expectStandard([['a', '語'.repeat(WINDOW - spare)]])
  })

  test('joins no halves of a surrogate pair across its fields, and names the faulty one', () => {
    const pairs = [...filler, ['a\ud83d', '\ude00b']]
    expectStandard(pairs, { invalid: 'replace' })
    expect(() => stringifyForm(pairs)).toThrow('in the name of field 13 at offset 1')
  })
})
