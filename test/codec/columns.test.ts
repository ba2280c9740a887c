import { LargeUtf8, makeData, makeVector, Utf8, vectorFromArray } from 'apache-arrow'
import fc from 'fast-check'
import { decode, decodeColumn, encode, encodeColumn } from 'percent-codec'
import { describe, expect, test } from 'vitest'
import { encodedText, wellFormedText } from '../support/arbitraries.ts'
import { bytes, latin1, range, WINDOW } from '../support/helpers.ts'

/** Converts a real Arrow vector, and reads the result back through Arrow. */
function throughArrow(convert, vector, options) {
  const [{ type, values, valueOffsets, length, nullBitmap, offset }] = vector.data
  const result = convert(
    { values, offsets: valueOffsets, length, validity: nullBitmap, validityOffset: offset },
    options,
  )
  expect([result.offsets.constructor, Number(result.offsets[0])]).toEqual([valueOffsets.constructor, 0])
  const rows = makeVector(makeData({ type, length, data: result.values, valueOffsets: result.offsets }))
  return [...rows]
}

function column(rows) {
  const offsets = new Int32Array(rows.length + 1)
  for (const [i, row] of rows.entries()) offsets[i + 1] = offsets[i] + row.length
  return { values: latin1(rows.join('')), offsets, length: rows.length }
}

describe.each([new Utf8(), new LargeUtf8()])('%s', (type) => {
  test.each([
    [encodeColumn, encode, wellFormedText, { plus: true, keepEscapes: true }],
    [decodeColumn, decode, wellFormedText.map(encodeURIComponent), undefined],
    [decodeColumn, decode, encodedText, { invalid: 'replace' }],
    [decodeColumn, decode, encodedText, { invalid: 'keep' }],
    [decodeColumn, decode, encodedText, { display: true }],
  ])('rows of slices with nulls convert as strings do (%#)', (convertColumn, convert, rowText, options) => {
    // Arrow's own reader drops a leading BOM.
    const rows = fc.array(fc.option(rowText.map((row) => `-${row}`)), { minLength: 4 })
    const property = (all, skip) => {
      const expected = all.slice(skip).map((row) => (row === null ? '' : convert(row, options)))
      expect(throughArrow(convertColumn, vectorFromArray(all, type).slice(skip), options)).toEqual(expected)
    }
    fc.assert(fc.property(rows, fc.nat(3), property), { numRuns: 60 })
  })

  test('many rows and rows longer than the window', () => {
    const rows = range(0, 30_000).map((i) =>
      i % 10_000 === 7 ? 'é '.repeat(WINDOW) : `row ${i} é`.slice(i % 12),
    )
    const encoded = throughArrow(encodeColumn, vectorFromArray(rows, type))
    expect(encoded).toEqual(rows.map((row) => encode(row)))
    expect(throughArrow(decodeColumn, vectorFromArray(encoded, type))).toEqual(rows)
  })
})

test.each([
  [['ok', 'a%4', '1'], 'STRAY_PERCENT', 1, 1],
  [['ok', '', '%41%C3', '%A9'], 'INVALID_UTF8', 2, 3],
  [['\xc3', '\xa9'], 'INVALID_UTF8', 0, 0],
  [['ok', `${'a'.repeat(WINDOW + 9)}%`], 'STRAY_PERCENT', 1, WINDOW + 9],
])('nothing spans rows, and an error names its row (%#)', (rows, code, row, offset) => {
  expect(() => decodeColumn(column(rows))).toThrow(expect.objectContaining({ code, row, offset }))
})

test('binary rows may be any bytes', () => {
  expect(decodeColumn(column(['%C3', '%A9%FF']), { binary: true })).toEqual(column(['\xc3', '\xa9\xff']))
})

test('a null row may hold anything', () => {
  const input = {
    ...column(['%41', '%zz', '%42']),
    validity: Uint8Array.of(0b1000_0000, 0b10),
    validityOffset: 7,
  }
  expect(decodeColumn(input)).toEqual(column(['A', '', 'B']))
})

test('a column with no rows needs no offsets', () => {
  expect(encodeColumn({ values: bytes(''), offsets: new Int32Array(0), length: 0 })).toEqual(column([]))
})

test.each([
  { offsets: [0, 1, 2] },
  { offsets: Int32Array.of(0, 1) },
  { offsets: Int32Array.of(0, 2, 1) },
  { offsets: Int32Array.of(-1, 1, 2) },
  { offsets: Int32Array.of(0, 1, 3) },
  { offsets: BigInt64Array.of(0n, 1n, 2n ** 32n + 2n) },
  { length: 1.5 },
  { validity: Uint8Array.of(255), validityOffset: 7 },
])('a malformed column is a TypeError (%#)', (change) => {
  expect(() => encodeColumn({ ...column(['a', 'b']), ...change })).toThrow(TypeError)
})
