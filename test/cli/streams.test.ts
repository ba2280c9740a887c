// The record options of the Node streams.
import { once } from 'node:events'
import { Readable } from 'node:stream'
import { buffer, text } from 'node:stream/consumers'
import { PercentError } from 'percent-codec'
import { charset } from 'percent-codec/charset'
import {
  createDecodeStream,
  createEncodeStream,
  createExtractStream,
  createParseStream,
} from 'percent-codec/node'
import { expect, onTestFinished, test, vi } from 'vitest'
import { chunked, range } from '../support/helpers.ts'
import { converted } from './support.ts'

const through = (stream, input) => buffer(Readable.from(chunked(input, [3, 1])).pipe(stream)).then(String)

test.each([
  ['decode --csv a --csv 3 --plus', { csv: ['a', 3], plus: true }, '\ufeffa,b,c\r\n%2C+,%41,😀%41'],
  ['encode --tsv 2 --header-row 1', { tsv: 2, headerRow: 1 }, 'a b\tc d\na b\t"😀\n'],
  ['encode --json a.* --charset gbk', { json: 'a.*', charset: charset('gbk') }, '{"a":["中"]}\n'],
  ['show --log request --times 2', { log: 'request', times: 2, display: true }, '[t] "%2541%22"\n'],
  ['decode --times 2', { times: 2, lines: true }, '%2541\n'],
  ['decode --times 2 --whole', { times: 2 }, '%250A%2541'],
])('gives the bytes of %s', async (flags, options, input) => {
  const stream = flags.startsWith('encode') ? createEncodeStream(options) : createDecodeStream(options)
  expect(await through(stream, input)).toBe(await converted(flags, input))
  expect(await converted(flags, input)).not.toBe(input)
})

test('an error has its line and column, names options, and follows the records before it', async () => {
  const stream = createDecodeStream({ csv: 'u' }).end('n,u\n1,%41\né,5%\n')
  let output = ''
  stream.on('data', (chunk) => {
    output += chunk
  })
  const [error] = await once(stream, 'error')
  expect(output).toBe('n,u\n1,A\n')
  expect(error).toBeInstanceOf(PercentError)
  expect(error).toMatchObject({ code: 'STRAY_PERCENT', line: 3, column: 4, offset: 14 })
  expect(error.message).toMatch(/use invalid: 'keep' .*line 3, column 4$/)
})

test('with times, binary: false still asks for UTF-8', async () => {
  const stream = createDecodeStream({ times: 2, binary: false }).end('a%25FF')
  await expect(text(stream)).rejects.toMatchObject({ code: 'INVALID_UTF8', column: 2 })
})

test.each([
  ['u', 'ann,hunter2\nbob,x\n'],
  ['u', 'u\nann,hunter2\n'],
  ['u', 'U,hunter2,U\n1,2,3\n'],
  [2, '1,5;hunter2\n2,5;b\n'],
])('an error about column %j does not quote %j', async (csv, table) => {
  await expect(text(createDecodeStream({ csv }).end(table))).rejects.toMatchObject({
    code: 'UNKNOWN_FIELD',
    message: expect.not.stringContaining('hunter2'),
  })
})

test('a field that no record has is an error, which quotes no input', async () => {
  await expect(
    text(createDecodeStream({ json: ['a', 'b'] }).end('{"a":"","hunter2":1}')),
  ).rejects.toMatchObject({
    code: 'UNKNOWN_FIELD',
    message: 'No record has a field "b"; use the option "allowMissing" if that is to be expected',
  })
})

test.each([
  [{ json: 'u' }, (value) => `{"u":"${value}"}\n`, 'x'],
  [{ json: 'u' }, (value) => `{"u":"%41","a":[${value}0]}\n`, '1,\n'],
  [{ log: 1 }, (value) => `${value}\n`, 'x'],
  [{ csv: 1, separator: ',' }, (value) => `"${value}",b\n`, 'a ""b""\n'],
  [{ csv: 1, separator: ',' }, (value) => `${value}b\n`, '"\n",'],
  [{ times: 2, lines: true }, (value) => `${value}\n`, 'x'],
])(
  'with %j, a long record that came in small writes goes out as soon as it is complete',
  (options, record, unit) => {
    const stream = createDecodeStream(options)
    const first = record(unit)
    const long = record(unit.repeat(200_000 / unit.length))
    for (const chunk of [first, ...chunked(long, [100])]) stream.write(chunk)
    expect(String(stream.read()) === (first + long).replaceAll('%41', 'A')).toBe(true)
  },
)

test('a stream inherits nothing from the one that had its memory', async () => {
  await text(createParseStream({ log: 'request' }).end('"GET / HTTP/1.1"\n'))
  expect(await text(createParseStream().end('a=1\n'))).toBe('{"a":"1"}\n')
})

test('a null that is alone in its row is no empty line', async () => {
  expect(await text(createExtractStream({ param: 'q', to: 'csv' }).end('/?q=a\n/\n'))).toBe('q\na\n""\n')
})

test('streams with different jobs can take turns', async () => {
  const streams = [createEncodeStream({ csv: 1, separator: ',' }), createDecodeStream({ json: 'a' })]
  const results = Promise.all(streams.map(text))
  for (const _ of range(0, 50)) {
    streams[0].write('a b,c d\n')
    streams[1].write('{"a":"%41"}\n')
  }
  for (const stream of streams) stream.end()
  expect(await results).toEqual(['a%20b,c d\n'.repeat(50), '{"a":"A"}\n'.repeat(50)])
})

test.each([
  { csv: [] },
  { csv: 0 },
  { csv: 'a', json: 'b' },
  { csv: 'a', lines: true },
  { separator: ';' },
  { times: 9 },
  { csv: 'a', hex: 'lower' },
  { csv: 'a', nested: true },
  { csv: 'a', plus: 1 },
])('%j is a TypeError', (options) => {
  expect(() => createDecodeStream(options)).toThrow(TypeError)
})

test('a destroyed stream hands its memory on', () => {
  // Each memory gets a view when it is made.
  let views = 0
  vi.stubGlobal(
    'DataView',
    new Proxy(DataView, {
      construct(View, args) {
        if (args[0].byteLength > 1e6) views++
        return new View(...args)
      },
    }),
  )
  onTestFinished(() => void vi.unstubAllGlobals())
  const open = (count) => Array.from({ length: count }, () => createDecodeStream({ log: '1' }))
  const memoriesFor = (streams) => {
    views = 0
    for (const stream of streams) stream.write('a%41\nb')
    return views
  }
  const first = open(20)
  expect(memoriesFor(first)).toBeGreaterThan(10)
  for (const stream of first) stream.destroy()
  for (let round = 0; round < 5; round++) {
    const streams = open(8)
    expect(memoriesFor(streams)).toBe(0)
    for (const stream of streams) stream.destroy()
  }
})
