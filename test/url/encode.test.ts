import fc from 'fast-check'
import { decode, encodeUrl, toHref } from 'percent-codec'
import { describe, expect, test } from 'vitest'
import { dataTest } from '../support/data.ts'
import { awkwardUrl, corpusUrls, parsed, WEB_BASES, wptUrls } from './inputs.ts'

function expectSameHost(input, base) {
  const encoded = encodeUrl(input)
  expect(encodeUrl(encoded), input).toBe(encoded)
  expect(encoded, input).toMatch(/^[!-;=?-~]*$/)
  const before = parsed(input, base)
  const after = parsed(encoded, base)
  if (before) {
    const origin = (url) => url && [url.protocol, url.host]
    expect(origin(after), input).toEqual(origin(before))
  } else if (after) expect(after.protocol, input).not.toMatch(/^(?:https?|wss?|ftp):/)
}

describe('encodeUrl', () => {
  test.each([
    ['', ''],
    ['https://bücher.example/a b?q=%2F 5%', 'https://xn--bcher-kva.example/a%20b?q=%2F%205%25'],
    ['//BÜCHER.example:80', '//xn--bcher-kva.example:80'],
    ['HTTP://H.example:80/a/../%7e', 'HTTP://H.example:80/a/../%7e'],
    ['app://bücher/é', 'app://b%C3%BCcher/%C3%A9'],
    ['app://a{%}/{%}', 'app://a{%}/%7B%25%7D'],
    ['http://a b:c@d@[::1]:8/[x]?[y]#[z]#', 'http://a%20b:c%40d@[::1]:8/%5Bx%5D?%5By%5D#%5Bz%5D%23'],
    ['https://a.example\\@b.example/c\\d', 'https://a.example/@b.example/c%5Cd'],
    ['app://a\\@b/', 'app://a%5C@b/'],
    ['https:\\\\a.example', 'https://a.example'],
    ['/\\a.example/ b', '/\\a.example/%20b'],
    ['/\t/a.example', '//a.example'],
    [' \nht\ttps://a.exa\nmple \n', 'https://a.example'],
    [' /a', '/a'],
    [' a ', '%20a%20'],
    ['/a\r\nSet-Cookie: b', '/a%0D%0ASet-Cookie:%20b'],
    ['http:bücher/a', 'http:b%C3%BCcher/a'],
    ['http://é<.example:a b/', 'http://%C3%A9%3C.example:a%20b/'],
    ['file://C|/a b', 'file://C|/a%20b'],
    ['mailto:é@h.example?subject=a b', 'mailto:%C3%A9@h.example?subject=a%20b'],
    ['/%4#%4', '/%254#%254'],
  ])('%j becomes %j', (input, expected) => {
    expect(encodeUrl(input)).toBe(expected)
  })

  test('follows the grammar of each part, for all of ASCII, in short URLs and long', () => {
    const parts = [
      ['http://a', 'b@h/', /[\w.~!$&'()*+,;=:-]/, '/\\?#\t\n\r'],
      ['http://h/a', 'z', /[\w.~!$&'()*+,;=:@/-]/, '?#'],
      ['/?a', 'z', /[\w.~!$&'()*+,;=:@/?-]/, '#'],
      ['/#a', 'z', /[\w.~!$&'()*+,;=:@/?-]/, ''],
    ]
    for (const [before, after, allowed, structural] of parts) {
      for (let code = 0; code < 128; code++) {
        const character = String.fromCharCode(code)
        if (structural.includes(character)) continue
        const escaped = `%${code.toString(16).toUpperCase().padStart(2, '0')}`
        const expected = allowed.test(character) ? character : escaped
        for (const end of [after, after + 'x'.repeat(5000)]) {
          expect(encodeUrl(before + character + end)).toBe(before + expected + end)
        }
      }
    }
  })

  test('escapes a host that is too long for Punycode, and it stays the same host', () => {
    const input = `http://${'é.'.repeat(3000)}example/`
    expect(encodeUrl(input)).toBe(encodeURI(input))
    expectSameHost(input)
  })

  test('loses nothing after the host', () => {
    const property = fc.property(fc.string({ unit: 'binary' }), (text) => {
      const path = `/a${text.replaceAll('%', '')}`
      expect(decode(encodeUrl(`https://h.example${path}`))).toBe(`https://h.example${path}`)
    })
    fc.assert(property)
  })

  test('is idempotent and keeps the host, on awkward input', () => {
    fc.assert(fc.property(awkwardUrl, fc.constantFrom(...WEB_BASES), expectSameHost), { numRuns: 5000 })
  })

  dataTest('is idempotent and keeps the host, on the web-platform-tests and real URLs', () => {
    for (const { input, base } of wptUrls()) expectSameHost(input, base)
    for (const input of corpusUrls()) expectSameHost(input)
  })
})

describe('toHref', () => {
  test('escapes for either kind of quote', () => {
    expect(toHref(`/s?a=1&b=l'x"<>`)).toBe('/s?a=1&amp;b=l&#39;x%22%3C%3E')
    expect(toHref('app://a"b/')).toBe('app://a&quot;b/')
    expect(toHref('javascript&colon;a')).toBe('javascript&amp;colon;a')
  })

  test.each(['javascript:a', '\x01 JaVa\nScRiPt\t:a', 'VBScript:a', 'data:,a', 'javascript://h/%0Aa'])(
    'refuses %j',
    (input) => {
      expect(() => toHref(input)).toThrow(expect.objectContaining({ code: 'UNSAFE_VALUE' }))
    },
  )

  test('refuses exactly what URL reads as a script', () => {
    const noise = fc.constantFrom('', '', '', '', ' ', '\t', '\n', '\0', '/', '%20', '\u00a0', '\ufeff', 'x')
    const scheme = fc.constantFrom(['java', 'SCRIPT'], ['vb', 'script'], ['da', 'ta'], ['ht', 'tp'])
    const property = fc.property(noise, noise, noise, scheme, (a, b, c, [start, end]) => {
      const input = `${a}${start}${b}${end}${c}:x`
      const runs = (text) => /^(?:javascript|vbscript|data):$/.test(new URL(text, WEB_BASES[1]).protocol)
      if (runs(input)) expect(() => toHref(input)).toThrow('can run code')
      else expect(runs(toHref(input))).toBe(false)
    })
    fc.assert(property, { numRuns: 1000 })
  })
})
