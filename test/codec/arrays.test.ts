import fc from 'fast-check'
import { decode, decodeAll, encode, encodeAll } from 'percent-codec'
import { charset } from 'percent-codec/charset'
import { expect, test } from 'vitest'
import { SEPARATOR } from '../../src/engine/rows.ts'
import { anyEncodedText, anyText } from '../support/arbitraries.ts'
import { range, WINDOW } from '../support/helpers.ts'
import { bytesHeld } from '../support/memory.ts'

const mapped = (convert, rows, options) => rows.map((row) => row && convert(row, options))
const rowsOf = (text) => fc.array(fc.oneof(text, text, fc.constantFrom(null, undefined, '')))

test('encodeAll is a map over encode', () => {
  const options = fc.constantFrom({}, { set: 'form' }, { keepEscapes: true }, { charset: charset('gbk') })
  fc.assert(
    fc.property(rowsOf(anyText), options, (rows, some) => {
      const all = { ...some, invalid: 'replace' }
      expect(encodeAll(rows, all)).toStrictEqual(mapped(encode, rows, all))
    }),
  )
})

test('decodeAll is a map over decode', () => {
  const options = fc.constantFrom(
    { invalid: 'keep', keep: '/' },
    { invalid: 'replace', plus: true },
    { display: true },
    { invalid: 'replace', charset: charset('shift_jis') },
  )
  fc.assert(
    fc.property(rowsOf(anyEncodedText), options, (rows, all) => {
      expect(decodeAll(rows, all)).toStrictEqual(mapped(decode, rows, all))
    }),
  )
})

test('a row may hold any ASCII character, raw or escaped', () => {
  for (const character of range(0, 128).map((code) => String.fromCharCode(code))) {
    const rows = ['a', `${character}b${character}`, character, 'é']
    expect(encodeAll(rows)).toEqual(mapped(encode, rows))
    expect(decodeAll(encodeAll(rows))).toEqual(rows)
    if (character !== '%') expect(decodeAll(rows)).toEqual(rows)
  }
  expect(encodeAll([SEPARATOR, 'a'], { keep: SEPARATOR })).toEqual([SEPARATOR, 'a'])
  expect(encodeAll(['a', 'b'], { escape: SEPARATOR })).toEqual(['a', 'b'])
})

test('nothing spans two rows', () => {
  expect(decodeAll(['%4', '1', '%C3', '%A9'], { invalid: 'keep' })).toEqual(['%4', '1', '%C3', '%A9'])
  expect(encodeAll(['\ud83d', '\ude00'], { invalid: 'replace' })).toEqual(['%EF%BF%BD', '%EF%BF%BD'])
  expect(encodeAll(['%4', '1'], { keepEscapes: true })).toEqual(['%254', '1'])
})

test.each(['x', ' ', '中'])('rows of %j come out whole at any length', (character) => {
  const lengths = [...range(440, 470), ...range(2040, 2056), 4096, 0, WINDOW + 1, ...range(0, 300)]
  const rows = lengths.map((length) => character.repeat(length))
  expect(encodeAll(rows)).toEqual(rows.map(encodeURIComponent))
  expect(decodeAll(rows.map(encodeURIComponent))).toEqual(rows)
  expect(decodeAll(rows)).toEqual(rows)
})

test('an error has its row, and the input stays as it was', () => {
  const rows = Object.freeze([...Array(9000).fill('a%20b'), null, 'ab%C3', '%'])
  expect(() => decodeAll(rows)).toThrow(
    expect.objectContaining({ code: 'INVALID_UTF8', row: 9001, offset: 2 }),
  )
  expect(() => encodeAll(['a', 'b\ud83d'])).toThrow(expect.objectContaining({ row: 1, offset: 1 }))
})

test.each([encodeAll, decodeAll])('%o names what is not a string', (convert) => {
  expect(() => convert(['a', null, 7])).toThrow(
    new TypeError('Row 2 must be a string, null or undefined, not number'),
  )
  expect(() => convert('abc')).toThrow(new TypeError('The texts must be an array, not string'))
  expect(() => convert([], { lines: true })).toThrow(/no option "lines"/)
})

test.each([
  ['ASCII', encodeAll, 'long enough to be a slice'],
  ['UTF-16', decodeAll, '%E4%B8%AD-long-enough-to-be-a-slice'],
])('a kept row of %s holds at most 4 KiB of its neighbours', async (_, convert, text) => {
  const rows = Array(1000).fill(text)
  expect(await bytesHeld(500, () => convert(rows)[200])).toBeLessThan(4096 + 800)
})
