import assert from 'node:assert/strict'
import fc from 'fast-check'
import { decodeBytes, encode, encodeUrl, normalizeUrl, toIri } from 'percent-codec'
import { describe, expect, test } from 'vitest'
import { dataTest } from '../support/data.ts'
import { awkwardUrl, corpusUrls, parsed, WEB_BASES, wptUrls } from './inputs.ts'

const bytes = (text) => Buffer.from(decodeBytes(Buffer.from(text), { invalid: 'keep' })).toString('latin1')

/** What a web server would be asked for. */
function request(text, base) {
  const url = parsed(text, base)
  if (!/^https?:$/.test(url?.protocol)) return url?.protocol
  return [url.origin, url.pathname.split('/').map(bytes), url.search.split('&').map(bytes), bytes(url.hash)]
}

describe.each([
  ['normalizeUrl', normalizeUrl],
  ['toIri', toIri],
])('%s is idempotent and leads to the same place', (_, convert) => {
  function check(input, base) {
    const result = convert(input)
    // `expect` takes far longer than the calls themselves.
    assert.equal(convert(result), result, input)
    if (parsed(input, base)) assert.deepEqual(request(result, base), request(encodeUrl(input), base), input)
  }

  test('on awkward input', () => {
    fc.assert(fc.property(awkwardUrl, fc.constantFrom(...WEB_BASES), check), { numRuns: 4000 })
  })

  dataTest('on the web-platform-tests and real URLs', () => {
    for (const { input, base } of wptUrls()) check(input, base)
    for (const input of corpusUrls()) check(input)
  })
})

describe('normalizeUrl', () => {
  test.each([
    ['HTTP://h.example:80/a/../%7e%2f', 'http://h.example/~%2F'],
    ['eXAMPLE://a/./b/../b/%63/%7bfoo%7d', 'example://a/b/c/%7Bfoo%7D'],
    ['https://U%73er@%48.Example:0443', 'https://User@h.example/'],
    ['http://h:/?#', 'http://h/?#'],
    ['https://h:080/', 'https://h:80/'],
    ['ldap://h:389', 'ldap://h'],
    ['//H:80', '//h:80'],
    ['http://:80/a', 'http://:80/a'],
    ['http://[FE80::A%25Eth0]/', 'http://[fe80::a%25Eth0]/'],
    ['http://b%c3%bccher.example/é', 'http://xn--bcher-kva.example/%C3%A9'],
    ['app://%%34%31/', 'app://%2541/'],
    ['http://h/a/%2e%2E/b/.?c=/../#/./', 'http://h/b/?c=/../#/./'],
    ['http://h/../a//../.b/...', 'http://h/a/.b/...'],
    ['http:///H/../a', 'http://h/a'],
    ['http:/H/../%61', 'http:/H/../a'],
    ['/a/..//b', '/.//b'],
    ['a/../../b/./c', '../b/c'],
    ['a/..', './'],
    ['a/..//b', './/b'],
    ['./a:b', './a:b'],
    ['%6Aavascript:a', './javascript:a'],
    ['data:,a/../%62', 'data:,a/../b'],
    ['?b=1&a=2+3', '?b=1&a=2+3'],
  ])('%j becomes %j', (input, expected) => {
    expect(normalizeUrl(input)).toBe(expected)
  })

  test('decodes exactly the unreserved characters, and puts other escapes in upper case', () => {
    for (let byte = 0; byte < 256; byte++) {
      const character = String.fromCharCode(byte)
      const escaped = `%${byte.toString(16).padStart(2, '0').toUpperCase()}`
      const expected = `http://h/a${/[\w.~-]/.test(character) ? character : escaped}`
      expect(normalizeUrl(`http://h/a${escaped}`)).toBe(expected)
      expect(normalizeUrl(`http://h/a${escaped.toLowerCase()}`)).toBe(expected)
    }
  })
})

describe('toIri', () => {
  test.each([
    ['/Fran%C3%A7ois%2F%E2%80%AE', '/François%2F%E2%80%AE'],
    ['http://h/D%FCrst/%F0%9F%98%80', 'http://h/D%FCrst/😀'],
    ['/%%34%31 é\u202e', '/%2541%20é%E2%80%AE'],
    ['http://xn--bcher-kva.example/', 'http://xn--bcher-kva.example/'],
    ['http://%C3%A9@bücher.example:8/', 'http://é@bücher.example:8/'],
    ['http://a.example%EF%BC%8F@b.example/%EF%BC%8F', 'http://a.example%EF%BC%8F@b.example/／'],
    ['/%EE%80%80?%EE%80%80%C2%A0#%EE%80%80', '/%EE%80%80?\ue000%C2%A0#%EE%80%80'],
    ['/%D9%85%E2%80%8C%D8%AE', '/م\u200cخ'],
    ['%6Aavascript:a', './javascript:a'],
  ])('%j becomes %j', (input, expected) => {
    expect(toIri(input)).toBe(expected)
  })

  test('decodes, of ASCII, only what is unreserved', () => {
    for (let code = 0; code < 128; code++) {
      const escaped = `/a%${code.toString(16).padStart(2, '0').toUpperCase()}`
      expect(toIri(escaped)).toBe(`/a${encode(String.fromCharCode(code))}`)
    }
  })

  test('keeps the escapes of what would hide or is no ucschar', () => {
    const unfit = '\x85\xa0\xad\u200b\u200e\u2028\u2066\u3000\ufdd0\ufeff\ufffd\u{1fffe}\u{e0100}\u{10ffff}'
    expect(toIri(`?${encode(unfit)}`)).toBe(`?${encode(unfit)}`)
  })
})

test('every escape is normalized alike, whether or not the rest of the URL is normal', () => {
  for (let byte = 0; byte < 256; byte++) {
    const character = String.fromCharCode(byte)
    const upper = `%${byte.toString(16).toUpperCase().padStart(2, '0')}`
    const normal = /[\w.~-]/.test(character) ? character : upper
    for (const escaped of [upper, upper.toLowerCase()]) {
      for (const start of ['https://h.example/a', 'HTTPS://h.example/a'])
        expect(normalizeUrl(start + escaped)).toBe(`https://h.example/a${normal}`)
    }
  }
})

test('toIri reads every character alike in a web link, which it does in one pass, and in any other', () => {
  const differing: string[] = []
  for (let point = 0; point < 0x20000; point++) {
    if (point >> 11 === 0x1b) continue
    const character = String.fromCodePoint(point)
    for (const tail of [`/a%20${character}`, `/a${encodeURIComponent(character)}#%41`]) {
      if (toIri(`http://h${tail}`).slice(4) !== toIri(`ws://h${tail}`).slice(2)) differing.push(tail)
    }
  }
  expect(differing).toEqual([])
})
