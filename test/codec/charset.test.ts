import { TextDecoder } from '@exodus/bytes/encoding.js'
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js'
import fc from 'fast-check'
import { decode, encode, encodeBytes, parseForm, parseFormEntries, stringifyForm } from 'percent-codec'
import { charset } from 'percent-codec/charset'
import { expect, test } from 'vitest'
import { bytes, escapeOf, fault, latin1, range } from '../support/helpers.ts'

const gbk = charset('GBK')
const shiftJis = charset('Shift_JIS')

test.each([
  ['gb2312', '支付 宝', '%D6%A7%B8%B6%20%B1%A6'],
  ['sjis', '表ア', '%95%5C%83A'],
  ['euc-jp', '日本', '%C6%FC%CB%DC'],
  ['iso-2022-jp', 'ア', '%1B%24B%25%22%1B%28B'],
  ['euc-kr', '한', '%C7%D1'],
  ['big5', '中', '%A4%A4'],
  ['gb18030', '😀\ufffd', '%949%FC6%841%A47'],
  [' Latin1 ', '€é', '%80%E9'],
  ['koi8-r', 'я', '%D1'],
  ['x-user-defined', '\uf780', '%80'],
  ['utf-16le', 'é', '%C3%A9'],
  ['iso-2022-kr', 'é', '%C3%A9'],
])('%s goes both ways', (label, plain, encoded) => {
  const options = { charset: charset(label) }
  expect(encode(plain, options)).toBe(encoded)
  expect(decode(encoded, options)).toBe(plain)
  expect(decode(encoded, { ...options, display: true })).toBe(plain)
})

test('an unknown label, or a charset for bytes, is a TypeError', () => {
  expect(() => charset('ebcdic')).toThrow(TypeError)
  expect(() => encodeBytes(bytes('a'), { charset: gbk })).toThrow(TypeError)
})

test('the other options still apply', () => {
  expect(encode('中 /%41%', { charset: gbk, plus: true, keep: '/', hex: 'lower', keepEscapes: true })).toBe(
    '%d6%d0+/%41%25',
  )
  expect(decode('%95%5C+%5C', { charset: shiftJis, plus: true, keep: '\\' })).toBe('表 %5C')
  expect(decode('%D6%D0%0A%FF\x1b 5%', { charset: gbk, display: true })).toBe('中%0A%FF%1B 5%')
  expect(decode('é%D6%D0', { charset: gbk })).toBe('é中')
})

test.each([
  ['latin1', 'aŁódź', 'a%26%23321%3B%F3d%26%23378%3B'],
  ['gbk', '中😀', '%D6%D0%26%23128512%3B'],
  ['shift_jis', '1¥', '1%5C'],
  ['iso-2022-jp', 'aｱ', 'a%1B%24B%25%22%1B%28B'],
  ['iso-2022-jp', 'a\x1b', 'a%26%2365533%3B'],
])(
  '%s refuses %j, which would not read back, unless told to write it as browsers do',
  (label, text, replaced) => {
    const options = { charset: charset(label) }
    for (const invalid of [undefined, 'keep']) {
      expect(fault(() => encode(text, { ...options, invalid }))).toBe('INVALID_CHARSET at 1')
      expect(fault(() => stringifyForm({ a: text }, { ...options, invalid }))).toBe('INVALID_CHARSET at 1')
    }
    expect(encode(text, { ...options, invalid: 'replace' })).toBe(replaced)
  },
)

test('a reference that is in the text is no fault, but half of a pair is', () => {
  expect(encode('&#321;', { charset: charset('latin1') })).toBe('%26%23321%3B')
  expect(fault(() => encode('a\ud83d', { charset: gbk }))).toBe('LONE_SURROGATE at 1')
})

test('a charset is opaque, and keeps nothing from one call to the next', () => {
  expect(Object.keys(gbk)).toEqual(['name'])
  expect(Object.isFrozen(gbk)).toBe(true)
  expect(() => decode('a', { charset: { name: 'gbk', decode() {}, escape() {} } })).toThrow(TypeError)
  const jis = { charset: charset('iso-2022-jp') }
  expect(fault(() => decode('%1B%24B%25', jis))).toBe('INVALID_CHARSET at 7')
  expect(decode('ab', jis)).toBe('ab')
})

test.each(['gb18030', 'big5', 'euc-jp', 'euc-kr', 'shift_jis', 'iso-2022-jp', 'windows-1253'])(
  '%s: any bytes give what the standard decoder gives',
  (label) => {
    const decoder = new TextDecoder(label)
    const options = { charset: charset(label), invalid: 'replace' }
    const agrees = (list) =>
      decode(list.map(escapeOf).join(''), options) === decoder.decode(Uint8Array.from(list))
    const pairs = range(0, 0x10000).map((pair) => [pair >> 8, pair & 0xff])
    expect(pairs.filter((pair) => !agrees(pair))).toEqual([])
    const piece = fc.oneof(
      fc.constantFrom(
        [0x1b],
        [0x1b, 0x24, 0x42],
        [0x1b, 0x28, 0x49],
        [0x1b, 0x28, 0x42],
        [0x8f],
        [0x84, 0x31],
        [0xa4, 0x37],
      ),
      fc.tuple(fc.integer({ min: 0x81, max: 0xfe }), fc.integer({ min: 0x30, max: 0x39 })),
      fc.tuple(fc.nat(255)),
    )
    fc.assert(
      fc.property(fc.array(piece), (pieces) => agrees(pieces.flat())),
      { numRuns: 10_000 },
    )
  },
)

test.each(['gbk', 'gb18030', 'big5', 'euc-jp', 'shift_jis', 'iso-2022-jp', 'windows-1252'])(
  '%s: a character is written as the standard writes it, the first time and the second',
  (label) => {
    const options = { charset: charset(label), set: 'whatwg-fragment', escape: '%', invalid: 'replace' }
    const points = [
      ...range(0, 0x500),
      ...range(0x2000, 0x2300),
      ...range(0x4e00, 0x5000),
      0xd83d,
      0xffe5,
      0x1f600,
    ]
    const texts = points.map((point) => `a${String.fromCodePoint(point)}b`)
    const expected = texts.map((text) => percentEncodeAfterEncoding(label, text, ' "%<>`'))
    for (const _ of [1, 2]) expect(texts.map((text) => encode(text, options))).toEqual(expected)
  },
)

test('a character, a shift or a fault may lie anywhere in a long value', () => {
  const options = { charset: charset('gb18030') }
  for (const length of [...range(4080, 4100), ...range(32_760, 32_772)]) {
    const start = 'a'.repeat(length)
    const encoded = `${start}%D6%D0%949%FC6%D6%D0`
    expect(encode(`${start}中😀中`, options)).toBe(encoded)
    expect(decode(encoded, options)).toBe(`${start}中😀中`)
    expect(parseForm(latin1(`a=${encoded}`), options).a).toBe(`${start}中😀中`)
    expect(fault(() => decode(`${encoded}%D6`, options))).toBe(`INVALID_CHARSET at ${encoded.length}`)
    expect(decode(`${start}\r\n\r`, { ...options, display: true })).toBe(`${start}\r\n%0D`)
    expect(decode(`${start}%1B%24B%25%22%25%22%1B%28Ba`, { charset: charset('iso-2022-jp') })).toBe(
      `${start}アアa`,
    )
  }
  expect(decode('\u202e'.repeat(9000), { ...options, display: true })).toBe('%E2%80%AE'.repeat(9000))
})

test('a long value with bad bytes keeps each of them', () => {
  const body = latin1(`a=${'\xff\xd6\xd0%81 '.repeat(20_000)}`)
  expect(parseForm(body, { charset: gbk }).a).toBe('%FF中%81 '.repeat(20_000))
})

test('bad bytes follow the policy', () => {
  const input = 'é%D6%D0%D6%20%d6'
  expect(fault(() => decode(input, { charset: gbk }))).toBe('INVALID_CHARSET at 7')
  expect(decode(input, { charset: gbk, invalid: 'replace' })).toBe('é中\ufffd \ufffd')
  expect(decode(input, { charset: gbk, invalid: 'keep' })).toBe('é中%D6 %d6')
  expect(fault(() => decode('%D6%D0%', { charset: gbk }))).toBe('STRAY_PERCENT at 6')
  // An unmapped pair is one error: its second byte starts no character.
  expect(decode('%81%A4%A4%A4%81', { charset: charset('big5'), invalid: 'keep' })).toBe('%81%A4中%81')
  // The last four bytes would spell U+FFFD, were the first of them not half of another character.
  expect(fault(() => decode('%8F%84%31%A47', { charset: charset('gb18030') }))).toBe('INVALID_CHARSET at 9')
})

test('forms go both ways, with raw bytes and unescaped trail bytes', () => {
  expect(stringifyForm({ 名: '支付 宝' }, { charset: gbk })).toBe('%C3%FB=%D6%A7%B8%B6+%B1%A6')
  expect(parseForm(latin1('%C3%FB=\xd6\xa7%B8\xb6+%B1%A6'), { charset: gbk })).toEqual({ 名: '支付 宝' })
  expect(parseFormEntries('a=%95\\%83A', { charset: shiftJis })).toEqual([['a', '表ア']])
  expect(fault(() => parseForm('a=1&b=%FF', { charset: gbk, invalid: 'throw' }))).toBe('INVALID_CHARSET at 6')
})
