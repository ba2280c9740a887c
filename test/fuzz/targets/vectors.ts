// Vectors that apache-arrow has built, sliced and joined, as it reads them after a trip through its file format.
import assert from 'node:assert/strict'
import * as arrow from 'apache-arrow'
import { utf8 } from '../bytes.ts'
import { randomOptions, randomText } from '../inputs.ts'
import { attempt, equalTo } from '../outcome.ts'
import { bytePieces, Fault, join } from '../reference.ts'

const TYPES = ['Utf8', 'LargeUtf8', 'Utf8View']

/** Each batch is a slice of one vector, so batches share their buffers and their dictionary. */
function batchesOf({ rows, type, isDictionary, spans }) {
  const strings = new arrow[type]()
  const whole = arrow.vectorFromArray(
    rows.map((row) => (row.isNull ? null : row.text.toWellFormed())),
    isDictionary ? new arrow.Dictionary(strings, new arrow.Int32()) : strings,
  )
  return spans.map(([from, to]) => whole.slice(from, to))
}

const joined = ([first, ...others]) => first.concat(...others)

function stored(vector) {
  if (vector.length === 0) return []
  return [...arrow.tableFromIPC(arrow.tableToIPC(new arrow.Table({ vector }))).getChild('vector')]
}

function runVector(codec, example) {
  const { decodes, options, oneByOne } = example
  const convert = (vector) => codec[decodes ? 'decodeVector' : 'encodeVector'](vector, options)
  const batches = batchesOf(example)
  const source = joined(batches)
  const before = [...source]
  const outcome = attempt(() => {
    const result = convert(source)
    assert.equal(`${result.type}`, `${source.type}`)
    assert.deepEqual(stored(result), [...result])
    if (oneByOne) assert.deepEqual(stored(joined(batches.map(convert))), [...result])
    return [...result]
  })
  assert.deepEqual([...source], before, 'the source has changed')
  return outcome
}

function convertRows({ decodes, rows, spans, options }) {
  return spans
    .flatMap(([from, to]) => rows.slice(from, to))
    .map(({ text, isNull }, row) => {
      if (isNull) return null
      const pieces = bytePieces(utf8(text.toWellFormed()), decodes, options, true)
      const bad = pieces.find((piece) => piece.fault)
      if (bad) throw new Fault(bad.fault, bad.at, { row })
      // Like apache-arrow, this drops a leading byte order mark.
      return new TextDecoder().decode(Buffer.from(join(pieces), 'latin1'))
    })
}

export const vectors = {
  needs: 'decodeVector',
  casesPerRound: 2,
  generate(random) {
    const decodes = random.chance(0.6)
    const nulls = random.pick([0, 0.3])
    // Few texts, so that rows repeat. A view holds up to 12 bytes itself.
    const texts = random.list(1, 6, () =>
      randomText(random, false, decodes, 0).slice(0, random.pick([13, 300])),
    )
    const rows = random.list(0, 20, () => ({ text: random.pick(texts), isNull: random.chance(nulls) }))
    const span = () => random.list(2, 2, () => random.between(0, rows.length)).sort((a, b) => a - b)
    return {
      decodes,
      rows,
      spans: random.chance(0.3) ? [[0, rows.length]] : random.list(1, 4, span),
      type: random.pick(TYPES),
      isDictionary: random.chance(0.5),
      oneByOne: random.chance(0.5),
      options: randomOptions(random, decodes),
    }
  },
  run: runVector,
  judge: equalTo(convertRows),
}
