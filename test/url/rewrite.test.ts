import { editQuery, parseQuery, redact } from 'percent-codec'
import { afterEach, describe, expect, test } from 'vitest'

describe('redact', () => {
  afterEach(() => Reflect.deleteProperty(Object.prototype, 'except'))

  test.each(['', 'é😀', '\ud800', '\udc00\ud800', '\0%\ufffd'])(
    'keeps %j, and masks it in a secret',
    (text) => {
      expect(redact(`${text} /?a=${text}&sig=x${text.replace('\0', '')}&b=${text}`)).toBe(
        `${text} /?a=${text}&sig=REDACTED&b=${text}`,
      )
      expect(redact(text)).toBe(text)
    },
  )

  test('takes a text of any length, and goes on afterwards', () => {
    const line = (secret) => `${'é'.repeat(700_000)} /?sig=${secret}\n${`/?key=${secret}\n`.repeat(30_000)}`
    expect(redact(line('x')) === line('REDACTED')).toBe(true)
    expect(redact('sig=x')).toBe('sig=REDACTED')
  })

  test('follows a list that has been changed since the last call', () => {
    const param = ['a']
    expect(redact('a=1&b=2', { param })).toBe('a=REDACTED&b=2')
    param[0] = 'b'
    expect(redact('a=1&b=2', { param })).toBe('a=1&b=REDACTED')
  })

  test('takes no option from a polluted prototype', () => {
    Object.defineProperty(Object.prototype, 'except', { value: '*', configurable: true })
    expect(redact('sig=1', {})).toBe('sig=REDACTED')
  })

  test.each([
    [1],
    ['', { params: 'a' }],
    ['', { param: 1 }],
    ['', { param: '' }],
    ['', { mask: '' }],
    ['', { defaults: 0 }],
  ])('refuses %j %j', (...args) => expect(() => redact(...args)).toThrow(TypeError))
})

describe('editQuery', () => {
  test.each([
    ['/p?', { set: { a: true } }, '/p?a=true'],
    ['/p?a=1&', { set: { b: 2n } }, '/p?a=1&b=2'],
    ['/p#x?a=1', { set: { a: 2 } }, '/p?a=2#x?a=1'],
    ['?a=1', { set: { a: [] } }, ''],
    ['/?&a=1', { set: { '': 2 } }, '/?&a=1&=2'],
    ['a=1', { drop: 'a' }, 'a=1'],
    ['/?a+b=1&a%20b=2&c', { set: { 'a b': 3, d: undefined } }, '/?a%20b=3&c'],
    ['/?a=1&&b=2&', { drop: 'x', sort: true }, '/?a=1&&b=2&'],
    ['/?b=1&&a=2&', { sort: true }, '/?a=2&b=1'],
    ['/?&a=1&', { drop: 'a' }, '/'],
    ['/?a=1&b=2', { only: [] }, '/'],
    ['/?é=1&%C3%A9[x]=2&É=3', { drop: 'é' }, '/?É=3'],
    ['/\ud800?b=\udc00&a=1', { drop: 'a' }, '/\ud800?b=\udc00'],
    ['/?%F0%9F%98%80=1&%EF%BD%A1=2&a=3', { sort: true }, '/?a=3&%EF%BD%A1=2&%F0%9F%98%80=1'],
  ])('%j %o', (url, options, result) => {
    expect(editQuery(url, options)).toBe(result)
  })

  test.each([undefined, { set: new Map() }, { set: { a: {} } }, { set: { a: Number.NaN } }, { sort: 1 }])(
    'refuses %o',
    (options) => {
      expect(() => editQuery('/', options)).toThrow(TypeError)
    },
  )
})

test('parseQuery keeps a second question mark, and places an error in the URL', () => {
  expect(parseQuery('/p??a=1')).toEqual({ '?a': '1' })
  expect(parseQuery('a=1')).toEqual({})
  expect(() => parseQuery('/p?a=%', { invalid: 'throw' })).toThrow(expect.objectContaining({ offset: 5 }))
})

test('the nothing between two & is no pair with an empty name', () => {
  expect(editQuery('/?a&&b', { set: { '': 'x' } })).toBe('/?a&&b&=x')
})
