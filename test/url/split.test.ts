import fc from 'fast-check'
import { joinUrl, splitUrl } from 'percent-codec'
import { describe, expect, test } from 'vitest'
import { dataTest } from '../support/data.ts'
import { awkwardUrl, corpusUrls, wptUrls } from './inputs.ts'

const named = (...names) => names.map((name) => ({ name }))

describe('splitUrl', () => {
  test.each([
    ['', {}],
    [
      'https://h.example:8080/file;p=1?q=2#third',
      {
        scheme: 'https',
        host: 'h.example',
        port: '8080',
        segments: [{ name: 'file', params: [['p', '1']] }],
        query: [['q', '2']],
        fragment: 'third',
      },
    ],
    ['//a:b@c@[::1]:', { userinfo: 'a:b@c', host: '[::1]', port: '' }],
    ['file:///a%2Fb/', { scheme: 'file', host: '', segments: named('a%2Fb', '') }],
    ['mailto:a@h', { scheme: 'mailto', rootless: true, segments: named('a@h') }],
    ['?#', { query: [['', null]], fragment: '' }],
    ['#a?b#c', { fragment: 'a?b#c' }],
    ['https://a\\@b', { scheme: 'https', host: 'a', rootless: true, segments: named('\\@b') }],
    ['app://a\\@b', { scheme: 'app', userinfo: 'a\\', host: 'b' }],
  ])('%j', (text, parts) => {
    expect(splitUrl(text)).toStrictEqual(parts)
    expect(joinUrl(parts)).toBe(text)
  })

  test('tells a bare name from an empty value', () => {
    expect(JSON.stringify(splitUrl('?a&b=&c=1=2;d').query)).toBe('[["a",null],["b",""],["c","1=2;d"]]')
  })

  test('is undone by joinUrl, on any string', () => {
    const property = fc.property(
      fc.oneof(awkwardUrl, fc.string()),
      (text) => joinUrl(splitUrl(text)) === text,
    )
    fc.assert(property, { numRuns: 5000 })
  })

  dataTest('is undone by joinUrl, on the web-platform-tests and real URLs', () => {
    const texts = [...wptUrls().map(({ input }) => input), ...corpusUrls()]
    expect(texts.filter((text) => joinUrl(splitUrl(text)) !== text)).toEqual([])
  })
})

describe('joinUrl', () => {
  test('writes nothing for an empty list or an undefined part', () => {
    expect(joinUrl({ host: 'h', port: undefined, segments: [{ name: 'a', params: [] }], query: [] })).toBe(
      '//h/a',
    )
  })

  test.each([
    [{ scheme: 'a:b' }, 'scheme', 1],
    [{ scheme: '' }, 'scheme', 0],
    [{ host: 'h:80' }, 'host', 1],
    [{ host: '[::1', port: '80' }, 'host', 0],
    [{ scheme: 'https', userinfo: 'a\\', host: 'b' }, 'userinfo', 1],
    [{ host: 'h', port: '1@b' }, 'port', 1],
    [{ segments: named('a', 'bc/d') }, 'segments[1].name', 2],
    [{ segments: [{ name: 'a', params: [['p', 'b;c']] }] }, 'value of segments[0].params[0]', 1],
    [{ query: [['a=b', null]] }, 'name of query[0]', 1],
    [{ rootless: true, segments: named('javascript:a') }, 'segments[0]', 10],
    [{ segments: named('', 'h') }, 'starts with "//"', 0],
    [{ host: 'h', rootless: true, segments: named('a') }, 'run into the host', 0],
    [{ port: '80' }, 'needs a host', 0],
  ])('refuses %j', (parts, cause, offset) => {
    const message = expect.stringContaining(cause)
    expect(() => joinUrl(parts)).toThrow(expect.objectContaining({ code: 'UNSAFE_VALUE', offset, message }))
  })

  test.each([
    ['/a'],
    [null],
    [new URL('http://h/')],
    [{ path: '/a' }],
    [{ host: 'h', port: 80 }],
    [{ segments: ['a'] }],
    [{ segments: [{ name: 'a', param: [] }] }],
    [{ query: 'a=1' }],
    [{ query: [['a']] }],
    [{ query: [['a', undefined]] }],
    [{ fragment: null }],
    [{ rootless: 1 }],
  ])('takes %j for a wrong type', (parts) => {
    expect(() => joinUrl(parts)).toThrow(TypeError)
  })

  test('either refuses parts or writes a URL that splits into them', () => {
    const text = fc.string({ unit: fc.constantFrom(...'aaaaaaaaaaaa/\\?#@:;&=[]'), maxLength: 2 })
    const list = (item) => fc.array(item, { minLength: 1, maxLength: 2 })
    const pairs = list(fc.tuple(text, fc.option(text)))
    const segments = list(fc.record({ name: text, params: pairs }, { requiredKeys: ['name'] }))
    const scheme = fc.oneof(text, fc.constant('http'))
    const model = { scheme, userinfo: text, host: text, port: text, segments, query: pairs, fragment: text }
    let accepted = 0
    const property = fc.property(fc.record(model, { requiredKeys: [] }), fc.boolean(), (some, rootless) => {
      const parts = rootless && some.segments ? { ...some, rootless } : some
      let joined = ''
      try {
        joined = joinUrl(parts)
      } catch (error) {
        expect(error.code).toBe('UNSAFE_VALUE')
        return
      }
      accepted++
      expect(splitUrl(joined)).toEqual(parts)
    })
    fc.assert(property, { numRuns: 10_000 })
    expect(accepted).toBeGreaterThan(300)
  })
})
