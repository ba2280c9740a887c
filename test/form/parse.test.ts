import { createRequire } from 'node:module'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import fc from 'fast-check'
import { parseForm, parseFormEntries, streamFormEntries } from 'percent-codec'
import { charset } from 'percent-codec/charset'
import { describe, expect, test } from 'vitest'
import { anyEncodedText, chunkSizes } from '../support/arbitraries.ts'
import { dataTest, readData, readJson } from '../support/data.ts'
import { bytes, chunked, fault, latin1, range, WINDOW } from '../support/helpers.ts'

const { parseUrlencodedString } = createRequire(import.meta.url)('whatwg-url/lib/urlencoded.js')

/** The standard's parser takes strings; escaping the bytes beyond ASCII changes nothing that it finds. */
const standard = (body) =>
  parseUrlencodedString(
    typeof body === 'string'
      ? body
      : Array.from(body, (byte) => (byte < 128 ? String.fromCharCode(byte) : `%${byte.toString(16)}`)).join(
          '',
        ),
  )

function grouped(entries) {
  const lists = new Map(entries.map(([name]) => [name, []]))
  for (const [name, value] of entries) lists.get(name).push(value)
  return Object.fromEntries(
    [...lists].map(([name, values]) => [name, values.length > 1 ? values : values[0]]),
  )
}

async function streamed(chunks, options) {
  const entries = []
  try {
    for await (const entry of streamFormEntries(chunks, options)) entries.push(entry)
  } catch (error) {
    entries.push(`${error.code} at ${error.offset}, ${error.status}`)
  }
  return entries
}

const REPLACE = { invalid: 'replace' }

async function expectStandard(body, sizes = [1000]) {
  const expected = standard(body)
  expect(parseFormEntries(body, REPLACE)).toEqual(expected)
  // Names and shapes are remembered from one body to the next.
  for (const _ of range(0, 4))
    expect(Object.entries(parseForm(body, REPLACE))).toEqual(Object.entries(grouped(expected)))
  expect(await streamed(chunked(body, sizes), REPLACE)).toEqual(expected)
}

describe("under `replace`, results are the URL Standard's", () => {
  const field = fc.tuple(
    fc.constantFrom('a', 'b', 'é', '%C3%A9', '', '7', 'a+b', '__proto__'),
    anyEncodedText,
  )
  const anyBody = fc.array(field).map((fields) => fields.map((parts) => parts.join('=')).join('&'))
  const soundBody = fc
    .array(fc.tuple(fc.string({ unit: 'grapheme' }), fc.string({ unit: 'grapheme' })))
    .map((pairs) => `${new URLSearchParams(pairs)}`)

  test('on random strings and their bytes, with any chunking', async () => {
    const property = async (body, sizes) => {
      await expectStandard(body, sizes)
      await expectStandard(bytes(body), sizes)
    }
    await fc.assert(fc.asyncProperty(fc.oneof(anyBody, soundBody), chunkSizes, property))
  })

  test('on random bytes', async () => {
    const byte = fc.constantFrom(...latin1('&=+%%aC39A\xc3\xa9\xe2\x82\xff'))
    await fc.assert(
      fc.asyncProperty(fc.array(byte, { size: 'medium' }), (body) =>
        expectStandard(Uint8Array.from(body), [3]),
      ),
    )
  })

  test('on bodies and fields larger than the window', async () => {
    const many = range(0, 9000).map((i) => `n${i}=${'%C3%A9+'.repeat(i % 5)}`)
    const bodies = [
      many.join('&'),
      `a=1&b=${'%E4%B8%AD😀+'.repeat(WINDOW / 4)}%E4&c`,
      '&'.repeat(WINDOW),
      'a&'.repeat(WINDOW / 2),
    ]
    for (const length of range(WINDOW - 5, WINDOW + 1))
      bodies.push(`a=${'x'.repeat(length)}&b=%C3%A9`, `a=${'x'.repeat(length)}`)
    for (const body of bodies) {
      expect(parseFormEntries(body, REPLACE)).toEqual(standard(body))
      expect(parseForm(bytes(body), REPLACE)).toEqual(grouped(standard(body)))
      expect(await streamed(chunked(bytes(body), [50_000, 7]), REPLACE)).toEqual(standard(body))
    }
  })

  test('on names that differ in one place only', () => {
    for (const length of range(1, 70)) {
      for (const at of [0, length >> 1, length - 1]) {
        for (const character of ['a', 'b', '\0', 'é']) {
          const name = `${'n'.repeat(at)}${character}`.padEnd(length, 'n')
          for (const _ of range(0, 3)) expect(Object.keys(parseForm(`x=1&${name}=2`))).toEqual(['x', name])
        }
      }
    }
  })

  test('on many remembered names that begin alike', () => {
    for (const batch of range(0, 60)) {
      const names = range(0, 500).map((i) => `sixteen_the_same${batch}_${i}`)
      expect(Object.keys(parseForm(names.join('&')))).toEqual(names)
    }
  })

  test('on a remembered name that repeats, or ends another name, at the edge of the window', () => {
    for (const _ of range(0, 100)) parseForm('id=1')
    for (const length of range(WINDOW - 16, WINDOW)) {
      const body = `id=1&x=${'x'.repeat(length - 7)}&user_id=2&id=3`
      expect(parseForm(body)).toEqual(grouped(standard(body)))
    }
  })

  dataTest('on the WPT vectors and the real bodies', async () => {
    for (const { input, output } of readJson('conformance/wpt/urlencoded-parser-data.json')) {
      expect(parseFormEntries(input, REPLACE)).toEqual(output)
      await expectStandard(bytes(input), [1])
    }
    for (const body of readData('corpus/form-bodies-small.txt').split('\n')) await expectStandard(bytes(body))
  })
})

test('a result inherits nothing and shares nothing', () => {
  for (const _ of range(0, 5)) {
    const form = parseForm('??a=1&__proto__=x&toString=y&constructor=z')
    expect(Object.getPrototypeOf(form)).toBe(null)
    expect(Object.entries(form).join(' ')).toBe('?a,1 __proto__,x toString,y constructor,z')
    form.added = 'by the caller'
  }
})

test('by default nothing is discarded', async () => {
  const entries = [
    ['caf%E9', 'J%F6rg M'],
    ['caf%E8', '%FF'],
  ]
  const body = latin1('caf%E9=J%F6rg+M&caf%E8=\xff')
  expect(parseFormEntries(body)).toEqual(entries)
  expect(Object.entries(parseForm(body, { nested: true }))).toEqual(entries)
  expect(await streamed([body])).toEqual(entries)
})

test('only a string loses its leading ?, and places still count it', async () => {
  expect(parseForm('?a[]=1', { nested: true })).toEqual({ a: ['1'] })
  expect(parseForm('?')).toEqual({})
  expect(parseFormEntries(bytes('?a=1'))).toEqual([['?a', '1']])
  expect(await streamed(['?a=1'])).toEqual([['?a', '1']])
  expect(fault(() => parseForm('?a=%', { invalid: 'throw' }))).toBe('STRAY_PERCENT at 3')
})

test('a plus can be a plus', async () => {
  for (const tail of ['', '%E9', 'x'.repeat(200)]) {
    const body = `a+b=1+%2B${tail}`
    const entries = [['a+b', `1++${tail}`]]
    expect(parseFormEntries(body, { plus: false })).toEqual(entries)
    expect(await streamed([bytes(body)], { plus: false })).toEqual(entries)
  }
  expect(parseForm('a=%D6%D0+', { plus: false, charset: charset('gbk') })).toEqual({ a: '中+' })
})

test('the other policies', () => {
  expect(parseFormEntries(latin1('a=5%+%E9\xe9%C3%A9'), { invalid: 'keep' })).toEqual([['a', '5% %E9%E9é']])
  expect(parseFormEntries('a=\ud83d%20', { invalid: 'keep' })).toEqual([['a', '\ud83d ']])
  expect(fault(() => parseForm('é=1&b=%4&c', { invalid: 'throw' }))).toBe('STRAY_PERCENT at 6')
  expect(fault(() => parseForm(bytes('é=1&b%C3=%A9'), { invalid: 'throw' }))).toBe('INVALID_UTF8 at 6')
})

describe('limits throw and never truncate', () => {
  test.each([
    ['a&&b&c', { maxFields: 2 }, 'TOO_MANY_FIELDS', 5],
    ['%41%42=1&abc=2', { maxNameLength: 2 }, 'NAME_TOO_LONG', 9],
    [`a=1&${'n'.repeat(8193)}=1`, {}, 'NAME_TOO_LONG', 4],
    ['n'.repeat(1e6), {}, 'NAME_TOO_LONG', 0],
  ])('case %#', async (body, options, code, offset) => {
    for (const _ of range(0, 3))
      parseForm(body, { maxFields: Number.POSITIVE_INFINITY, maxNameLength: Number.POSITIVE_INFINITY })
    expect(() => parseForm(body, options)).toThrow(expect.objectContaining({ code, offset, status: 413 }))
    expect((await streamed(chunked(bytes(body), [3, 9000]), options)).at(-1)).toBe(
      `${code} at ${offset}, 413`,
    )
  })

  test('only a stream has no limit on fields by default', async () => {
    const body = 'a&'.repeat(100_001)
    expect(fault(() => parseForm(body))).toBe('TOO_MANY_FIELDS at 200000')
    expect((await streamed([body])).filter(Array.isArray)).toHaveLength(100_001)
  })

  test('a form exactly at its limits passes', () => {
    expect(parseForm('ab=1&&cd=2&', { maxFields: 2, maxNameLength: 2 })).toEqual({ ab: '1', cd: '2' })
  })

  test.each([1, 2, 5, 100])('a stream bounds each field, in chunks of %i', async (size) => {
    const entries = await streamed(chunked('é=12&b=123&c=1234&d', [size]), { maxFieldBytes: 5 })
    expect(entries).toEqual([['é', '12'], ['b', '123'], 'TOO_LARGE at 11, 413'])
  })

  test.each([{ maxFields: -1 }, { maxFields: '5' }, { maxDepth: Number.NaN }, { plus: 1 }, { comma: false }])(
    '%j is refused',
    (options) => {
      expect(() => parseForm('a', options)).toThrow(TypeError)
    },
  )
})

test.each([true, false])(
  'a stream gives each field as it arrives, and cancels its source when left (iterable: %s)',
  async (iterable) => {
    let cancelled = false
    const source = new ReadableStream({
      start: (controller) => controller.enqueue(bytes('a=1&b=')),
      cancel: () => {
        cancelled = true
      },
    })
    if (!iterable) source[Symbol.asyncIterator] = undefined
    const entries = streamFormEntries(source)
    expect((await entries.next()).value).toEqual(['a', '1'])
    await entries.return()
    expect(cancelled).toBe(true)
  },
)

test('a kept value does not keep its body', () => {
  setFlagsFromString('--expose-gc')
  const heapUsed = () => {
    runInNewContext('gc')()
    return process.memoryUsage().heapUsed
  }
  const gbk = { charset: charset('gbk') }
  for (const [size, options] of [[20_000], [100_000], [20_000, gbk]]) {
    const before = heapUsed()
    const kept = range(0, 150).map(
      (i) => parseForm(`id=${'值'.repeat(20)}&rest=${i}${'中'.repeat(size)}`, options).id,
    )
    expect((heapUsed() - before) / kept.length).toBeLessThan(5000)
  }
})
