import fc from 'fast-check'
import { DecodeStream, decode, decodeBytes, decodeInto, encode, encodeBytes, encodeInto } from 'percent-codec'
import { expect, test } from 'vitest'
import { all } from '../faults/calls.ts'
import { encodedText } from '../support/arbitraries.ts'
import { corpusFiles, dataTest, readData } from '../support/data.ts'
import { bytes, chunked, escapeOf, fault, latin1, range, text, WINDOW } from '../support/helpers.ts'

const GUARD = 0xaa
const CONVERSIONS = [
  [encodeInto, encodeBytes, {}],
  [encodeInto, encodeBytes, { keepEscapes: true, lines: true, plus: true }],
  [decodeInto, decodeBytes, { invalid: 'keep', keep: '/' }],
  [decodeInto, decodeBytes, { display: true }],
]

test('any bytes survive the round trip, in arrays that own their memory', () => {
  const all = Uint8Array.from(range(0, 5 * WINDOW + 7), (i) => (i * 167 + (i >> 8)) & 0xff)
  for (const source of [all.subarray(0, 0), all.subarray(3, 40), all]) {
    const encoded = encodeBytes(source)
    const decoded = decodeBytes(encoded)
    expect(
      text(encoded) ===
        Array.from(source, (byte) => (byte < 128 ? encode(String.fromCharCode(byte)) : escapeOf(byte))).join(
          '',
        ),
    ).toBe(true)
    expect(Buffer.compare(decoded, source)).toBe(0)
    expect([encoded.buffer.byteLength, decoded.buffer.byteLength]).toEqual([encoded.length, decoded.length])
  }
})

test("results larger than the engine's memory come out whole", () => {
  // Each length brings a different window up against the end of memory.
  for (const lead of [0, WINDOW, 2 * WINDOW]) {
    const source = new Uint8Array(lead + 3e6).fill(0x61, 0, lead)
    expect(text(encodeBytes(source)) === 'a'.repeat(lead) + '%00'.repeat(3e6)).toBe(true)
  }
  // Characters of one byte, then of two, then of one again.
  const plain = `${'a '.repeat(2.5e6)}中${'b '.repeat(5e6)}`
  expect(decode(encodeURIComponent(plain), { invalid: 'keep' }) === plain).toBe(true)
})

test('a full target stops between whole escapes', () => {
  const into = (convert, input, size, options) => convert(bytes(input), new Uint8Array(size), options)
  expect(range(0, 6).map((size) => into(encodeInto, 'a b', size).written)).toEqual([0, 1, 1, 1, 4, 5])
  expect(range(0, 4).map((size) => into(decodeInto, 'a%20b', size).read)).toEqual([0, 1, 4, 5])
  expect(into(decodeInto, '%2F', 2, { keep: '/' })).toEqual({ read: 0, written: 0 })
})

test('Into gives the same bytes through a target of any size, and touches nothing past them', () => {
  const sizes = fc.integer({ min: 12, max: 200 })
  fc.assert(
    fc.property(
      encodedText,
      fc.constantFrom(...CONVERSIONS),
      sizes,
      (input, [into, whole, options], size) => {
        const output = []
        for (let source = bytes(input); source.length > 0; ) {
          const area = new Uint8Array(size + 40).fill(GUARD)
          const { read, written } = into(source, area.subarray(20, 20 + size), options)
          expect(read).toBeGreaterThan(0)
          expect(
            [...area.subarray(0, 20), ...area.subarray(20 + written)].every((byte) => byte === GUARD),
          ).toBe(true)
          output.push(...area.subarray(20, 20 + written))
          source = source.subarray(read)
        }
        expect(output).toEqual([...whole(bytes(input), options)])
      },
    ),
  )
})

test.each([
  [decodeInto, 'a%4', {}, 1],
  [decodeInto, 'a%', {}, 1],
  [decodeInto, 'a%41', {}, 4],
  [decodeInto, 'a%z', { invalid: 'keep' }, 3],
  [decodeInto, 'a%C3', {}, 4],
  [decodeInto, 'a%F0%9F%98%8', { display: true }, 1],
  [decodeInto, 'a%C3%A9', { display: true }, 7],
  [decodeInto, 'a\r', { display: true }, 1],
  [encodeInto, 'a\r', { lines: true }, 1],
  [encodeInto, 'a%4', { keepEscapes: true }, 1],
  [encodeInto, 'a%4\r', {}, 4],
])('stream leaves only an unfinished tail unread (%#)', (into, input, options, read) => {
  expect(into(bytes(input), new Uint8Array(64), { ...options, stream: true }).read).toBe(read)
})

test('without stream, the source is complete', () => {
  expect(fault(() => decodeInto(bytes('a%4'), new Uint8Array(9)))).toBe('STRAY_PERCENT at 1')
  expect(fault(() => decodeInto(bytes(`${'a'.repeat(WINDOW + 5)}%`), new Uint8Array(2 * WINDOW)))).toBe(
    `STRAY_PERCENT at ${WINDOW + 5}`,
  )
})

test('decoding works in place', () => {
  const buffer = bytes('a%20'.repeat(WINDOW))
  const { written } = decodeInto(buffer, buffer)
  expect(text(buffer.subarray(0, written)) === 'a '.repeat(WINDOW)).toBe(true)
  expect(() => encodeInto(buffer, buffer)).toThrow(TypeError)
})

test.each([
  ['caf%C3%A9', 'throw', 'café'],
  ['caf%C3', 'throw', 'INVALID_UTF8 at 3'],
  ['caf\xe9', 'throw', 'INVALID_UTF8 at 3'],
  ['%e9\xe9%41', 'keep', '%e9%E9A'],
  ['%e9%41', 'replace', '\ufffdA'],
])('with binary: false, %j under %s gives only UTF-8', async (input, invalid, expected) => {
  const options = { binary: false, invalid }
  const source = latin1(input)
  const target = new Uint8Array(30)
  const streamed = ReadableStream.from(chunked(source, [1])).pipeThrough(new DecodeStream(options))
  const calls = [
    async () => decodeBytes(source, options),
    async () => target.subarray(0, decodeInto(source, target, options).written),
    async () => Buffer.concat(await all(streamed)),
  ]
  for (const call of calls) {
    expect(await call().then(text, ({ code, offset }) => `${code} at ${offset}`)).toBe(expected)
  }
})

test('a result too long for a string is a clear error, and the next call works', () => {
  expect(fault(() => encode('中'.repeat(60_000_000)))).toMatch(/^TOO_LARGE at \d+$/)
  expect(encode('中')).toBe('%E4%B8%AD')
})

dataTest('each corpus file matches the built-in as bytes, and comes back', () => {
  for (const file of corpusFiles()) {
    const whole = readData(file)
    const encoded = encodeBytes(bytes(whole), { set: 'component' })
    expect(text(encoded) === encodeURIComponent(whole), file).toBe(true)
    expect(text(decodeBytes(encoded)) === whole, file).toBe(true)
  }
})

test('bad escapes at any distance leave the text between them decoded, whatever came before', () => {
  const unit = 'é 中😀 ab'
  for (const count of [900, 0, 3, 1, 8, 240, 7, 30, 2500]) {
    const joined = (part: string) => Array(6).fill(part.repeat(count)).join('%e9%F0%9F-%4')
    const [input, expected] = [joined(encode(unit)), joined(unit)]
    expect(decode(input, { invalid: 'keep' })).toBe(expected)
    expect(text(decodeBytes(bytes(input), { invalid: 'keep', binary: false }))).toBe(expected)
    expect(decode(encode(unit).repeat(count))).toBe(unit.repeat(count))
  }
})

test.each(['a', '%41', 'a%41'])('a stray percent sign is found at any place after a run of %s', (unit) => {
  for (const count of range(0, 150)) {
    for (const stray of ['%', '%4', '%4-', '%-4', `%4-${'a'.repeat(200)}`]) {
      const before = unit.repeat(count)
      expect(fault(() => decodeBytes(bytes(before + stray)))).toBe(`STRAY_PERCENT at ${before.length}`)
    }
  }
})
