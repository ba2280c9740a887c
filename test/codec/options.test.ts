import fc from 'fast-check'
import { decode, decodeBytes, decodeInto, encode, encodeBytes, engine, PercentError } from 'percent-codec'
import { charset } from 'percent-codec/charset'
import { describe, expect, test } from 'vitest'
import { encodedText, wellFormedText } from '../support/arbitraries.ts'
import { bytes, fault, latin1, range, text, WINDOW } from '../support/helpers.ts'

/** Each case runs alone, in every lane of a long input, and across the window's edge. */
const PREFIXES = [0, ...range(200, 217), ...range(WINDOW - 12, WINDOW + 1)].map((length) =>
  'z'.repeat(length),
)

function expectEverywhere(convert, input, options, expected) {
  for (const prefix of PREFIXES) expect(convert(prefix + input, options).slice(prefix.length)).toBe(expected)
}

const HIDDEN =
  /[%"\\\p{Cc}\u2028\u2029]|(?![\u200c\u200d]|\p{Variation_Selector})\p{Default_Ignorable_Code_Point}/gu

const viaBytes = (convert) => (input, options) => text(convert(bytes(input), options))

describe('encoding', () => {
  test.each([
    ["l'été (1)/+", undefined, 'l%27%C3%A9t%C3%A9%20%281%29%2F%2B'],
    ['a b+c', { plus: true }, 'a+b%2Bc'],
    ['a b', { plus: true }, 'a+b'],
    ['a b+c', { plus: true, keep: '+', escape: ' ' }, 'a+b%2Bc'],
    ['a b+c', { set: 'form', plus: false }, 'a%20b%2Bc'],
    ['a/b', { keep: '/', escape: '/a' }, '%61%2Fb'],
    ['é/', { hex: 'lower' }, '%c3%a9%2f'],
    ['%2f %2 %%41 %', { keepEscapes: true }, '%2f%20%252%20%25%41%20%25'],
    ['%aA a', { keepEscapes: true, escape: 'aA' }, '%aA%20%61'],
    ['5% %41', { keepEscapes: true, set: 'whatwg-path' }, '5%25%20%41'],
  ])('%j with %j', (input, options, expected) => {
    expectEverywhere(encode, input, options, expected)
    expectEverywhere(viaBytes(encodeBytes), input, options, expected)
  })

  test('lines pass through as they came, and a lone CR is data', () => {
    expectEverywhere(viaBytes(encodeBytes), ' \r\n\n\r\r\n\r', { lines: true }, '%20\r\n\n%0D\r\n%0D')
  })

  test('a lone surrogate is refused or replaced', () => {
    expectEverywhere(encode, '\ude00😀\ud83d', { invalid: 'replace' }, '%EF%BF%BD%F0%9F%98%80%EF%BF%BD')
    for (const prefix of PREFIXES) {
      for (const invalid of ['throw', 'keep']) {
        expect(fault(() => encode(`${prefix}é😀\ud83dy`, { invalid }))).toBe(
          `LONE_SURROGATE at ${prefix.length + 3}`,
        )
      }
    }
  })
})

describe('decoding', () => {
  test.each([
    ['caf%C3%a9+x', undefined, 'café+x'],
    ['%2541', undefined, '%41'],
    ['a+b%2B', { plus: true }, 'a b+'],
    ['a+b', { set: 'form' }, 'a b'],
    ['a+%2F', { set: 'path' }, 'a+/'],
    ['%252F%2f%41', { keep: '/' }, '%252F%2fA'],
    ['50%off %4 %%41 %', { invalid: 'keep' }, '50%off %4 %A %'],
    ['50%off%21', { invalid: 'replace' }, '50%off!'],
    ['\ufeff%EF%BB%BF', undefined, '\ufeff\ufeff'],
    ['%C3%A9%0A%1B%22%5c%25%7F%E7 5%', { display: true }, 'é%0A%1B%22%5c%25%7F%E7 5%'],
    ['%C2%85%E2%80%A8%e2%80%ae%EF%BB%BF', { display: true }, '%C2%85%E2%80%A8%e2%80%ae%EF%BB%BF'],
    ['%F0%9F%91%A9%E2%80%8D%EF%B8%8F', { display: true }, '👩\u200d\ufe0f'],
    ['"\\\t\n\r\n\r\x1b\x7f', { display: true }, '"\\\t\n\r\n%0D%1B%7F'],
    ['\x9b', { display: true }, '%C2%9B'],
    ['\x7f', { display: true }, '%7F'],
  ])('%j with %j', (input, options, expected) => {
    expectEverywhere(decode, input, options, expected)
    expectEverywhere(viaBytes(decodeBytes), input, options, expected)
  })

  test.each([
    ['%E9%20', '\ufffd ', '%E9 '],
    ['%e2%82z', '\ufffdz', '%e2%82z'],
    ['%F0%9F%98%F0%9F%98%80', '\ufffd😀', '%F0%9F%98😀'],
    ['%C0%AF', '\ufffd\ufffd', '%C0%AF'],
    ['%ED%A0%80', '\ufffd\ufffd\ufffd', '%ED%A0%80'],
    ['%F4%90%80%80', '\ufffd\ufffd\ufffd\ufffd', '%F4%90%80%80'],
    ['%C3©\ud83d', '\ufffd©\ud83d', '%C3©\ud83d'],
  ])('%j is not UTF-8', (input, replaced, kept) => {
    expectEverywhere(decode, input, { invalid: 'replace' }, replaced)
    expectEverywhere(decode, input, { invalid: 'keep' }, kept)
    for (const prefix of PREFIXES) {
      expect(fault(() => decode(`${prefix}é%20${input}%`))).toBe(`INVALID_UTF8 at ${prefix.length + 4}`)
    }
  })

  test('a stray % is placed in units for a string and in bytes otherwise', () => {
    for (const prefix of PREFIXES) {
      expect(fault(() => decode(`${prefix}é😀%20%4`))).toBe(`STRAY_PERCENT at ${prefix.length + 6}`)
      expect(fault(() => decodeBytes(bytes(`${prefix}é😀%20%4`)))).toBe(
        `STRAY_PERCENT at ${prefix.length + 9}`,
      )
    }
  })

  test('an escaped line break never adds a line', () => {
    for (const prefix of [...PREFIXES, '%D0%B6'.repeat(50)]) {
      for (const piece of ['%0a', '%0D']) {
        const input = `${prefix}%41\r\n${piece}${'%41'.repeat(30)}`
        expect(fault(() => decodeBytes(bytes(input), { lines: true }))).toBe(
          `LINE_BREAK at ${prefix.length + 5}`,
        )
        const dense = bytes(prefix + piece + '%41'.repeat(30))
        expect(fault(() => decodeBytes(dense, { lines: true }))).toBe(`LINE_BREAK at ${prefix.length}`)
      }
    }
    expectEverywhere(viaBytes(decodeBytes), '%0A%25\r\n%0d', { lines: true, invalid: 'keep' }, '%0A%\r\n%0d')
  })

  test('keep holds through a long stretch of escapes', () => {
    expect(decode(`${'%41'.repeat(100)}%2F${'%41'.repeat(100)}`, { keep: '/' })).toBe(
      `${'A'.repeat(100)}%2F${'A'.repeat(100)}`,
    )
  })

  test('plus holds through a long stretch with no escape', () => {
    expect(decode('a+'.repeat(300), { plus: true })).toBe('a '.repeat(300))
  })

  test('bytes are any bytes, unless they are for display', () => {
    expect(decodeBytes(latin1('%FF\xfe%00'))).toEqual(latin1('\xff\xfe\0'))
    expect(text(decodeBytes(latin1('\xe9 \xc3\xa9 \xe2\x82'), { display: true }))).toBe('%E9 é %E2%82')
  })

  test('display hides exactly the characters that Unicode says cannot be seen', () => {
    const all = range(0, 0x110000)
      .map((point) => (point >> 11 === 0x1b ? '' : String.fromCodePoint(point)))
      .join('')
    expect(
      decode(encodeURIComponent(all), { display: true }) === all.replace(HIDDEN, encodeURIComponent),
    ).toBe(true)
  })

  test('display finds one hidden character among visible ones', () => {
    const everyHidden = range(0, 0xe1000)
      .map((point) => String.fromCodePoint(point))
      .join('')
      .match(HIDDEN)
    for (const [i, character] of everyHidden.entries()) {
      const before = 'é'.repeat(i % 9)
      const escaped = encodeURIComponent(character)
      expect(decode(`${before}%41${escaped}`, { display: true })).toBe(`${before}A${escaped}`)
      if (/[^\P{Cc}\t\n]/u.test(character))
        expect(decode(`a${character}a`, { display: true })).toBe(`a${escaped}a`)
    }
  })

  test('replace agrees with TextDecoder on the decoded bytes', () => {
    const decoder = new TextDecoder('utf-8', { ignoreBOM: true })
    const options = { invalid: 'replace' }
    fc.assert(
      fc.property(encodedText, (input) => {
        expect(decode(input, options)).toBe(decoder.decode(decodeBytes(bytes(input), options)))
      }),
    )
  })

  test('it undoes encoding under every set that escapes %', () => {
    const sets = fc.constantFrom('unreserved', 'uri', 'form', 'path', 'query-param', 'header-param')
    fc.assert(
      fc.property(wellFormedText, sets, (input, set) => decode(encode(input, { set }), { set }) === input),
    )
  })
})

describe('a wrong argument is a TypeError', () => {
  test.each([
    () => encode(undefined),
    () => decode(bytes('a')),
    () => encodeBytes('a'),
    () => encodeBytes(new Uint16Array(1)),
    () => encode('a', null),
    () => encode('a', 'path'),
    () => encode('a', { set: 'toString' }),
    () => encode('a', { sett: 'path' }),
    () => encode('a', { keep: '%' }),
    () => encode('a', { keep: 'é' }),
    () => encode('a', { escape: 1 }),
    () => encode('a', { plus: 'yes' }),
    () => encode('a', { hex: 'UPPER' }),
    () => encode('a', { invalid: 'ignore' }),
    () => encode('a', { display: true }),
    () => encode('a', { lines: true }),
    () => encode('a', { charset: 'gbk' }),
    () => decode('a', { hex: 'lower' }),
    () => decode('a', { display: true, invalid: 'throw' }),
    () => decodeBytes(bytes('a'), { stream: true }),
    () => decodeInto(bytes('a'), new Uint8Array(1), { stream: 1 }),
  ])('%s', (call) => expect(call).toThrow(TypeError))
})

test('options are read afresh on each call', () => {
  const options = { keep: '/' }
  expect(encode('/:', options)).toBe('/%3A')
  options.keep = ':'
  expect(encode('/:', options)).toBe('%2F:')
})

test('an error is a URIError that does not quote the input', () => {
  const throwing = () => decode('hunter2%')
  expect(throwing).toThrow(URIError)
  expect(throwing).toThrow(PercentError)
  expect(throwing).toThrow(/^A "%" is not followed by two hex digits at offset 7$/)
  expect(new URIError('other')).not.toBeInstanceOf(PercentError)
})

test('engine() gives a reason only when there is no Wasm', () => {
  const expected =
    process.env.EXPECTED_ENGINE === 'wasm' ? { name: 'wasm' } : { name: 'js', reason: expect.any(String) }
  expect(engine()).toEqual(expected)
})

test('an unknown option is refused even when it is false', () => {
  expect(() => encode('a', { display: false })).toThrow('no option "display"')
  expect(encode('a', { display: undefined })).toBe('a')
})

test('display escapes a raw embedding, override or isolate of direction, but no mark', () => {
  const raw = '\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069'
  for (const times of [1, 20_000]) {
    const [input, shown] = [`א\u200f${raw}`.repeat(times), `א\u200f${encodeURIComponent(raw)}`.repeat(times)]
    expect(decode(input, { display: true })).toBe(shown)
    expect(decode(input, { display: true, charset: charset('gbk') })).toBe(shown)
    expect(text(decodeBytes(bytes(input), { display: true }))).toBe(shown)
  }
})
