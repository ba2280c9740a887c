import { encode, encodeBytes } from 'percent-codec'
import { expect, test } from 'vitest'
import { escapeOf, range, text } from '../support/helpers.ts'

const PUNCTUATION = ' !"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~'
const allBut = (escaped) => [...PUNCTUATION].filter((character) => !escaped.includes(character)).join('')

// Spelt out from the standards, not derived as the source derives them.
const LEFT_ALONE = {
  unreserved: '-._~',
  component: "-._~!'()*",
  uri: "-._~!'()*#$&+,/:;=?@",
  form: '-._*',
  userinfo: "-._~!$&'()*+,;=:",
  segment: "-._~!$&'()*+,;=:@",
  path: "-._~!$&'()*+,;=:@/",
  'path-param': "-._~!$&'()*+,:@",
  query: "-._~!$&'()*+,;=:@/?",
  fragment: "-._~!$&'()*+,;=:@/?",
  'query-param': "-._~!$'()*,:@/?",
  'header-param': '!#$&+-.^_`|~',
  'whatwg-c0': PUNCTUATION,
  'whatwg-fragment': allBut(' "<>`'),
  'whatwg-query': allBut(' "#<>'),
  'whatwg-special-query': allBut(' "#<>\''),
  'whatwg-path': allBut(' "#<>?^`{}'),
  'whatwg-userinfo': allBut(' "#<>?^`{}/:;=@[\\]|'),
}

test.each(Object.entries(LEFT_ALONE))('the set %s is right on all 256 bytes', (set, punctuation) => {
  const expected = range(0, 256).map((byte) => {
    const character = String.fromCharCode(byte)
    if (/[a-z\d]/i.test(character) || punctuation.includes(character)) return character
    return set === 'form' && character === ' ' ? '+' : escapeOf(byte)
  })
  expect(text(encodeBytes(Uint8Array.from(range(0, 256)), { set }))).toBe(expected.join(''))
  expect(range(0, 128).map((code) => encode(String.fromCharCode(code), { set }))).toEqual(
    expected.slice(0, 128),
  )
})

test('any one ASCII character can be kept or escaped', () => {
  const ascii = Uint8Array.from(range(0, 128))
  const plain = range(0, 128).map((code) => encode(String.fromCharCode(code)))
  for (const code of range(0, 128)) {
    const character = String.fromCharCode(code)
    expect(text(encodeBytes(ascii, { escape: character }))).toBe(plain.with(code, escapeOf(code)).join(''))
    if (character === '%') continue
    expect(text(encodeBytes(ascii, { keep: character }))).toBe(plain.with(code, character).join(''))
  }
})
