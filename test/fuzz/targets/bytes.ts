import assert from 'node:assert/strict'
import { owned, spell, view } from '../bytes.ts'
import { nearEdge, randomOptions, randomParts, randomText } from '../inputs.ts'
import { attempt, equalTo } from '../outcome.ts'
import { bytePieces, Fault, join } from '../reference.ts'

function randomCall(random, extras) {
  const decodes = random.chance(0.6)
  return {
    decodes,
    bytes: randomText(random, true, decodes),
    options: randomOptions(random, decodes, decodes ? [...extras, 'binary'] : extras),
  }
}

export const bytes = {
  generate: (random) => randomCall(random, ['lines']),
  run: (codec, { decodes, bytes, options }) =>
    attempt(() => owned(codec[decodes ? 'decodeBytes' : 'encodeBytes'](view(bytes), options))),
  judge: equalTo(({ decodes, bytes, options }) => join(bytePieces(bytes, decodes, options))),
}

const GUARD = '\xa5'.repeat(80)
/** Four escapes: one character, which `display` judges as a whole. */
const LONGEST_SEQUENCE = 12
/** Between them, these change the meaning of any unfinished tail. */
const SEQUELS = ['\n', '0', '41', '0%80%80', '80%80%80', '%80%80%80', '%A0%80%80']

const makesText = (options) => options?.display || options?.binary === false

function runInto(codec, { decodes, bytes, options, room, inPlace }) {
  const before = GUARD + (inPlace ? bytes : ''.padEnd(room, GUARD)) + GUARD
  const arena = view(before)
  const target = arena.subarray(GUARD.length, -GUARD.length)
  const source = inPlace ? target : view(bytes)
  const outcome = attempt(() => codec[decodes ? 'decodeInto' : 'encodeInto'](source, target, options))
  const after = spell(arena)
  const end = GUARD.length + (outcome.value?.written ?? target.length)
  assert.ok(after.startsWith(GUARD) && after.endsWith(before.slice(end)), 'a guard byte has changed')
  assert.ok(inPlace || spell(source) === bytes, 'the source has changed')
  return outcome.error ? outcome : { ...outcome.value, output: after.slice(GUARD.length, end) }
}

function judgeInto({ decodes, bytes, options = {}, room, inPlace }, { read, written, output, error }) {
  const size = inPlace ? bytes.length : room
  const convert = (input) => bytePieces(input, decodes, options)
  const pieces = convert(bytes)
  const stop = error ? error.offset : read
  const taken = pieces.filter(({ at }) => at < stop)
  const next = pieces[taken.length]
  const expected = join(taken)
  assert.equal(stop, next?.at ?? bytes.length, 'it stopped inside a sequence')
  assert.ok(expected.length <= size, 'it went on past a full target')
  if (error) assert.equal(error.code, next?.fault)
  else assert.deepEqual({ written, output }, { written: expected.length, output: expected })

  const rest = bytes.slice(stop)
  if (options.stream && rest.length < LONGEST_SEQUENCE) {
    const start = taken.at(-4)?.at ?? 0
    const judged = (sequel) =>
      convert(bytes.slice(start) + sequel).filter(({ at }) => start + at < stop + (error ? 1 : 0))
    for (const sequel of SEQUELS) assert.deepEqual(judged(sequel), judged(''), 'it judged an unfinished tail')
  }
  if (error || !next) return
  const needed = makesText(options) ? LONGEST_SEQUENCE : (next.output?.length ?? 1)
  const unfinished = makesText(options) ? /^(\r|[%\x80-\xff][%\da-f\x80-\xff]{0,10})$/i : /^(\r|%[\da-f]?)$/i
  assert.ok(
    size - written < needed || (options.stream && unfinished.test(rest)),
    'it stopped with room to go on',
  )
}

export const into = {
  generate(random) {
    const call = randomCall(random, ['lines', 'stream', 'stream'])
    if (call.options?.stream) call.bytes = call.bytes.slice(0, call.bytes.length - random.between(0, 5))
    const { length } = call.bytes
    if (call.decodes && !makesText(call.options) && random.chance(0.2)) return { ...call, inPlace: true }
    const tight = length > 400 ? nearEdge(random) : random.between(0, 12)
    return { ...call, room: random.pick([length * 3, length, random.between(0, length * 3), tight]) }
  },
  run: runInto,
  judge: judgeInto,
}

function runColumn(codec, { decodes, rows, options, large, skipped, validityOffset }) {
  const starts = [skipped]
  const validity = new Uint8Array(Math.ceil((validityOffset + rows.length) / 8))
  rows.forEach(({ bytes, isNull }, row) => {
    starts.push(starts[row] + bytes.length)
    if (!isNull) validity[(validityOffset + row) >> 3] |= 1 << ((validityOffset + row) & 7)
  })
  const padded = [-1, ...starts, 0]
  const column = {
    values: view(`${'%'.repeat(skipped)}${rows.map((row) => row.bytes).join('')}41`),
    offsets: (large ? BigInt64Array.from(padded, BigInt) : Int32Array.from(padded)).subarray(1),
    length: rows.length,
    ...(rows.some((row) => row.isNull) && { validity, validityOffset }),
  }
  return attempt(() => {
    const { values, offsets, length } = codec[decodes ? 'decodeColumn' : 'encodeColumn'](column, options)
    assert.equal(offsets.constructor, column.offsets.constructor)
    return { values: owned(values), offsets: Array.from(offsets, Number), length }
  })
}

function convertRows({ decodes, rows, options }) {
  let values = ''
  const offsets = [0]
  rows.forEach(({ bytes, isNull }, row) => {
    const pieces = isNull ? [] : bytePieces(bytes, decodes, options, !options?.binary)
    const bad = pieces.find((piece) => piece.fault)
    if (bad) throw new Fault(bad.fault, bad.at, { row })
    values += join(pieces)
    offsets.push(values.length)
  })
  return { values, offsets, length: rows.length }
}

export const columns = {
  generate(random) {
    const decodes = random.chance(0.6)
    const nulls = random.pick([0, 0, 0.3])
    // Rows end between pieces, or anywhere: then only the rows together would be valid.
    const texts = random.chance(0.3)
      ? randomParts(random, randomText(random, true, decodes))
      : random.list(0, 6, () => (random.chance(0.2) ? '' : randomText(random, true, decodes, 0.004)))
    const copies = random.chance(0.002) ? Math.ceil((nearEdge(random) * 2) / (texts.join('').length + 20)) : 1
    return {
      decodes,
      rows: Array(copies)
        .fill(texts)
        .flat()
        .map((bytes) => ({ bytes, isNull: random.chance(nulls) })),
      options: randomOptions(random, decodes, decodes ? ['binary'] : []),
      large: random.chance(0.3),
      skipped: random.between(0, 3),
      validityOffset: random.between(0, 9),
    }
  },
  run: runColumn,
  judge: equalTo(convertRows),
}
