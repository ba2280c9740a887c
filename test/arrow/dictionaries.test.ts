import {
  Dictionary,
  Int8,
  Int32,
  Int64,
  RecordBatchFileWriter,
  RecordBatchStreamWriter,
  Table,
  tableFromIPC,
  Utf8,
  Utf8View,
} from 'apache-arrow'
import fc from 'fast-check'
import { decodeVector, encodeVector } from 'percent-codec/arrow'
import { expect, test } from 'vitest'
import { expectTrips, indexed, join, reread, strings } from './support.ts'

const typeWith = (id, indices = new Int32()) => new Dictionary(new Utf8(), indices, id)
const entries = (vector) => [...vector.data[0].dictionary]

/** Three batches as a reader gives them: the second shares the dictionary, and the third adds a delta. */
function withDeltas() {
  const type = typeWith(0)
  const first = strings(['%41', 'a%20b'])
  const second = first.concat(strings(['A', null, '%42']))
  const url = join([
    indexed(first, [0, 1], type),
    indexed(first, [1, null], type),
    indexed(second, [4, 2, 3, 0], type),
  ])
  return reread(new Table({ url }))
}
const DECODED = ['A', 'a b', 'a b', null, 'B', 'A', null, 'A']

test('entries that come out equal are merged, across deltas too', () => {
  const url = withDeltas().getChild('url')
  const decoded = decodeVector(url)
  expect([[...decoded], entries(decoded)]).toEqual([DECODED, ['A', 'a b', null, 'B']])
  expect([decoded.nullCount, decoded.indexOf('A', 1)]).toEqual([url.nullCount, 5])
  expectTrips({ url, decoded })
})

test('the error is in the first row that uses a bad entry', () => {
  const vector = indexed(strings(['%', 'a']).concat(strings([null, 'x%FF'])), [1, null, 2, 3, 0, 3])
  expect(() => decodeVector(vector)).toThrow(
    expect.objectContaining({ code: 'INVALID_UTF8', row: 3, offset: 1 }),
  )
  expect([...decodeVector(vector.slice(0, 3))]).toEqual(['a', null, null])
})

test('a source and its conversions share a table', () => {
  const [a, b] = [0, 1].map((id) => indexed(strings([`${id}+%2541`, 'x']), [0, 1, 0], typeWith(id)))
  const once = decodeVector(a)
  const others = {
    twice: decodeVector(once),
    plus: decodeVector(a, { plus: true }),
    encoded: encodeVector(a),
  }
  expectTrips({ a, b, once, again: decodeVector(a), ofB: decodeVector(b), ...others })
})

test('two columns with one dictionary still share it, whichever entries they use', () => {
  const dictionary = strings(['%41', '%', '%42'])
  const type = typeWith(0)
  expectTrips({
    a: decodeVector(indexed(dictionary, [0], type)),
    b: decodeVector(indexed(dictionary, [2], type)),
  })
})

test.each([RecordBatchStreamWriter, RecordBatchFileWriter])(
  'batches converted one by one suit a writer (%#)',
  (Writer) => {
    const writer = new Writer()
    for (const batch of withDeltas().batches)
      writer.write(new Table({ url: decodeVector(batch.getChild('url')) }).batches[0])
    expect([...tableFromIPC(writer.finish().toUint8Array(true)).getChild('url')]).toEqual(DECODED)
  },
)

test('dictionaries that only start alike are not taken for one', () => {
  const type = typeWith(0)
  const [a, b, c] = ['%41', '%42', '%43'].map((entry) => indexed(strings([entry]), [0], type))
  const both = join([decodeVector(a.concat(b)), decodeVector(a.concat(c))])
  expect([...both].join('')).toBe('ABAC')
  expectTrips({ both }, ['stream'])
})

test('a change to a dictionary is seen by the next call', () => {
  const vector = indexed(strings(['%41']), [0])
  const before = decodeVector(vector)
  vector.set(0, '%42')
  expect([...before, ...decodeVector(vector)]).toEqual(['A', 'B'])
})

test('a change to one result reaches no other, earlier or later', () => {
  const url = withDeltas().getChild('url')
  const [changed, inTable, earlier] = [decodeVector(url), decodeVector(url), decodeVector(url)]
  changed.set(0, 'x')
  new Table({ inTable }).getChild('inTable').set(4, 'y')
  expect([...changed]).toEqual(DECODED.map((row) => (row === 'A' ? 'x' : row)))
  expect([...inTable]).toEqual(DECODED.with(4, 'y'))
  for (const indirect of [earlier.slice(1), earlier.memoize(), earlier.data[0].dictionary])
    expect(() => indirect.set(0, 'z')).toThrow(/Other results share this dictionary/)
  expect([[...earlier], [...decodeVector(url)]]).toEqual([DECODED, DECODED])
  expectTrips({ changed })
})

test('a batch reads no more of a known dictionary than its rows use', () => {
  const known = strings(Array.from({ length: 1000 }, (_, i) => `%41${i}`))
  const type = typeWith(0)
  decodeVector(indexed(known, [0], type))
  // Whoever converted these entries again would refuse their offsets.
  known.data[0].valueOffsets.fill(-1, 10)
  expect([...decodeVector(indexed(known, [7], type))]).toEqual(['A7'])
  const grown = decodeVector(indexed(known.concat(strings(['A8', '%42'])), [1000, 1001, 8], type))
  expect([[...grown], [...grown.data[0].values]]).toEqual([
    ['A8', 'B', 'A8'],
    [8, 1000, 8],
  ])
})

test('options are checked for a known dictionary too', () => {
  const vector = indexed(strings(['a']), [0])
  decodeVector(vector)
  expect(() => decodeVector(vector, { keep: () => '/' })).toThrow(TypeError)
})

test.each([new Utf8(), new Utf8View()])(
  'no series of deltas, calls and changes spoils a result: %s',
  (values) => {
    const entry = fc.option(fc.stringMatching(/^(%4[1-3]|[A-C]{3}){5}$/))
    const step = fc.record({
      base: fc.nat(),
      delta: fc.array(entry, { maxLength: 30 }),
      picks: fc.array(fc.nat(), { maxLength: 8 }),
      change: fc.constantFrom('nothing', 'source', 'result'),
    })
    const property = fc.property(fc.array(step, { maxLength: 12 }), (steps) => {
      const type = new Dictionary(values, new Int32())
      const dictionaries = [strings(['%41%41%41%41%41'], values)]
      const results = []
      for (const { base, delta, picks, change } of steps) {
        const old = dictionaries.at(base % 3 ? -1 : base % dictionaries.length)
        const dictionary = delta.length > 0 ? old.concat(strings(delta, values)) : old
        dictionaries.push(dictionary)
        const indices = [base, ...picks].map((pick) => pick % dictionary.length)
        const source = indexed(dictionary, indices, type)
        if (change === 'source' && source.get(0)) source.set(0, base % 2 ? '%44%44%44%44%44' : null)
        if (change === 'source' && base % 5 === 0) dictionary.set(indices[0], null)
        const result = decodeVector(source)
        if (change === 'result') result.set(0, 'x')
        else results.push([result, [...source].map((row) => row && decodeURIComponent(row))])
      }
      for (const [result, expected] of results) expect([...result.unmemoize()]).toEqual(expected)
    })
    fc.assert(property, { seed: 1, numRuns: 150 })
  },
)

test.each([
  [64, ['stream', 'file']],
  [65, ['stream']],
])('two dictionaries of %i entries under 8-bit indices', (count, formats) => {
  const type = typeWith(0, new Int8())
  const chunks = ['a', 'b'].map((name) => Array.from({ length: count }, (_, i) => `${name} ${i}`))
  const encoded = encodeVector(join(chunks.map((rows) => strings(rows, type))))
  expect([...encoded]).toEqual(chunks.flat().map(encodeURIComponent))
  expectTrips({ encoded }, formats)
})

test('64-bit indices and the ordered flag are kept', () => {
  const type = new Dictionary(new Utf8(), new Int64(), 0, true)
  const decoded = decodeVector(indexed(strings(['%41', 'A', 'b']), [2, 1], type))
  expect([decoded.type.isOrdered, [...decoded.data[0].values], entries(decoded)]).toEqual([
    true,
    [1n, 0n],
    ['A', 'b'],
  ])
})
