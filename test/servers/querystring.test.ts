import stock from 'node:querystring'
import fc from 'fast-check'
import querystring, * as named from 'percent-codec/querystring'
import { afterEach, expect, test, vi } from 'vitest'
import { dataTest } from '../support/data.ts'
import { expectCleanPrototypes, fields, POLLUTING, portray, realBodies, wellFormed } from './support.ts'

afterEach(() => vi.restoreAllMocks())

function agree(method, ...args) {
  expect(portray(querystring[method](...args))).toEqual(portray(stock[method](...args)))
}

const text = fc.string({ unit: 'binary' })
const asciiMess = fc.string({
  unit: fc.constantFrom(...'a b & && = + % %2 %41 %E9 %C3%A9 %2B %F0%9F ; :'.split(' ')),
})
const separator = fc.constantFrom(undefined, null, '', '&', '=', ';', ':', '&&')

test('has the same exports, by name and as the default', () => {
  expect(Object.keys(querystring)).toEqual(Object.keys(stock))
  expect({ ...named }).toEqual({ ...querystring, default: querystring })
  expect([querystring.decode, querystring.encode]).toEqual([querystring.parse, querystring.stringify])
})

dataTest('parses the real bodies as Node does', () => {
  for (const body of realBodies()) agree('parse', body)
})

test('parses as Node does', () => {
  const queries = fc.oneof(
    wellFormed,
    asciiMess,
    fc.tuple(asciiMess, asciiMess).map((parts) => parts.join('&long=enough+for+the+engine&')),
  )
  fc.assert(
    fc.property(queries, (query) => agree('parse', query)),
    { numRuns: 1000 },
  )
  for (const query of [
    ...POLLUTING,
    undefined,
    null,
    7,
    Buffer.from('a=1'),
    'a=\ud800+%41',
    '\ufeffa=%EF%BB%BF',
  ]) {
    agree('parse', query)
  }
  expectCleanPrototypes()
})

test('takes separators, maxKeys and a decoder as Node does', () => {
  const options = fc.record({
    maxKeys: fc.constantFrom(undefined, 0, -1, 1, 2, 2.5, Number.POSITIVE_INFINITY, Number.NaN, '1'),
    decodeURIComponent: fc.constantFrom(undefined, decodeURIComponent, (part) => `<${part}>`),
  })
  fc.assert(
    fc.property(asciiMess, separator, separator, options, (...args) => agree('parse', ...args)),
    { numRuns: 2000 },
  )
})

test('stringifies as Node does', () => {
  const item = fc.oneof(
    text,
    fc.double(),
    fc.bigInt(),
    fc.boolean(),
    fc.constantFrom(null, undefined, {}, new Date(0)),
  )
  const object = fc.oneof(fc.dictionary(text, fc.oneof(item, fc.array(item))), item)
  const options = fc.constantFrom(undefined, { encodeURIComponent: (part) => `<${part}>` })
  fc.assert(fc.property(object, separator, separator, options, (...args) => agree('stringify', ...args)))
  fc.assert(fc.property(object, (one) => agree('stringify', one)))
})

test('escapes and unescapes as Node does', () => {
  fc.assert(
    fc.property(fc.oneof(text, fc.integer(), fc.constantFrom(null, [1, 2])), (value) =>
      agree('escape', value),
    ),
  )
  fc.assert(fc.property(asciiMess, fc.boolean(), (...args) => agree('unescape', ...args)))
  expect(querystring.unescapeBuffer('%FF+', true)).toEqual(Buffer.of(0xff, 0x20))
  expect(() => querystring.escape(Symbol())).toThrow(TypeError)
})

test('uses an escape or unescape that the app has assigned', () => {
  vi.spyOn(querystring, 'escape').mockImplementation((part) => part.toUpperCase())
  vi.spyOn(querystring, 'unescape').mockImplementation((part) => part.toUpperCase())
  expect(querystring.stringify({ a: 'b' })).toBe('A=B')
  expect(querystring.parse('a=b')).toEqual({ A: 'B' })
})

test('keeps the fields that Node drops', () => {
  expect(Object.keys(stock.parse(fields(1001)))).toHaveLength(1000)
  expect(Object.keys(querystring.parse(fields(1001)))).toHaveLength(1001)
  expect(Object.keys(querystring.parse(fields(1001).replaceAll('&', ';'), ';'))).toHaveLength(1001)
})

test.each(['&', ';'])(
  'throws past 100,000 fields that %s separates, unless maxKeys is given',
  (separator) => {
    const query = (count) => `a${separator}`.repeat(count)
    expect(querystring.parse(query(100_000), separator).a).toHaveLength(100_000)
    expect(() => querystring.parse(query(100_001), separator)).toThrow(
      expect.objectContaining({ code: 'TOO_MANY_FIELDS', status: 413 }),
    )
    expect(querystring.parse(query(100_001), separator, '=', { maxKeys: 0 }).a).toHaveLength(100_001)
  },
)

test('keeps raw text beside a bad escape, which Node garbles', () => {
  expect(stock.parse('v=日本%20%FF').v).not.toBe('日本 \ufffd')
  expect(querystring.parse('v=日本%20%FF').v).toBe('日本 \ufffd')
  expect(querystring.parse('v:日本%20%FF', ';', ':', { decodeURIComponent }).v).toBe('日本 \ufffd')
})

test('refuses half of a surrogate pair wherever it stands', () => {
  for (const half of ['x\ud83d', '\ud83dy']) {
    expect(() => querystring.stringify({ half })).toThrow(
      expect.objectContaining({ name: 'URIError', code: 'ERR_INVALID_URI' }),
    )
  }
})

test('refuses more very long names than Node would read, whose time is quadratic', () => {
  const name = 'n'.repeat(16_384)
  expect(Object.keys(querystring.parse(`${name}=1`))).toEqual([name])
  expect(querystring.parse(`a=${name}&`.repeat(1001)).a).toHaveLength(1001)
  expect(() => querystring.parse(`${name}=1&`.repeat(1001))).toThrow(
    expect.objectContaining({ code: 'NAME_TOO_LONG' }),
  )
})
