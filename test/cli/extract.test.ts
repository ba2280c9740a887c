// The command `extract`, and the streams that give rows. The fuzzer's targets `extract` and `parse` go further.
import { Readable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { setImmediate as turn } from 'node:timers/promises'
import fc from 'fast-check'
import { parseForm, splitUrl } from 'percent-codec'
import { createExtractStream, createParseStream } from 'percent-codec/node'
import { describe, expect, test } from 'vitest'
import { readArguments } from '../../src/cli/arguments.ts'
import { converted, filter } from './support.ts'

const rowsOf = (create, options, input) =>
  create({ ...options, to: 'objects' })
    .end(input)
    .toArray()

test.each([
  ['--param q --part path --csv u --field n', 'n,u\n1,/a?q=b\n', { n: '1', path: '/a', q: 'b' }],
  [
    '--json u --field path --part path --param path',
    '{"path":1,"u":"/a?path=b"}',
    { path: 1, 'url.path': '/a', '?path': 'b' },
  ],
  ['--part path --part fragment', '/%41+%2F%25#%41+%2F%25', { path: '/A+%2F%25', fragment: 'A+/%' }],
  ['--part scheme --part path', 'tel:+443', { scheme: 'tel', path: '+443' }],
  ['--part scheme --part path', 'h.example:443', { scheme: null, path: null }],
  ['--part host --part path', 'GET //a/b HTTP/1.1', { host: null, path: '//a/b' }],
  [
    '--part method --part query --part fragment',
    'GET /?a=%41#b HTTP/2',
    { method: 'GET', query: 'a=%41#b', fragment: null },
  ],
  ['--part path --part query --param a', 'a=/b', { path: null, query: null, a: '/b' }],
  ['--param a --param b --param c', '?a=1&b&%61=2', { a: ['1', '2'], b: '', c: null }],
  ['--json u --field n.* --part host', '{"u":"//a","n":[1,2]}', { 'n.*': [1, 2], host: 'a' }],
  ['--log 1 --field 2 --field 3 --param q', '?q=1 - "a%41\\x22"', { 2: null, 3: 'a%41"', q: '1' }],
  ['--param q --fallback-charset gbk', 'q=%D6%D0&q=%E4%B8%AD', { q: ['中', '中'] }],
])('%s on %j', async (flags, input, row) => {
  expect(await converted(`extract ${flags}`, input)).toBe(`${JSON.stringify(row)}\n`)
})

test('each record has one row, whatever it lacks', async () => {
  const log = '#Fields: a u\n1 ?q=x\n2\n#Remark\n3 -\n'
  expect(await converted('extract --log u --field a --param q --to csv', log)).toBe('a,q\n1,x\n2,\n3,\n')
})

test.each([
  ['q=', '""', '""'],
  ['q=a,%22b%0A', '"a,""b\n"', '"a,""b\n"'],
  ['q=1&q=', '"[""1"",""""]"', '"[""1"",""""]"'],
  ['q=-1.5', '-1.5', '-1.5'],
  ['q=%3DA1', "'=A1", '=A1'],
  ['q=+@F(1,2)', `"' @F(1,2)"`, '" @F(1,2)"'],
])('in CSV, %s is %j, and with --allow-formulas %j', async (form, cell, allowed) => {
  expect(await converted('extract --param q --to csv', form)).toBe(`q\n${cell}\n`)
  expect(await converted('extract --param q --to csv --allow-formulas', form)).toBe(`q\n${allowed}\n`)
})

test('bad data has its place and remedy, and follows the rows before it', async () => {
  const { output, error } = await filter('extract --param q --invalid throw', 'q=1\n/é?q=5%\n')
  expect([`${output}`, error]).toEqual(['{"q":"1"}\n', expect.stringMatching(/^2:7: .*--invalid keep/)])
})

test.each([
  ['extract', /--param, --part or --field/],
  ['extract --part domain', /--part.*host/],
  ['extract --param q --to xml', /--to.*csv/],
  ['extract --param q --field id', /--field needs/],
  ['extract --param q --csv a --csv b', /Only one field.*--field/],
  ['parse --param a --param b', /extract/],
])('%s is bad usage', async (flags, message) => {
  await expect(readArguments(flags.split(' '))).rejects.toThrow(message)
})

test('parts are those of splitUrl, and parameters those of parseForm', async () => {
  const unit = fc.constantFrom(...'aq=&+:@/?#[]é%', 'q=', '%71', '%C3%A9', '%E9')
  const url = fc.string({ unit, maxLength: 20, size: 'max' }).map((rest) => `http://${rest}`)
  const property = async (urls) => {
    const expected = urls.map((one) => {
      const { host = null, port = null } = splitUrl(one)
      const query = /^[^?#]*(\?[^#]*)/.exec(one)?.[1]
      return { host: host.toLowerCase(), port, q: parseForm(query ?? '').q ?? null }
    })
    const options = { part: ['host', 'port'], param: 'q' }
    expect(await rowsOf(createExtractStream, options, urls.join('\n'))).toEqual(expected)
  }
  await fc.assert(fc.asyncProperty(fc.array(url), property), { numRuns: 200 })
})

describe('the streams', () => {
  test('give the bytes of the command', async () => {
    const stream = createExtractStream({ csv: 'u', field: 'n', param: ['q'], to: 'csv' })
    expect(await text(stream.end('n;u\n1;?q=a,b\n'))).toBe('n,q\n1,"a,b"\n')
    expect(await text(createParseStream().end('a=1&a=2'))).toBe('{"a":["1","2"]}\n')
  })

  test('give objects, in which a number that a double cannot hold is its digits', async () => {
    const input = '{"u":"q=1","n":[1.50,12345678901234567890,true,null]}'
    expect(await rowsOf(createExtractStream, { json: 'u', field: 'n.*', param: 'q' }, input)).toEqual([
      { 'n.*': [1.5, '12345678901234567890', true, null], q: '1' },
    ])
    expect(await rowsOf(createParseStream, { nested: true }, 'a[b][]=1')).toEqual([{ a: { b: ['1'] } }])
    expect(await rowsOf(createParseStream, { param: 'q' }, 'q=1&q=\nq=a+b')).toEqual(['1', '', 'a b'])
  })

  test.each([
    ['1e999', '1e999'],
    ['-1E-999', '-1E-999'],
    ['0.10000000000000000001', '0.10000000000000000001'],
    ['9007199254740993', '9007199254740993'],
    ['1.2345678901234e-07', 1.2345678901234e-7],
    ['0.00000012345678901', 1.2345678901e-7],
    ['1000000000000000000000', 1e21],
    ['0e5', 0],
    ['-0.00E7', -0],
    ['-1200.50E+1', -12005],
    ['1767261600.100000037', '1767261600.100000037'],
    ['false', false],
  ])('give the JSON %s as %j', async (written, n) => {
    const input = `{"u":"/","n":${written}}`
    expect(await rowsOf(createExtractStream, { json: 'u', field: 'n' }, input)).toEqual([{ n }])
  })

  test('give a value with its line breaks', async () => {
    const values = await rowsOf(createParseStream, { param: 'q' }, 'q=a%0D%0A"&q=a%250A\n')
    expect(values).toEqual(['a\r\n"', 'a%0A'])
  })

  test.each(['json', 'objects'])('read no further ahead than their reader, to %s', async (to) => {
    let written = 0
    function* endless() {
      for (; ; written++) yield '/?q=a\n'.repeat(1000)
    }
    const source = Readable.from(endless())
    source.pipe(createExtractStream({ param: 'q', to }))
    for (let turns = 0; turns < 200; turns++) await turn()
    source.destroy()
    expect(written).toBeLessThan(100)
  })

  test.each([{}, { part: 'domain' }, { param: 'q', nested: true }, { param: 'q', to: 'xml' }])(
    '%j is a TypeError',
    (options) => expect(() => createExtractStream(options)).toThrow(TypeError),
  )
})
