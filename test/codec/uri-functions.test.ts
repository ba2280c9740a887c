import fc from 'fast-check'
import * as codec from 'percent-codec'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { anyEncodedText, anyText } from '../support/arbitraries.ts'
import { corpusFiles, dataTest, readData } from '../support/data.ts'
import { escapeOf, outcome, range, WINDOW } from '../support/helpers.ts'

const { encodeURIComponent: a, encodeURI: b, decodeURIComponent: c, decodeURI: d } = codec
const ENCODERS = [
  [a, encodeURIComponent],
  [b, encodeURI],
]
const DECODERS = [
  [c, decodeURIComponent],
  [d, decodeURI],
]

/** The TypeScript engine leaves sound input to the built-ins where it can. Under `keep` it cannot. */
const UNAIDED = new Map([
  [a, (input) => codec.encode(input, { set: 'component', invalid: 'keep' })],
  [c, (input) => codec.decode(input, { invalid: 'keep' })],
])

function expectSame(pairs, input) {
  for (const [replacement, builtIn] of pairs) {
    const [actual, expected] = [outcome(() => replacement(input)), outcome(() => builtIn(input))]
    const unaided =
      UNAIDED.has(replacement) && !expected.startsWith('URIError') ? UNAIDED.get(replacement)(input) : actual
    // `expect` takes far longer than the calls themselves.
    if (actual !== expected || unaided !== expected)
      expect([actual, unaided], `${builtIn.name} of ${JSON.stringify(input.slice(-200))}`).toEqual([
        expected,
        expected,
      ])
  }
}

/** Long enough to leave the route for short strings. */
const PADDING = 'x y'.repeat(40)

describe('the URI functions equal the built-ins', () => {
  test('on random text', () => {
    fc.assert(
      fc.property(anyText, (input) => expectSame(ENCODERS, input)),
      { numRuns: 2000 },
    )
    fc.assert(
      fc.property(anyEncodedText, (input) => expectSame(DECODERS, input)),
      { numRuns: 2000 },
    )
  })

  test('on every code point', () => {
    const all = [...range(0, 0xd800), ...range(0xe000, 0x110000)].map((point) => String.fromCodePoint(point))
    for (const size of [5, all.length]) {
      for (let at = 0; at < all.length; at += size) {
        const input = all.slice(at, at + size).join('')
        expectSame(ENCODERS.slice(0, size === 5 ? 1 : 2), input)
        expectSame(DECODERS.slice(0, size === 5 ? 1 : 2), encodeURIComponent(input))
      }
    }
    expectSame(DECODERS, all.join('').replace('%', '%25'))
  })

  test('on every byte in every lane', () => {
    for (const byte of range(0, 256)) {
      const character = String.fromCharCode(byte)
      for (const lane of range(0, 33)) {
        for (const rest of ['', PADDING]) {
          expectSame(ENCODERS, 'a'.repeat(lane) + character + rest)
          for (const piece of [character, escapeOf(byte), `%${character}1`, `%4${character}`]) {
            expectSame(DECODERS.slice(lane % 2, 1 + (lane % 2)), `${'a'.repeat(lane)}${piece}%20${rest}`)
          }
        }
      }
    }
  })

  test('on every lead byte with each kind of byte after it', () => {
    const followers = [0x41, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc2].map(escapeOf)
    for (const lead of range(0x80, 0x100).map(escapeOf)) {
      for (const [i, second] of followers.entries()) {
        for (const rest of ['', '%80', '%BF%BF', '%80%80%80', '%80a', 'a%80']) {
          expectSame(DECODERS.slice(0, 1), `${PADDING.slice(i % 5)}${'a'.repeat(8)}${lead}${second}${rest}`)
          expectSame(DECODERS.slice(0, 1), lead + second + rest)
        }
      }
    }
  })

  test('with one odd byte anywhere in a long run of escapes or of plain text', () => {
    for (const run of ['%D0%B6'.repeat(70), 'plain text '.repeat(38)]) {
      for (const at of range(0, run.length)) {
        for (const odd of ['%', 'g', '%2F']) expectSame(DECODERS, run.slice(0, at) + odd + run.slice(at + 1))
      }
    }
  })

  const RAW = ['é', '中', '😀', '\ud83d', '\ude00', '\ud83d\ud83d\ude00', '😀\ude00', ' ']
  const ESCAPED = [
    '%20',
    '%2F',
    '%C3%A9',
    '%E4%B8%AD',
    '%F0%9F%98%80',
    '%F0%9F%98',
    '%C3',
    '%A9',
    '%4',
    '%',
    '😀',
    '\ud83d',
  ]

  test.each([16, 32, 64, 128, 256, WINDOW, 2 * WINDOW])('with a sequence cut at %i', (edge) => {
    for (const length of range(edge - 14, edge + 3)) {
      const head = ' '.padEnd(length, 'a')
      for (const tail of ['', 'z']) {
        for (const piece of RAW) expectSame(ENCODERS.slice(0, 1), head + piece + tail)
        for (const piece of ESCAPED) expectSame(DECODERS.slice(0, 1), head + piece + tail)
      }
    }
  })

  test('when a window is filled with what grows the most', () => {
    for (const character of ['中', '😀', '%']) expectSame(ENCODERS, character.repeat(WINDOW))
    expectSame(DECODERS, `${'中'.repeat(WINDOW - 3)}%41`)
  })

  test('even when put in their place', () => {
    vi.stubGlobal('encodeURIComponent', a)
    onTestFinished(() => vi.unstubAllGlobals())
    expect(encodeURIComponent(PADDING)).toBe('x%20y'.repeat(40))
  })

  test('in how they coerce', () => {
    for (const value of [
      undefined,
      null,
      1.5,
      10n,
      ['a b', 'c'],
      { toString: () => '%41 ', valueOf: () => 'no' },
    ]) {
      for (const [replacement, builtIn] of [...ENCODERS, ...DECODERS])
        expect(replacement(value)).toBe(builtIn(value))
    }
    expect(() => a(Symbol())).toThrow(TypeError)
    expect(() => c('%')).toThrow(expect.not.objectContaining({ code: expect.anything() }))
  })

  dataTest('on each corpus file, whole and by line', () => {
    for (const file of corpusFiles()) {
      const whole = readData(file)
      for (const input of [whole, ...whole.split('\n').slice(0, 2000)]) {
        expectSame(ENCODERS, input)
        expectSame(DECODERS, input)
        expectSame(DECODERS, encodeURIComponent(input))
      }
    }
  })
})

test('every length gives the same as the built-ins, in any order of scripts', () => {
  for (let length = 0; length <= 100; length++) {
    for (const piece of ['a b/', 'я', 'é?', '😀', '中#', 'ab']) {
      const text = piece.repeat(length).slice(0, length).toWellFormed()
      for (const name of ['URI', 'URIComponent']) {
        const encoded = globalThis[`encode${name}`](text)
        expect(codec[`encode${name}`](text)).toBe(encoded)
        expect(codec[`decode${name}`](encoded)).toBe(text)
        expect(() => codec[`encode${name}`](`${text}\ud83d`)).toThrow(URIError)
        expect(() => codec[`decode${name}`](`${encoded}%F0%9F%98`)).toThrow(URIError)
      }
    }
    expect(() => codec.decode(`${'a'.repeat(length)}%F4%90%80%80`)).toThrow(`not UTF-8 at offset ${length}`)
  }
})
