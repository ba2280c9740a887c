// Where percent-codec/qs differs from qs, and what it promises beyond it.
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { parse, stringify } from 'percent-codec/qs'
import qs from 'qs'
import { describe, expect, test } from 'vitest'
import { fields, outcome } from './support.ts'

const numbers = (length) => Array.from({ length }, (_, i) => `${i}`)

describe('left at their defaults, the limits lose nothing', () => {
  test('no field is dropped', () => {
    const query = fields(1500, (i) => `f${i}=${i}`)
    expect(Object.values(parse(query))).toEqual(numbers(1500))
    expect(parse(query, { parameterLimit: 1000 })).toEqual(qs.parse(query))
    expect(() => parse(query, { throwOnLimitExceeded: true })).toThrow(/Only 1000 parameters/)
  })

  test.each([undefined, ';', /[;,]/])('past 100,000 fields it throws (delimiter: %s)', (delimiter) => {
    // An empty field does not count, as in parseForm.
    const query = (count) => (delimiter ? 'a;;' : 'a&&').repeat(count)
    expect(parse(query(100_000), { delimiter }).a).toHaveLength(100_000)
    expect(() => parse(query(100_001), { delimiter })).toThrow(
      expect.objectContaining({ code: 'TOO_MANY_FIELDS', status: 413 }),
    )
    expect(parse(query(100_001), { delimiter, parameterLimit: Infinity }).a).toHaveLength(100_001)
    expect(parse(query(100_001), { delimiter, parameterLimit: 3 }).a).toHaveLength(2)
    expect(() => parse(query(100_001), { delimiter, throwOnLimitExceeded: true })).toThrow(RangeError)
  })

  test.each(['a=', 'a[]=', 'a[#]=', 'a.#='])('a list written as %s stays a list', (name) => {
    const query = fields(500, (i) => name.replace('#', i) + i)
    expect(parse(query, { allowDots: true })).toEqual({ a: numbers(500) })
    expect(parse(query, { allowDots: true, arrayLimit: 20 })).toEqual({ a: { ...numbers(500) } })
    expect(() => parse(query, { allowDots: true, throwOnLimitExceeded: true })).toThrow(/Only 20 elements/)
  })

  test('so do one that commas make and a list of rows', () => {
    expect(parse(`a=${numbers(30)}`, { comma: true })).toEqual({ a: numbers(30) })
    const rows = numbers(30).map((id) => ({ id, tags: numbers(25) }))
    expect(parse(stringify({ rows }))).toEqual({ rows })
  })

  test('a long list may come in any order, and keeps its indices as keys if it has a gap', () => {
    const backwards = (from) => fields(30, (i) => `a[${from - i}]=${from - i}`)
    expect(parse(backwards(29))).toEqual({ a: numbers(30) })
    expect(parse(backwards(30))).toEqual(qs.parse(backwards(30)))
  })
})

describe.each([
  ['by default', {}],
  ['with another delimiter', { delimiter: ';' }],
  ['with a decoder that falls back', { decoder: (text, decode) => decode(text) }],
])('%s', (_, options) => {
  test('a bad escape stays as written, and the rest is decoded', () => {
    expect(parse('a%21%=50%+caf%C3%A9%E9', options)).toEqual({ 'a!%': '50% café%E9' })
  })

  test('a value keeps a raw ]=', () => {
    expect(parse('next=/s?f[a]=1', options)).toEqual({ next: '/s?f[a]=1' })
  })

  test('half of a surrogate pair is kept', () => {
    expect(parse('a=\ud83d%21', options)).toEqual({ a: '\ud83d!' })
    const withReferences = { ...options, charset: 'iso-8859-1', interpretNumericEntities: true }
    expect(parse('a=\ud83d%26%2333%3B', withReferences)).toEqual({ a: '\ud83d!' })
  })
})

test('names that V8 cannot hash are read up to 64, and then refused', () => {
  const query = (count) => fields(count, (i) => `${'n'.repeat(16_384)}${100 + i}=1`)
  expect(Object.keys(parse(query(64)))).toHaveLength(64)
  expect(() => parse(query(65))).toThrow(expect.objectContaining({ code: 'NAME_TOO_LONG', status: 413 }))
})

test.each([
  {},
  { allowPrototypes: true },
  { plainObjects: true },
  { allowPrototypes: true, strictMerge: false },
])('no name reaches a prototype under %o', (given) => {
  const options = { ...given, allowDots: true, decodeDotInKeys: true }
  for (const query of [
    '__proto__=1&__proto__=2',
    '__proto__[polluted]=1&a=1',
    '[__proto__].polluted=1',
    'a[]=1&a[__proto__][polluted]=1&a[length]=100000000',
    'a[b]=1&a=__proto__',
    'constructor[prototype][polluted]=1',
    'a[b]=1&a[constructor][prototype][polluted]=1&toString[polluted]=1',
  ]) {
    // Often enough for the layout to be remembered.
    for (let i = 0; i < 40; i++) {
      expect(outcome(() => parse(query, options))).toBe(outcome(() => qs.parse(query, options)))
    }
  }
  for (const value of [{}, [], Object, Object.prototype.toString]) expect(value.polluted).toBeUndefined()
})

test('a result shares nothing with an earlier one', () => {
  const query = `${fields(20, (i) => `f${i}=${i}`)}&a[]=1&b[c]=2`
  for (let i = 0; i < 70; i++) {
    const form = parse(query)
    expect(form).toEqual(qs.parse(query))
    Object.assign(form, { f0: 'changed', more: 1 })
    form.a.push('more')
    form.b.more = 1
  }
})

test('a decoder or an encoder may call the package again', () => {
  const decoder = (text, decode, _, type) => (type === 'key' ? decode(text) : parse(decode(text)))
  expect(parse('a=a%3D1&b=a[]%3D%2521', { decoder })).toEqual({ a: { a: '1' }, b: { a: ['!'] } })
  expect(stringify({ a: 'é' }, { encoder: (v) => stringify({ v }) })).toBe('v=a=v=%C3%A9')
})

describe('depth costs no stack', () => {
  const DEPTH = 50_000
  const nest = (leaf) => Array.from({ length: DEPTH }).reduce((inner) => ({ b: inner }), leaf)
  const innermost = (value) => Array.from({ length: DEPTH }).reduce((outer) => outer.b, value)

  test('in names that merge', () => {
    const name = `a${'[b]'.repeat(DEPTH)}`
    const { a } = parse(`${name}[c]=1&${name}[d]=2`, { depth: Number.POSITIVE_INFINITY })
    expect(innermost(a)).toEqual({ c: '1', d: '2' })
  })

  test('in objects that merge', () => {
    expect(innermost(parse({ a: nest({ c: 1 }), '[a]': nest({ d: 2 }) }).a)).toEqual({ c: 1, d: 2 })
  })

  test('in stringify', () => {
    expect(stringify({ a: nest('x') }, { allowDots: true })).toBe(`a${'.b'.repeat(DEPTH)}=x`)
  })

  test('and what has no end is refused', () => {
    expect(() => stringify({}, { filter: () => ({ a: 1 }) })).toThrow(/nests 131072 deep/)
    const lists = Array.from({ length: DEPTH }).reduce((inner) => [inner], 'x')
    expect(() => stringify({ lists }, { arrayFormat: 'comma' })).toThrow(/more than 1000 deep/)
    const ring = nest({})
    innermost(ring).b = ring
    expect(() => stringify(ring)).toThrow('Cyclic object value')
  })
})

describe('memory follows the items', () => {
  setFlagsFromString('--expose-gc')
  const collectGarbage = runInNewContext('gc')

  function bytesHeld(make) {
    collectGarbage()
    const before = process.memoryUsage().heapUsed
    const kept = make()
    collectGarbage()
    return [process.memoryUsage().heapUsed - before, kept][0]
  }

  test.each([
    ['k#[999]=1', {}],
    ['k#[999]=1', { plainObjects: true }],
    ['k#[999]=1', { parseArrays: false }],
    ['k#[999]=1', { arrayLimit: 1000, allowSparse: true }],
    ['k#[0]=1&k#[999]=1', { arrayLimit: 1000, allowSparse: true }],
    ['k#[a]=1&k#[999]=1', {}],
    ['k#[a]=1&k#=999', { strictMerge: false }],
    ['k#=1&k#[999]=1', {}],
  ])('and not the index in %s, under %o', (field, options) => {
    const query = fields(2000, (i) => field.replaceAll('#', i))
    expect(bytesHeld(() => parse(query, options))).toBeLessThan(2000 * 1500)
  })

  test.each([
    ['decoder', (large) => (text) => (large.length > 0 ? text : '')],
    ['delimiter', (large) => Object.assign(/&/, { large })],
    ['delimiter', (large) => `${large}`.slice(0, 40)],
  ])('and no remembered layout holds the option %s', (option, make) => {
    const many = () => {
      for (let i = 0; i < 20; i++) {
        const options = { [option]: make(Array(200_000).fill(i + 0.5)) }
        for (let again = 0; again < 31; again++) parse(`${option}${i}[a]=1`, options)
      }
    }
    expect(bytesHeld(many)).toBeLessThan(4e6)
  })

  test('and not the number of queries that have been seen', () => {
    const many = () => {
      for (let i = 0; i < 400; i++) {
        const query = fields(20, (field) => `q${i}[${'k'.repeat(200)}${field}][a][b]=1`)
        for (let again = 0; again < 31; again++) parse(query)
      }
    }
    expect(bytesHeld(many)).toBeLessThan(1.6e6)
  })
})

test.each(
  Object.entries({
    ...{
      addQueryPrefix: true,
      allowDots: true,
      allowEmptyArrays: true,
      allowPrototypes: true,
      allowSparse: true,
    },
    ...{ arrayFormat: 'comma', arrayLimit: 0, charset: 'iso-8859-1', charsetSentinel: true, comma: true },
    ...{
      commaRoundTrip: 1,
      decodeDotInKeys: true,
      decoder: String,
      delimiter: ';',
      depth: 0,
      duplicates: 'last',
    },
    ...{
      encode: false,
      encodeDotInKeys: true,
      encoder: String,
      encodeValuesOnly: true,
      filter: [],
      format: 'x',
    },
    ...{ ignoreQueryPrefix: true, indices: false, interpretNumericEntities: true, parameterLimit: 1 },
    ...{ parseArrays: false, plainObjects: true, serializeDate: Number, skipNulls: true, sort: () => -1 },
    ...{ strictDepth: true, strictMerge: false, strictNullHandling: true, throwOnLimitExceeded: true },
    ...{ keepsLists: false, maxLongNames: 0, legacy: {}, 1: 'x' },
  }),
)('Object.prototype.%s is not an option', (name, value) => {
  const query =
    '?a.b=%C3%A9,%26%2365%3B&c[3]=1&c[30]&d[]&e=1&e=2&toString=1&utf8=x&f[g]=1&f=2&h[1][1][1][1][1][1]'
  const object = { z: [1, 2], 'a.b': { c: null }, d: [], e: new Date(0), f: 'é' }
  const calls = [{}, { charset: 'iso-8859-1' }].flatMap((options) => [
    () => parse(query, options),
    () => stringify(object, options),
  ])
  const expected = calls.map(outcome)
  Object.defineProperty(Object.prototype, name, { value, writable: true, configurable: true })
  const actual = calls.map(outcome)
  delete Object.prototype[name]
  expect(actual).toEqual(expected)
})

test.each(['__proto__[]', 'a[__proto__][]=1', '__proto__[a][]=1'])(
  '%s is held to arrayLimit, as in qs',
  (query) => {
    const options = { allowPrototypes: true, throwOnLimitExceeded: true }
    expect(() => parse(query, { ...options, arrayLimit: 0 })).toThrow('Array limit exceeded')
    expect(parse(query, { ...options, arrayLimit: 1 })).toEqual(query.startsWith('a') ? { a: {} } : {})
  },
)

test('a date and an object at one index of two lists become a list, as in qs', () => {
  const decoder = (text) => (text === 'now' ? new Date(0) : text)
  expect(parse('a[][b]=1&a=now&a=2', { decoder })).toEqual({ a: [[{ b: '1' }, new Date(0)], '2'] })
  for (const query of ['a[][b]=1&a=now&a=2', 'a[]=now&a[0][b]=1', 'a[]=now&a[0]=now'])
    expect(parse(query, { decoder })).toEqual(qs.parse(query, { decoder }))
})

test('in an object, the commas under a name that is dropped are not held to arrayLimit, as in qs', () => {
  const options = { comma: true, arrayLimit: 1, throwOnLimitExceeded: true }
  expect(parse({ toString: 'x,y', a: 'z' }, options)).toEqual({ a: 'z' })
  expect(() => parse({ a: 'x,y' }, options)).toThrow('Array limit exceeded')
})
