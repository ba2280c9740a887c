// The caller's code may run in the middle of a call, use the package itself, and change what it passed.
import { once } from 'node:events'
import * as codec from 'percent-codec'
import { charset } from 'percent-codec/charset'
import { createDecodeStream } from 'percent-codec/node'
import { describe, expect, test } from 'vitest'
import { bytes, chunked, text } from '../support/helpers.ts'
import { all, flood, SIZES } from './calls.ts'

let interruptions = 0

function interrupt() {
  interruptions++
  flood()
  codec.encode('a b', { set: 'path', hex: 'lower' })
  codec.parseForm('other[name]=1', { nested: true, maxFields: 1 })
}

/** Any look at the object, or at an object within it, interrupts. */
function meddling(object) {
  const traps = ['get', 'has', 'ownKeys', 'getPrototypeOf'].map((trap) => [
    trap,
    (target, key) => {
      interrupt()
      const value = Reflect[trap](target, key)
      return trap === 'get' && [Object, Array].includes(value?.constructor) && !Object.isFrozen(value)
        ? meddling(value)
        : value
    },
  ])
  return new Proxy(object, Object.fromEntries(traps))
}

function expectInterrupted(call, expected) {
  const before = interruptions
  expect(call()).toEqual(expected)
  expect(interruptions).toBeGreaterThan(before)
}

describe.each(SIZES)('with %i copies of a word', (size) => {
  const plain = 'é a/'.repeat(size)
  const encoded = '%C3%A9+a%2F'.repeat(size)
  const plus = meddling({ plus: true })

  test('getters among the options', () => {
    expectInterrupted(() => codec.encode(plain, plus), encoded)
    expectInterrupted(() => codec.decode(encoded, plus), plain)
    expectInterrupted(() => text(codec.encodeBytes(bytes(plain), plus)), encoded)
    expectInterrupted(() => text(codec.decodeBytes(bytes(encoded), plus)), plain)
    const target = new Uint8Array(bytes(plain).length)
    expectInterrupted(() => codec.decodeInto(bytes(encoded), target, plus).read, encoded.length)
    expect(text(target)).toBe(plain)
    const nested = meddling({ nested: true })
    expectInterrupted(() => codec.parseForm(`a[b]=${encoded}&c=1`, nested), { a: { b: plain }, c: '1' })
  })

  test('getters on a column', () => {
    const offsets = Int32Array.of(0, encoded.length, encoded.length * 2)
    const column = meddling({
      values: bytes(encoded + encoded),
      offsets,
      length: 2,
      validity: Uint8Array.of(3),
    })
    expectInterrupted(() => text(codec.decodeColumn(column, plus).values), plain + plain)
  })

  test('a toString that encodeURIComponent calls', () => {
    const value = (string) => ({ toString: () => interrupt() ?? string })
    for (const name of ['encodeURIComponent', 'encodeURI', 'decodeURIComponent', 'decodeURI']) {
      expectInterrupted(() => codec[name](value(plain + encoded)), globalThis[name](plain + encoded))
    }
  })

  test('getters and iterators in a form to write', () => {
    const form = meddling({ a: plain, b: { c: [plain, 1] } })
    const expected = `a=${encoded}&b%5Bc%5D%5B0%5D=${encoded}&b%5Bc%5D%5B1%5D=1`
    expectInterrupted(() => codec.stringifyForm(form, { nested: true }), expected)
    expectInterrupted(
      () => codec.stringifyForm(meddling({ a: plain, b: [plain, 1] })),
      `a=${encoded}&b=${encoded}&b=1`,
    )
    const entries = meddling([
      ['a', plain],
      ['b', plain],
    ])
    expectInterrupted(() => codec.stringifyForm(entries), `a=${encoded}&b=${encoded}`)
  })

  test('getters in a URL template', () => {
    const value = encodeURIComponent(plain)
    expectInterrupted(() => codec.url(meddling(['/', '?q=', '']), plain, plain), `/${value}?q=${value}`)
  })

  test("a charset's methods", () => {
    const options = { charset: meddling({ ...charset('latin1') }) }
    const latin1 = '%E9+a%2F'.repeat(size)
    expectInterrupted(() => codec.parseForm(`a=${latin1}&b=${latin1}`, options), { a: plain, b: plain })
    expectInterrupted(() => codec.stringifyForm({ a: plain, b: plain }, options), `a=${latin1}&b=${latin1}`)
  })

  test('the reader of a stream', async () => {
    const stream = createDecodeStream({ plus: true })
    const parts = []
    stream.on('data', (part) => interrupt() ?? parts.push(part))
    for (const chunk of chunked(encoded, [Math.ceil(encoded.length / 5) + 1])) stream.write(chunk)
    await once(stream.end(), 'end')
    expect(text(Buffer.concat(parts))).toBe(plain)
  })

  test('the loop over a form stream', async () => {
    const entries = []
    for await (const entry of codec.streamFormEntries([`a=${encoded}&b=1&c=%`, `41&d=${encoded}`])) {
      interrupt()
      entries.push(entry)
    }
    expect(entries).toEqual(Object.entries({ a: plain, b: '1', c: 'A', d: plain }))
  })
})

test('a hook on stack traces cannot spoil the output that precedes a fault', async () => {
  const { prepareStackTrace } = Error
  Error.prepareStackTrace = (error) => interrupt() ?? `${error}`
  try {
    const stream = createDecodeStream().end(`${'a%20'.repeat(100)}%zz`)
    const failed = once(stream, 'error')
    expect(text(stream.read())).toBe('a '.repeat(100))
    expect((await failed)[0].stack).toContain('offset 400')
  } finally {
    Error.prepareStackTrace = prepareStackTrace
  }
})

test('options that have changed are read anew', () => {
  const options = { plus: false, keep: '' }
  expect(codec.encode('a /', options)).toBe('a%20%2F')
  expect(codec.encode('a /', Object.assign(options, { plus: true }))).toBe('a+%2F')
  expect(codec.encode('a /', Object.assign(options, { keep: '/' }))).toBe('a+/')
  const formOptions = { nested: false }
  expect(codec.parseForm('a[b]=1', formOptions)).toEqual({ 'a[b]': '1' })
  expect(codec.parseForm('a[b]=1', Object.assign(formOptions, { nested: true }))).toEqual({ a: { b: '1' } })
})

describe('a chunk may be overwritten once a stream has taken it', () => {
  function* reusing(...chunks) {
    const buffer = new Uint8Array(4)
    for (const chunk of chunks) {
      buffer.set(bytes(chunk))
      yield buffer
    }
  }

  test('by a codec stream', async () => {
    const { readable, writable } = new codec.DecodeStream()
    const output = all(readable)
    const writer = writable.getWriter()
    for (const chunk of reusing('ab%4', '1cd%', '42ef')) await writer.write(chunk)
    await writer.close()
    expect(text(Buffer.concat(await output))).toBe('abAcdBef')
  })

  test('by a form stream', async () => {
    const entries = await all(codec.streamFormEntries(reusing('a=%4', '1&b=', 'cdef')))
    expect(entries).toEqual(Object.entries({ a: 'A', b: 'cdef' }))
  })
})
