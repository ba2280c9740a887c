// The engine's memory is used again and again. No result may show what an earlier call left in it.
import * as codec from 'percent-codec'
import { createDecodeStream, createEncodeStream } from 'percent-codec/node'
import { describe, expect, test } from 'vitest'
import { bytes, outcome, range, text, WINDOW } from '../support/helpers.ts'
import { all, flood } from './calls.ts'

const LENGTHS = [...range(0, 36), 100, WINDOW - 1, WINDOW + 1]

const column = (source) => ({ values: source, offsets: Int32Array.of(0, source.length), length: 1 })
const arraysOf = ({ values, offsets }) => [values, offsets]
const through = (stream, source) => all(ReadableStream.from([source]).pipeThrough(stream))

/** Each gives a list of the arrays that it made. */
const MAKERS = {
  encodeBytes: (source) => [codec.encodeBytes(source)],
  decodeBytes: (source) => [codec.decodeBytes(source)],
  encodeColumn: (source) => arraysOf(codec.encodeColumn(column(source))),
  decodeColumn: (source) => arraysOf(codec.decodeColumn(column(source))),
  EncodeStream: (source) => through(new codec.EncodeStream(), source),
  DecodeStream: (source) => through(new codec.DecodeStream(), source),
  createEncodeStream: (source) => all(createEncodeStream().end(source)),
  createDecodeStream: (source) => all(createDecodeStream().end(source)),
}

describe.each(Object.entries(MAKERS))('%s', (_, make) => {
  test.each(['a', 'a%20'])(
    'gives arrays that are alone in their buffers, and stay as they are (%s)',
    async (word) => {
      for (const length of [0, 1, 5, 100, WINDOW + 1]) {
        flood('SECRET')
        const source = bytes(word.repeat(length))
        const arrays = await make(source)
        const contents = arrays.map((array) => text(array.buffer))
        for (const array of arrays) expect(array.buffer.byteLength).toBe(array.byteLength)
        expect(contents.join()).not.toContain('SECRET')
        source.fill(0)
        flood('SECRET')
        expect(arrays.map((array) => text(array.buffer))).toEqual(contents)
      }
    },
  )
})

test.each(['encodeInto', 'decodeInto'])('%s leaves none in its target, even when it throws', (name) => {
  for (const length of LENGTHS) {
    for (const end of ['', '%20', '%']) {
      flood('SECRET')
      const target = new Uint8Array(length * 3 + 100)
      outcome(() => codec[name](bytes('a'.repeat(length) + end), target))
      expect(text(target)).toMatch(/^a*(%2520|%25| )?\0*$/)
    }
  }
})

test.each([
  ['%', '41'],
  ['%4', '1'],
  ['%C3', '%A9'],
  ['%F0%9F%98', '%80'],
  ['\ud83d', '\ude00'],
  ['\r', '\n'],
  ['&b', '=c'],
])('an input that ends in %j is not completed by a %j left behind', (end, rest) => {
  const calls = [
    (input) => codec.decode(input),
    (input) => codec.decode(input, { display: true }),
    (input) => codec.encode(input, { keepEscapes: true }),
    (input) => text(codec.decodeBytes(bytes(input))),
    (input) => text(codec.encodeBytes(bytes(input), { keepEscapes: true, lines: true })),
    (input) => codec.parseFormEntries(`a=${input}`),
    (input) => codec.parseFormEntries(bytes(`a=${input}`)),
  ]
  for (const length of LENGTHS) {
    const input = 'a'.repeat(length) + end
    for (const call of calls) {
      const after = (earlier) => [earlier, input].map((one) => outcome(() => call(one)))[1]
      expect(after(input + rest)).toEqual(after('z'.repeat(input.length + 20)))
    }
  }
})
