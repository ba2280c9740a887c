import { once } from 'node:events'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { setImmediate } from 'node:timers/promises'
import fc from 'fast-check'
import { DecodeStream, decodeBytes, EncodeStream, encodeBytes } from 'percent-codec'
import { createDecodeStream, createEncodeStream } from 'percent-codec/node'
import { describe, expect, test } from 'vitest'
import { anyEncodedText, chunkSizes, encodedText } from '../support/arbitraries.ts'
import { bytes, chunked, fault, range, text, WINDOW } from '../support/helpers.ts'

const KINDS = {
  Web: (direction, options, chunks) =>
    ReadableStream.from(chunks).pipeThrough(
      new (direction === 'encode' ? EncodeStream : DecodeStream)(options),
    ),
  Node: (direction, options, chunks) =>
    Readable.from(chunks).pipe((direction === 'encode' ? createEncodeStream : createDecodeStream)(options)),
}

const CONVERSIONS = [
  ['encode', {}],
  ['encode', { lines: true, keepEscapes: true, plus: true }],
  ['encode', { invalid: 'replace' }],
  ['decode', {}],
  ['decode', { lines: true }],
  ['decode', { invalid: 'replace', plus: true, keep: '/' }],
  ['decode', { display: true }],
]

describe.each(Object.entries(KINDS))('%s streams', (_, open) => {
  async function run(direction, options, chunks) {
    const output = []
    let error = 'no fault'
    try {
      for await (const chunk of open(direction, options, chunks)) output.push(chunk)
    } catch (thrown) {
      error = thrown.code ? `${thrown.code} at ${thrown.offset}` : thrown.name
    }
    return [Buffer.concat(output).toString('latin1'), error]
  }

  test('give what the Bytes calls give, up to the fault, for any split', async () => {
    const property = async (input, [direction, options], sizes) => {
      const source = bytes(input)
      const convert = direction === 'encode' ? encodeBytes : decodeBytes
      const error = fault(() => convert(source, options))
      const sound = source.subarray(0, Number(/\d+$/.exec(error)?.[0] ?? source.length))
      const expected = [Buffer.from(convert(sound, options)).toString('latin1'), error]
      expect(await run(direction, options, chunked(source, sizes))).toEqual(expected)
      expect(await run(direction, options, chunked(source, [1]))).toEqual(expected)
    }
    await fc.assert(fc.asyncProperty(encodedText, fc.constantFrom(...CONVERSIONS), chunkSizes, property))
  })

  test('do not depend on how strings are split', async () => {
    const property = async (input, [direction, options], sizes) => {
      expect(await run(direction, options, chunked(input, sizes))).toEqual(
        await run(direction, options, [input]),
      )
    }
    await fc.assert(fc.asyncProperty(anyEncodedText, fc.constantFrom(...CONVERSIONS), chunkSizes, property))
  })

  test('give for a line in each write what they give for its bytes', async () => {
    const lines = ['a b\n', 'é+%C3%A9 😀\r\n', '', '%FF%2F\n', `${'中'.repeat(WINDOW / 2)}\n`, 'end']
    for (const [direction, options] of [...CONVERSIONS, ['decode', { binary: false, invalid: 'replace' }]]) {
      const [output, error] = await run(direction, options, [bytes(lines.join(''))])
      expect(error).toBe('no fault')
      expect(await run(direction, options, lines)).toEqual([output, error])
      expect(await run(direction, options, lines.map(bytes))).toEqual([output, error])
    }
  })

  test.each([
    ['decode', ['é\n', 'a%20\n', '5% off\n'], '\xc3\xa9\na \n5', 'STRAY_PERCENT at 8'],
    ['decode', ['a\n', 'b\udc00c\n'], 'a\nb', 'LONE_SURROGATE at 3'],
    ['encode', ['a\ud83d', '', '\ude00'], 'a%F0%9F%98%80', 'no fault'],
    ['encode', ['é', 'b\ud83d'], '%C3%A9b', 'LONE_SURROGATE at 2'],
    ['encode', ['\ud83d', bytes('a')], '', 'LONE_SURROGATE at 0'],
    ['decode', ['é%2', '0%', '4'], '\xc3\xa9 ', 'STRAY_PERCENT at 4'],
    ['decode', [bytes('é%2'), bytes('0%z')], '\xc3\xa9 ', 'STRAY_PERCENT at 5'],
  ])('%s of %j', async (direction, chunks, output, error) => {
    expect(await run(direction, {}, chunks)).toEqual([output, error])
  })

  test('carry a tail into chunks larger than the window', async () => {
    const input = '%E4%B8%AD'.repeat(5 * WINDOW)
    const [output, error] = await run(
      'decode',
      { display: true },
      chunked(bytes(input), [WINDOW + 1, 30 * WINDOW + 2]),
    )
    expect([text(Buffer.from(output, 'latin1')) === '中'.repeat(5 * WINDOW), error]).toEqual([
      true,
      'no fault',
    ])
  })

  test('keep their own state when interleaved', async () => {
    const input = bytes('a+%2F%C3%A9 '.repeat(20))
    const both = await Promise.all([
      run('decode', { plus: true, keep: '/' }, chunked(input, [1])),
      run('encode', { keepEscapes: true, hex: 'lower' }, chunked(input, [2])),
    ])
    expect(both.map(([output]) => output)).toEqual([
      'a %2F\xc3\xa9 '.repeat(20),
      'a%2b%2F%C3%A9%20'.repeat(20),
    ])
  })

  test('stop pulling while nobody reads', async () => {
    let pulled = 0
    function* source() {
      for (; pulled < 1000; pulled++) yield new Uint8Array(65536)
    }
    open('encode', {}, source())
    for (const _ of range(0, 50)) await setImmediate()
    expect(pulled).toBeLessThan(40)
  })
})

test('a Node stream honours the encoding of a written string', async () => {
  const stream = createEncodeStream().end('ff20', 'hex')
  expect(text(Buffer.concat(await stream.toArray()))).toBe('%FF%20')
})

test('a Node stream gives a slow reader its output before its error', async () => {
  const stream = createDecodeStream().pause().end('a%20b%')
  const failure = once(stream, 'error')
  await setImmediate()
  expect(text(stream.read(100))).toBe('a b')
  expect((await failure)[0]).toMatchObject({ code: 'STRAY_PERCENT', offset: 5 })
})

test('a Node stream that nobody reads still fails', async () => {
  await expect(pipeline(Readable.from(['50%off']), createDecodeStream())).rejects.toMatchObject({
    code: 'STRAY_PERCENT',
  })
})

test('options are checked when a stream is made', () => {
  expect(() => new EncodeStream({ display: true })).toThrow(TypeError)
  expect(() => createDecodeStream({ set: 'nope' })).toThrow(TypeError)
})
