import fc from 'fast-check'
import { stringifyForm } from 'percent-codec'
import { expect, test } from 'vitest'
import { URLSearchParams as StandardParams } from 'whatwg-url'
import { anyText } from '../support/arbitraries.ts'
import { range, WINDOW } from '../support/helpers.ts'

test("the result is the URL Standard's", () => {
  const property = (pairs) => void expect(stringifyForm(pairs)).toBe(`${new StandardParams(pairs)}`)
  fc.assert(fc.property(fc.array(fc.tuple(anyText, anyText)), property))
  property(range(0, 9000).map((i) => [`n ${i}`, 'é&='.repeat(i % 7)]))
  property([
    ['a', '\ud83d'],
    ['\ude00', '中'.repeat(WINDOW)],
    ['', ''],
    ['b', 'c'],
  ])
})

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
    'u%5Bn%5D=1&u%5Bt%5D%5B0%5D=x&u%5Bt%5D%5B1%5D%5By%5D=2',
  ],
])('case %#', (form, options, expected) => {
  expect(stringifyForm(form, options)).toBe(expected)
})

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
  [{ a: new Date() }, { nested: true }],
  [{ a: { 'b]': 1 } }, { nested: true }],
  [cycle, { nested: true }],
  [{}, { maxFields: 1 }],
])('what cannot be written is a TypeError (%#)', (form, options) => {
  expect(() => stringifyForm(form, options)).toThrow(TypeError)
})

test('a lone surrogate can be refused, with its field', () => {
  expect(() => stringifyForm({ a: 'ok', b: 'x\ud83d' }, { invalid: 'throw' })).toThrow(
    expect.objectContaining({
      code: 'LONE_SURROGATE',
      status: 400,
      message: expect.stringMatching(/value of field 2 at offset 1$/),
    }),
  )
})
