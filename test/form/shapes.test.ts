// The options `lists`, `duplicates`, `empty` and `dots`, and forms that come as pairs.
import { runInNewContext } from 'node:vm'
import fc from 'fast-check'
import { parseForm, parseFormEntries, readForm, stringifyForm } from 'percent-codec'
import { charset } from 'percent-codec/charset'
import { describe, expect, test, vi } from 'vitest'
import { dataTest, readJson } from '../support/data.ts'
import { bytes, fault, outcome, WINDOW } from '../support/helpers.ts'

dataTest("the project's cases", () => {
  const cases = readJson('cases-shapes.json')
  expect(cases.length).toBeGreaterThan(0)
  for (const { why, args, result } of cases) expect(parseForm(...args), why).toEqual(result)
})

/** Each way into the parser has a loop of its own. */
const SOURCES = {
  text: (body, options) => parseForm(body, options),
  bytes: (body, options) => parseForm(bytes(body), options),
  'an ArrayBuffer': (body, options) => parseForm(bytes(body).buffer, options),
  'several windows': (body, options) => parseForm('&'.repeat(WINDOW - 5) + body, options),
  'a legacy charset': (body, options) => parseForm(body, { ...options, charset: charset('gbk') }),
  pairs: (body, options) => parseForm(new URLSearchParams(body), options),
}

const lists = ['t']
const nested = true

describe.each(Object.entries(SOURCES))('from %s', (_, parse) => {
  test.each([
    ['t=a', { lists }, { t: ['a'] }],
    ['t', { lists }, { t: [''] }],
    ['t=a&n=1&t=b&n=2', { lists }, { t: ['a', 'b'], n: ['1', '2'] }],
    ['n=1', { lists }, { n: '1' }],
    ['n=1&t=a&n=2&t=b&n=3', { lists, duplicates: 'first' }, { n: '1', t: ['a', 'b'] }],
    ['n=1&t=a&n=2&t=b&n=3', { lists, duplicates: 'last' }, { n: '3', t: ['a', 'b'] }],
  ])('%s under %j, flat or nested', (body, options, expected) => {
    expect(parse(body, options)).toEqual(expected)
    expect(parse(body, { ...options, nested })).toEqual(expected)
  })

  test.each([
    ['a=&b&c=+&d=0', {}, { c: ' ', d: '0' }],
    ['a=&a=1&b=1&b=&b=2', {}, { a: '1', b: ['1', '2'] }],
    ['t=', { lists }, {}],
    ['t=&t=a', { lists }, { t: ['a'] }],
    ['a=&a=1', { duplicates: 'first' }, { a: '1' }],
    ['a=1&a=', { duplicates: 'last' }, { a: '1' }],
  ])('%s under %j loses its empty fields on request', (body, options, expected) => {
    // Often enough for the names to be cached.
    for (let i = 0; i < 100; i++) expect(parse(body, { ...options, empty: 'omit' })).toEqual(expected)
    expect(parse(body, { ...options, nested, empty: 'omit' })).toEqual(expected)
    expect(parse(body, { ...options, empty: 'keep' })).toEqual(parse(body, options))
  })

  test.each([
    ['u[a]=&u[b][c]=&n=1', { n: '1' }],
    ['u=&u[a]=1', { u: { a: '1' } }],
    ['a[]=&a[]=1&b[]=', { a: ['1'] }],
    ['a[0]=&a[1]=x&t[0]=&t[1]=x', { a: { 1: 'x' }, t: ['x'] }],
    ['r[][n]=&r[][m]=1&r[][n]=2&r[][m]=3', { r: [{ m: '1' }, { n: '2', m: '3' }] }],
    ['r[][n]=1&r[][m]=&r[][n]=&r[][m]=&r[][n]=&r[][m]=2', { r: [{ n: '1' }, { m: '2' }] }],
    ['u[r][][n]=&u[r][][t]=', {}],
  ])('%s is nested without its empty fields', (body, expected) => {
    expect(parse(body, { nested, lists, empty: 'omit' })).toEqual(expected)
  })

  test('an omitted field is still held to the limits', () => {
    const code = (body, options) => fault(() => parse(body, { ...options, empty: 'omit' })).split(' ')[0]
    expect(code('a=&b=', { maxFields: 1 })).toBe('TOO_MANY_FIELDS')
    expect(code('a[b][c]=', { nested, maxDepth: 1 })).toBe('TOO_DEEP')
    expect(code('__proto__=', { nested })).toBe('UNSAFE_NAME')
  })

  test.each([
    ['u[t]=a&v[0][t]=b', { u: { t: ['a'] }, v: [{ t: ['b'] }] }],
    ['t[7]=b&t[2]=a&t[]=c', { t: ['a', 'b', 'c'] }],
    ['t[5][t][9]=a', { t: [{ t: ['a'] }] }],
    ['t[999999999]=a', { t: ['a'] }],
    ['t[17000000000000]=d&t[1700000000001]=c&t[1700000000000]=b&t[0]=a', { t: ['a', 'b', 'c', 'd'] }],
    ['t[n]=a', { t: [{ n: 'a' }] }],
    ['t[n]=a&t[3]=b', { t: ['b', { n: 'a' }] }],
    ['t=a&t[4]=b', { t: ['a', 'b'] }],
    ['i[][n]=1&i[][t]=a&i[][t]=b&i[][n]=2', { i: [{ n: '1', t: ['a', 'b'] }, { n: '2' }] }],
    ['u[17]=a&u[18]=b', { u: { 17: ['a'], 18: 'b' } }],
  ])('%s has its lists', (body, expected) => {
    expect(parse(body, { nested, lists: ['t', '17'] })).toEqual(expected)
  })

  test.each([
    ['u[ok]=0&u[ok]=1', { u: { ok: '0' } }, { u: { ok: '1' } }],
    ['a[]=1&a[]=2', { a: ['1', '2'] }, { a: ['1', '2'] }],
    ['a.b=1&a[b]=2', { a: { b: '1' } }, { a: { b: '2' } }],
    ['a=1&a[b]=2&a=3', { a: ['1', { b: '2' }] }, { a: ['3', { b: '2' }] }],
  ])('%s keeps the first or the last', (body, first, last) => {
    expect(parse(body, { nested, dots: true, duplicates: 'first' })).toEqual(first)
    expect(parse(body, { nested, dots: true, duplicates: 'last' })).toEqual(last)
  })

  test('dots count outside brackets, in a name that is well formed', () => {
    const body = 'i[0].q=2&a.0.b[]=3&m[a.b].c=4'
    const expected = { i: [{ q: '2' }], a: [{ b: ['3'] }], m: { 'a.b': { c: '4' } } }
    // Often enough for the names to be remembered.
    for (let i = 0; i < 100; i++) {
      expect(parse(body, { nested, dots: true })).toEqual(expected)
      expect(Object.keys(parse(body, { nested }))).toEqual(['i[0].q', 'a.0.b', 'm[a.b].c'])
    }
    for (const name of ['.a', 'a.', 'a..b', 'a.[b]', 'a.b]', 'a.b[c', 'a[b]c.d']) {
      expect(parse(`${name}=1`, { nested, dots: true })).toEqual({ [name]: '1' })
    }
  })

  test.each([
    ['a=1&a=2&a=3', { maxFields: 2, duplicates: 'last' }, 'TOO_MANY_FIELDS'],
    ['a.b.c.d=1', { maxFields: 2, nested, dots: true }, 'TOO_MANY_FIELDS'],
    ['abc=1', { maxNameLength: 2 }, 'NAME_TOO_LONG'],
    ['a.b[c]=1', { maxDepth: 1, nested, dots: true }, 'TOO_DEEP'],
    ['a.__proto__.b=1', { nested, dots: true }, 'UNSAFE_NAME'],
    ['__proto__=1', { nested, lists: ['__proto__'] }, 'UNSAFE_NAME'],
  ])('%s under %j is refused', (body, options, code) => {
    expect(fault(() => parse(body, options))).toMatch(code)
  })
})

describe('pairs', () => {
  test('are not decoded again, and come from any iterable', () => {
    const pairs = [['?a', '%41+\ud83d']]
    for (const source of [pairs, new Map(pairs), pairs.values()]) {
      expect(parseForm(source, { invalid: 'throw' })).toEqual({ '?a': '%41+\ud83d' })
    }
  })

  test('let a file through as a value', () => {
    const [first, second] = ['a', 'b'].map((name) => new File([name], name))
    const data = new FormData()
    for (const file of [first, second]) data.append('u[f]', file)
    const [one, other] = data.values()
    expect(parseForm(data)['u[f]'][1]).toBe(other)
    expect(parseForm(data, { nested }).u.f[0]).toBe(one)
    expect(parseForm(data, { nested, duplicates: 'last' }).u.f).toBe(other)
    expect(parseForm([['t', first]], { lists }).t[0]).toBe(first)
  })

  test('are read no further than the limit, and an error counts them', () => {
    function* endless() {
      for (;;) yield ['a', '1']
    }
    expect(fault(() => parseForm(endless()))).toBe('TOO_MANY_FIELDS at 100000')
    const unsafe = new URLSearchParams('a=1&b=2&c[__proto__]=3')
    expect(fault(() => parseForm(unsafe, { nested }))).toBe('UNSAFE_NAME at 2')
  })
})

test('a multipart request gives its files', async () => {
  const body = new FormData()
  body.append('u[photo]', new File([Uint8Array.of(0xff, 0, 13, 10)], 'é.png', { type: 'image/png' }))
  const request = new Request('http://localhost/', { method: 'POST', body })
  const { photo } = (await readForm(request, { multipart: true, nested })).u
  expect([photo.name, photo.type, ...new Uint8Array(await photo.arrayBuffer())]).toEqual([
    'é.png',
    'image/png',
    0xff,
    0,
    13,
    10,
  ])
})

test('a multipart body that is cut short is refused, even where the runtime would take it', async () => {
  const lenient = vi.spyOn(Response.prototype, 'formData').mockResolvedValue(new FormData())
  const headers = { 'content-type': 'multipart/form-data; boundary=B' }
  const body = '--B\r\nContent-Disposition: form-data; name="a"\r\n\r\nx--B--\r\n--B-'
  const read = (end) =>
    readForm(new Request('http://localhost/', { method: 'POST', headers, body: body + end }), {
      multipart: true,
    })
  await expect(read('')).rejects.toMatchObject({ code: 'UNREADABLE_BODY', status: 400 })
  expect(await read('-')).toEqual({})
  lenient.mockRestore()
})

test('an ArrayBuffer may be shared, or of another realm', () => {
  for (const buffer of [new SharedArrayBuffer(3), runInNewContext('new ArrayBuffer(3)')]) {
    new Uint8Array(buffer).set(bytes('a=1'))
    expect(parseForm(buffer)).toEqual({ a: '1' })
  }
})

test.each([
  [{ a: '1' }, {}, /must be a string, a Uint8Array, an ArrayBuffer or pairs, not object/],
  [[97, 61], {}, /\[name, value\] pair/],
  [[['a', { b: '1' }]], {}, /pair 1 must be a string or a File, not object/],
  ['', { lists: 't' }, /"lists" must be an array of strings/],
  ['', { lists: [1] }, /"lists" must be an array of strings/],
  ['', { duplicates: 'combine' }, /one of list, first, last/],
  ['', { dots: true }, /needs "nested: true"/],
  ['', { multipart: true }, /no option "multipart"/],
])('%j under %j is a TypeError', (source, options, message) => {
  expect(outcome(() => parseForm(source, options))).toMatch(new RegExp(`^TypeError: .*${message.source}`))
})

test('parseFormEntries has no shape to give', () => {
  expect(() => parseFormEntries('', { lists })).toThrow(/no option "lists"/)
})

test.each(Object.entries({ lists, duplicates: 'last', dots: true, multipart: true }))(
  'Object.prototype.%s is not an option',
  async (name, value) => {
    const request = new Request('http://localhost/', { method: 'POST', body: new FormData() })
    Object.defineProperty(Object.prototype, name, { value, writable: true, configurable: true })
    const results = [parseForm('t=1&a.b=2&a.b=3', { nested }), stringifyForm({ a: { b: 1 } }, { nested })]
    const read = readForm(request, {})
    delete Object.prototype[name]
    expect(results).toEqual([{ t: '1', 'a.b': ['2', '3'] }, 'a%5Bb%5D=1'])
    await expect(read).rejects.toMatchObject({ status: 415 })
  },
)

test('what is written with dots reads back', () => {
  const key = fc.constantFrom('a', 'b c', 'x.y', '.', 'é')
  const { item } = fc.letrec((tie) => ({
    item: fc.oneof(
      { maxDepth: 4 },
      fc.string(),
      fc.array(tie('item'), { minLength: 1, maxLength: 3 }),
      fc.dictionary(key, tie('item'), { minKeys: 1, maxKeys: 3 }),
    ),
  }))
  const options = { nested, dots: true }
  fc.assert(
    fc.property(item, (root) => {
      expect(parseForm(stringifyForm({ root }, options), options)).toEqual({ root })
    }),
  )
})

test.each([
  ['user[tags]', false, 'tags'],
  ['tags[]', false, 'tags'],
  ['rows[0][tags][]', false, 'tags'],
  ['rows[0]', false, 'rows'],
  ['user.tags', true, 'tags'],
  ['rows[0].tags', true, 'tags'],
])('a nested form refuses the path %s in `lists`, and names the key', (path, dots, key) => {
  const call = () => parseForm('', { nested, dots, lists: ['t', path] })
  expect(call).toThrow(TypeError)
  expect(call).toThrow(`give "${key}", not "${path}"`)
  expect(parseForm(`${path}=a`, { lists: [path] })).toEqual({ [path]: ['a'] })
})

test.each(['a.b', 'a[b', '[a]'])('a nested form takes %s in `lists`, since it is one key', (key) => {
  expect(parseForm(`${key}=a`, { nested, lists: [key] })).toEqual({ [key]: ['a'] })
})

test('parseFormEntries takes the buffers that parseForm takes', () => {
  for (const buffer of [
    new ArrayBuffer(3),
    new SharedArrayBuffer(3),
    runInNewContext('new ArrayBuffer(3)'),
  ]) {
    new Uint8Array(buffer).set(bytes('a=1'))
    expect(parseFormEntries(buffer)).toEqual([['a', '1']])
  }
})

test.each([false, true])('`empty` omits only a file with no name and no bytes, with nested: %s', (nested) => {
  const kept = { named: new File([], 'a.txt'), filled: new File(['x'], ''), blob: new Blob(['x']) }
  const pairs = [['untouched', new File([], '')], ['r[][f]', new Blob([])], ...Object.entries(kept)]
  expect(Object.entries(parseForm(pairs, { nested, empty: 'omit' }))).toEqual(Object.entries(kept))
  expect(Object.keys(parseForm(pairs, { nested }))).toHaveLength(5)
})

test('`empty` takes only its two values, and only where a form is built', () => {
  for (const empty of [true, null, 'drop'])
    expect(() => parseForm('', { empty })).toThrow('one of keep, omit')
  expect(() => parseFormEntries('', { empty: 'omit' })).toThrow('no option "empty"')
})
