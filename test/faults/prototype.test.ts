// What Object.prototype holds is never an option.
import * as codec from 'percent-codec'
import { charset } from 'percent-codec/charset'
import { queryParser } from 'percent-codec/express'
import querystring from 'percent-codec/querystring'
import { expect, test } from 'vitest'
import { bytes, outcome } from '../support/helpers.ts'

const POLLUTANTS = {
  set: 'uri',
  keep: '/&',
  escape: 'a',
  plus: true,
  keepEscapes: true,
  hex: 'lower',
  invalid: 'replace',
  display: true,
  charset: charset('gbk'),
  lines: true,
  stream: true,
  binary: true,
  nested: true,
  lists: ['c'],
  dots: true,
  empty: 'omit',
  maxFields: 0,
  maxNameLength: 0,
  maxDepth: 0,
  maxFieldBytes: 0,
  validity: Uint8Array.of(0),
  fragment: 'x',
  params: [['x', 'y']],
  offset: 7,
  row: 7,
  extended: true,
  depth: 0,
  maxKeys: 1,
  unheardOf: 1,
  3: 'x',
}

const column = { values: bytes('a%E9'), offsets: Int32Array.of(0, 4), length: 1 }

const calls = (options) => [
  () => codec.encode('a é/%41\n', options),
  () => codec.decode('%2F+%0A%C3%A9', options),
  () => codec.decode('%E9', options),
  () => codec.encodeBytes(bytes('a\n/'), options),
  () => codec.decodeInto(bytes('a%4'), new Uint8Array(9), options),
  () => codec.decodeColumn(column, options),
  () => codec.parseForm('a[b]=%E9&c=1+2&d=', options),
  () => codec.parseForm('a[b][3]=1&a[b][]=2&a[c][][d]=3', { nested: true, ...options }),
  () => codec.stringifyForm({ a: 'é /\ud83d' }, options),
  () => codec.stringifyForm({ a: { b: 1 } }, options),
  () => codec.url`/${'a/b'}?${{ c: 'd&e' }}`,
  () => codec.joinUrl({ segments: [{ name: 'a' }] }),
  () => codec.toHref('javascript:1'),
  () => queryParser(options)('a[b]=1'),
  () => queryParser({ extended: true, ...options })('a[b]=1'),
  () => querystring.parse('a=1&b=2', null, null, options),
]

function outcomes() {
  return [undefined, {}, new (class {})()].flatMap(calls).map(outcome)
}

function polluted(name, enumerable, run) {
  Object.defineProperty(Object.prototype, name, {
    value: POLLUTANTS[name],
    enumerable,
    writable: true,
    configurable: true,
  })
  try {
    return run()
  } finally {
    delete Object.prototype[name]
  }
}

test('the rules that are compiled on first use are not affected', () => {
  expect(polluted('keep', true, () => codec.url`/${'a/b'}`)).toBe('/a%2Fb')
})

test.each(Object.keys(POLLUTANTS))('Object.prototype.%s changes no result', (name) => {
  for (const enumerable of [true, false]) expect(polluted(name, enumerable, outcomes)).toEqual(outcomes())
})

test('an option still counts if it is given, or inherited from anything else', () => {
  class Options {
    get keep() {
      return '/'
    }
  }
  for (const options of [{ keep: '/' }, Object.create({ keep: '/' }), new Options()]) {
    expect(polluted('keep', true, () => codec.encode('/&', options))).toBe('/%26')
  }
})
