// Against qs itself, on random input and options. What docs/qs.md lists as a difference is in parse.test.ts.
import fc from 'fast-check'
import ours from 'percent-codec/qs'
import qs from 'qs'
import { describe, expect, test } from 'vitest'
import { optionsFrom, outcome } from './support.ts'

const check = (numRuns, ...parts) => fc.assert(fc.property(...parts), { numRuns, seed: 13 })
const oneOf = (words) => fc.constantFrom(...words.split(' '))
const joined = (piece, maxLength, minLength = 0) =>
  fc.array(piece, { minLength, maxLength }).map((pieces) => pieces.join(''))

const typed = (text, decode, charset, type) => {
  if (type === 'key') return text === 'b' ? null : decode(text, decode, charset)
  return { 1: 1, 2: false, x: new Date(0) }[text] ?? decode(text, decode, charset)
}

const parseOptions = optionsFrom({
  allowDots: [true, false],
  allowEmptyArrays: [true],
  allowPrototypes: [true],
  allowSparse: [true],
  arrayLimit: [-1, 0, 1, 2, 3, 100],
  charset: ['iso-8859-1'],
  charsetSentinel: [true],
  comma: [true],
  decodeDotInKeys: [true],
  decoder: [typed],
  delimiter: [';', /[;&]/],
  depth: [false, 0, 1, 2, Number.POSITIVE_INFINITY],
  duplicates: ['first', 'last'],
  ignoreQueryPrefix: [true],
  interpretNumericEntities: [true],
  parameterLimit: [1, 3, Number.POSITIVE_INFINITY],
  parseArrays: [false],
  plainObjects: [true],
  strictDepth: [true],
  strictMerge: [false],
  strictNullHandling: [true],
  throwOnLimitExceeded: [true],
})

const step = oneOf('[] [] [0] [1] [2] [4] [30] [b] [c] %5Bb%5D %5b%5d .b [toString] [99999999999]')
const root = oneOf('a a a a b [a] [a]x 0 7 ?a %C3%A9 a+b a%252eb')
const NAMES = {
  'names whose shapes collide': fc.tuple(root, joined(step, 3)).map((parts) => parts.join('')),
  'any brackets and dots': joined(oneOf('a b 0 1 01 -1 . . [ ] [] [0] [a] %5B %5D valueOf'), 7, 1),
}
const value = joined(oneOf('1 2 x , , %2C + %20 %C3%A9 é %26%239786%3B %5B'), 3)
const rest = fc.oneof({ weight: 6, arbitrary: value.map((text) => `=${text}`) }, fc.constant(''))
const sentinel = oneOf('utf8=%E2%9C%93 utf8=%26%2310003%3b utf8=x a[>=]=5 a[b=%5D%3D]==')

/** Spelt with the delimiter of the options, since a raw `]=` in a value is one of the differences. */
function queries(name) {
  const field = fc.oneof(
    { weight: 12, arbitrary: fc.tuple(name, rest).map((parts) => parts.join('')) },
    sentinel,
  )
  return fc
    .tuple(fc.array(field, { maxLength: 6 }), parseOptions)
    .map(([parts, options]) => [parts.join(options.delimiter ? ';' : '&'), options])
}

function agree(input, options) {
  expect(outcome(() => ours.parse(input, options))).toBe(outcome(() => qs.parse(input, options)))
}

describe.each(Object.entries(NAMES))('parse, on %s', (_, name) => {
  test('agrees on a query', () => check(5000, queries(name), ([query, options]) => agree(query, options)))

  test('agrees on a query that is longer than the window', () => {
    const long = `z=${'x'.repeat(33_000)}`
    check(200, queries(name), ([query, options]) =>
      agree(long + (options.delimiter ? ';' : '&') + query, options),
    )
  })

  test('agrees on names that it has met often, under other values and other options', () =>
    check(400, queries(name), parseOptions, value, ([query, options], others, text) => {
      for (let i = 0; i < 31; i++) outcome(() => ours.parse(query, options))
      const changed = query.replace(/=[^&;=\]]*(?=[&;]|$)/g, (_, at) => (at % 2 ? `=${at}` : `=${text}`))
      agree(changed, options)
      agree(changed, { ...options, ...others, delimiter: options.delimiter })
    }))

  test('agrees on an object', () => {
    const item = fc.constantFrom(
      'x',
      'x,y',
      '',
      0,
      null,
      ['p', 'q'],
      [],
      { b: 'c' },
      { 0: ['d'] },
      new Date(0),
    )
    const object = fc.array(fc.tuple(name, item), { maxLength: 4 }).map((entries) => {
      return JSON.parse(JSON.stringify(Object.fromEntries(entries)))
    })
    check(2000, object, parseOptions, agree)
  })
})

const stringifyOptions = optionsFrom({
  addQueryPrefix: [true],
  allowDots: [true, false],
  allowEmptyArrays: [true],
  arrayFormat: ['indices', 'brackets', 'repeat', 'comma', 'comma'],
  charset: ['iso-8859-1'],
  charsetSentinel: [true],
  commaRoundTrip: [true],
  delimiter: [';', ''],
  depth: [0, 1, 2],
  encode: [false],
  encodeDotInKeys: [true],
  encoder: [(value, encode, ...rest) => `<${typeof value} ${rest} ${encode(value, encode, ...rest)}>`],
  encodeValuesOnly: [true],
  filter: [
    ['b', 'a', 0, 'a.b', null],
    (name, value) => (typeof value === 'string' && name.length % 2 ? `${name} ${value}` : value),
    (name, value) => (name.endsWith('b]') ? undefined : (value ?? 'none')),
  ],
  format: ['RFC1738', 'WHATWG'],
  indices: [false, true],
  serializeDate: [(date) => date.getTime(), () => null],
  skipNulls: [true],
  sort: [(a, b) => (`${a}` < `${b}` ? 1 : -1)],
  strictNullHandling: [true],
})

const key = fc.constantFrom('a', 'b', 'a.b', '', '0', 'é ~*(', '%20', '[x]', '\ud83d')
const leaf = fc.oneof(
  fc.constantFrom(
    '',
    'a b,c',
    '%20+',
    1.5,
    2n,
    true,
    null,
    undefined,
    new Date(7),
    Buffer.from('é'),
    '\udc00x',
  ),
  fc.string({ unit: 'binary', maxLength: 4 }),
  fc.string({ maxLength: 40, size: 'max' }),
)
const { object } = fc.letrec((tie) => ({
  item: fc.oneof({ maxDepth: 4 }, leaf, fc.array(tie('item'), { maxLength: 3 }), tie('object')),
  object: fc.dictionary(key, tie('item'), { maxKeys: 3 }),
}))

test('stringify agrees', () =>
  check(6000, object, stringifyOptions, (input, options) => {
    expect(outcome(() => ours.stringify(input, options))).toBe(outcome(() => qs.stringify(input, options)))
  }))
