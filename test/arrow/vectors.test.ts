import {
  Binary,
  Dictionary,
  Int32,
  LargeUtf8,
  makeData,
  makeVector,
  Table,
  tableToIPC,
  Uint8,
  Utf8,
  Utf8View,
  Vector,
  vectorFromArray,
} from 'apache-arrow'
import fc from 'fast-check'
import { decode, encode } from 'percent-codec'
import { decodeVector, encodeVector } from 'percent-codec/arrow'
import { describe, expect, test } from 'vitest'
import { expectTrips, indexed, join, reread, strings } from './support.ts'

describe.each([
  ['Utf8', () => new Utf8()],
  ['LargeUtf8', () => new LargeUtf8()],
  ['Utf8View', () => new Utf8View()],
  ['a dictionary of Utf8View', () => new Dictionary(new Utf8View(), new Int32())],
  ['a dictionary of Utf8', () => new Dictionary(new Utf8(), new Int32())],
  ['a dictionary of LargeUtf8', () => new Dictionary(new LargeUtf8(), new Uint8())],
])('%s', (_, makeType) => {
  const make = (...chunks) => {
    const type = makeType()
    return join(chunks.map((rows) => strings(rows, type)))
  }

  test('keeps its type, length and nulls', () => {
    const vector = strings(['a b', null, 'é', ''], makeType())
    const encoded = encodeVector(vector)
    expect(encoded).toBeInstanceOf(Vector)
    expect([`${encoded.type}`, encoded.length, encoded.nullCount]).toEqual([`${vector.type}`, 4, 1])
    expect([...encoded]).toEqual(['a%20b', null, '%C3%A9', ''])
    expect([...decodeVector(encoded)]).toEqual([...vector])
    expectTrips({ vector, encoded })
  })

  test.each([[[]], [[null]], [Array(70).fill(null)]])('takes a vector with no strings (%#)', (rows) => {
    const decoded = decodeVector(make(rows))
    expect([...decoded]).toEqual(rows)
    expectTrips({ decoded })
  })

  test('takes a column that a table has padded with nulls', () => {
    const table = new Table({ long: make(['a', 'b', 'c'], ['d']), short: make(['%41']) })
    expect([...decodeVector(table.getChild('short'))]).toEqual(['A', null, null, null])
    const [chunk] = make(['%41']).data
    expect([...decodeVector(makeVector(chunk._changeLengthAndBackfillNullBitmap(3)))]).toEqual([
      'A',
      null,
      null,
    ])
  })

  test('takes a slice at every bit', () => {
    const rows = Array.from({ length: 90 }, (_, i) => (i % 3 && i % 7 ? `${i}` : null))
    const vector = make(rows)
    for (let from = 0; from < 20; from++) {
      const decoded = decodeVector(vector.slice(from, from * 4 + 1))
      const expected = rows.slice(from, from * 4 + 1)
      expect([[...decoded], decoded.nullCount]).toEqual([expected, expected.filter((row) => !row).length])
    }
  })

  test("counts an error's row from the start of the vector", () => {
    const vector = make(['%', 'a', null], ['b', 'ab%FF', '%'])
    expect(() => decodeVector(vector.slice(1))).toThrow(
      expect.objectContaining({ code: 'INVALID_UTF8', row: 3, offset: 2 }),
    )
    expect([...decodeVector(vector.slice(1, 4))]).toEqual(['a', null, 'b'])
  })

  test('leaves the input alone, also when the result is changed', () => {
    const table = new Table({ url: make(['%41', null, 'b']) })
    const before = tableToIPC(table)
    const decoded = decodeVector(table.getChild('url'))
    decoded.set(0, 'x')
    decoded.set(2, null)
    expect(tableToIPC(table)).toEqual(before)
  })

  test.each(['stream', 'file'])('replaces a column that was read from a %s', (format) => {
    const source = new Table({ url: make(['a%20b', null, '%41']), other: make(['x', 'y', 'x']) })
    const table = reread(source.concat(source), format)
    const url = decodeVector(table.getChild('url'))
    for (const changed of [table.setChild('url', url), table.assign(new Table({ url }))]) {
      const copy = reread(changed, format)
      expect([...copy.getChild('url')]).toEqual(['a b', null, 'A', 'a b', null, 'A'])
      expect([...copy.getChild('other')].join('')).toBe('xyxxyx')
    }
  })

  test('agrees with a map over encode and decode', () => {
    const unit = fc.constantFrom('A', '%41', ' ', '+', '%20', 'é', '%C3%A9', '%c3', '%', '/', '%2F', '😀')
    const chunk = fc.array(fc.option(fc.string({ unit, maxLength: 3 })), { maxLength: 20 })
    const call = fc.constantFrom(
      ...[undefined, { plus: true }, { set: 'path', keepEscapes: true }].map((o) => [
        encodeVector,
        encode,
        o,
      ]),
      ...[
        undefined,
        { invalid: 'keep', keep: '/' },
        { invalid: 'replace', plus: true },
        { display: true },
      ].map((o) => [decodeVector, decode, o]),
    )
    const chunks = fc.array(chunk, { minLength: 1, maxLength: 4 })
    const property = fc.property(
      chunks,
      fc.nat(20),
      fc.nat(40),
      call,
      (chunks, from, count, [all, one, options]) => {
        const rows = chunks.flat()
        const start = Math.min(from, rows.length)
        const vector = make(...chunks).slice(start, Math.min(start + count, rows.length))
        const expected = []
        try {
          for (const row of rows.slice(start, start + count))
            expected.push(row === null ? null : one(row, options))
        } catch ({ code }) {
          expect(() => all(vector, options)).toThrow(expect.objectContaining({ code, row: expected.length }))
          return
        }
        const result = all(vector, options)
        expect([...result]).toEqual(expected)
        expectTrips({ result })
      },
    )
    fc.assert(property, { seed: 1, numRuns: 80 })
  })
})

describe('views', () => {
  test('hold strings on both sides of 12 bytes, and more than one buffer takes', () => {
    const short = Array.from({ length: 20 }, (_, i) => `${'x'.repeat(i)} `)
    const rows = [...short, ...['a', 'b', 'c'].map((letter) => `${letter.repeat(6e6)} `), ...short]
    const encoded = encodeVector(strings(rows, new Utf8View()))
    const expected = strings(rows.map(encodeURIComponent), new Utf8View())
    expect(encoded.data[0].variadicBuffers).toHaveLength(2)
    expect([...reread(new Table({ encoded })).getChild('encoded')].join() === [...expected].join()).toBe(true)
    // Other readers compare lengths and prefixes without a look at the buffers.
    const heads = ({ data }) => rows.map((_, row) => [...data[0].values.subarray(row * 16, row * 16 + 8)])
    expect(heads(encoded)).toEqual(heads(expected))
  })

  const viewing = (...words) =>
    makeVector(
      makeData({
        type: new Utf8View(),
        views: new Uint8Array(Int32Array.from(words).buffer),
        variadicBuffers: [new Uint8Array(0), new TextEncoder().encode('%41%42%43%44%45%46')],
      }),
    )

  test('may overlap, in any order', () => {
    expect([...decodeVector(viewing(15, 0, 1, 3, 15, 0, 1, 0))]).toEqual(['BCDEF', 'ABCDE'])
  })

  test.each([
    [15, 0, 1, 4],
    [15, 0, 1, -18],
    [15, 0, 2, 0],
    [-1, 0, 0, 0],
  ])('are refused outside their buffers: %i %i %i %i', (...words) => {
    expect(() => decodeVector(viewing(...words))).toThrow(/row 0 .* outside its buffers/)
  })
})

describe('bytes that are not UTF-8', () => {
  const raw = makeVector(
    makeData({ type: new Utf8(), length: 1, data: Uint8Array.of(0xff), valueOffsets: Int32Array.of(0, 1) }),
  )

  test('are refused, escaped or replaced', () => {
    expect(() => decodeVector(raw)).toThrow(expect.objectContaining({ code: 'INVALID_UTF8' }))
    expect([...decodeVector(raw, { invalid: 'keep' }), ...encodeVector(raw)]).toEqual(['%FF', '%FF'])
    expect([...decodeVector(raw, { invalid: 'replace' }).data[0].values]).toEqual([0xef, 0xbf, 0xbd])
  })

  test('do not survive in an entry that no row uses', () => {
    const { dictionary } = decodeVector(indexed(join([raw, strings(['%FE', 'a'])]), [2])).data[0]
    expect([...dictionary]).toEqual(['%FF', '%FE', 'a'])
  })

  test('cannot be asked for', () => {
    expect(() => decodeVector(raw, { binary: true })).toThrow(/no option "binary"/)
    const hidden = Object.defineProperty({}, 'binary', { value: true })
    expect(() => decodeVector(raw, hidden)).toThrow(/not UTF-8/)
  })
})

test.each([
  [null, /not null \(getChild/],
  [undefined, /not undefined$/],
  [['a'], /not Array$/],
  [new Table({ a: strings(['a']) }), /not Table \(pass one column/],
  [strings(['a']).data[0], /not Data$/],
  [vectorFromArray([1]), /not Float64$/],
  [vectorFromArray([Uint8Array.of(1)], new Binary()), /not Binary$/],
  [indexed(vectorFromArray([1]), [0]), /not Dictionary<Int32, Float64>$/],
  [indexed(strings(['a']), [0, 1]), /row 1 lies outside/],
])('refuses what it cannot take (%#)', (value, message) => {
  for (const convert of [encodeVector, decodeVector]) {
    expect(() => convert(value)).toThrow(TypeError)
    expect(() => convert(value)).toThrow(message)
  }
})

test('checks its options even with no rows', () => {
  expect(() => encodeVector(strings([]), { set: 'none' })).toThrow(TypeError)
  expect(() => decodeVector(indexed(strings([]), []), { invalid: 'ignore' })).toThrow(TypeError)
})
