import { describe, expect, test } from 'vitest'
import { dataTest, readData, readJson } from '../support/data.ts'
import { converted, filter, inChunks, refusal } from './support.ts'

const { raw } = String

dataTest('the shared cases', async () => {
  const files = [
    'cases-command.json',
    'cases-real-files.json',
    'cases-extract.json',
    'cases-text.json',
    'cases-rewrite.json',
  ]
  for (const { why, args, input, output, stops } of files.flatMap((name) => readJson(name))) {
    const result = await filter(args, input)
    if (output === undefined || (stops && result.error)) expect.soft(result.error, why).toContain(stops)
    else expect.soft(result.error, why).toBeUndefined()
    if (output !== undefined) expect.soft(result.output.toString(), why).toBe(result.error ? '' : output)
  }
})

describe('between spaces', () => {
  test.each([
    ['a%20b', '"a b"'],
    ['a%22b%5C', raw`a\"b\\`],
    ['%22a%20b', raw`"\"a b"`],
    ['"a%20b%22"', raw`"a b\""`],
    [raw`"a\"%41\\%42\x22"`, raw`"a\"A\\B\x22"`],
    [raw`"a\%22\%41"`, raw`"a\\\"\A"`],
    ['a"%20b\\', raw`"a\" b\\"`],
    ['"a"b%41"', '"a"bA"'],
    ['"a%41', '"\\"aA"'],
    ['%5B1%5D', '[1]'],
    ['%5B1', '"[1"'],
    ['[::1]:%38', '"[::1]:8"'],
    ['[a%20b c]', '[a b c]'],
    ['[a%5D%20b]', '"[a] b]"'],
    ['[a%5Db c]', '"[a]b c]"'],
  ])('%s becomes %s, and is still one field', async (field, result) => {
    const once = await converted('decode --log 2', `%41  ${field} %42\r\n`)
    expect(once).toBe(`%41  ${result} %42\r\n`)
    expect(await converted('decode --log 3', once)).toBe(`%41  ${result} B\r\n`)
  })

  test('no result makes a comment of its line', async () => {
    expect(await converted('decode --log 1', '%23a b\n%23a\tb\n')).toBe('"#a" b\n%23a\tb\n')
  })

  test.each(['%09', '%0A', '%0d'])('%s adds no field or line', async (escaped) => {
    expect(await refusal('decode --log 2', `a b${escaped}\n`)).toMatch(
      /^1:4: An escaped (tab|line break).*keep[^-]*$/,
    )
    expect(await converted('decode --log 2 --invalid keep', `a %41${escaped}\n`)).toBe(`a A${escaped}\n`)
  })
})

describe('names', () => {
  test('each #Fields line gives them anew', async () => {
    const log = (value) =>
      `#Fields: a u\n%41 ${value}\n#Remark: %41\n\n#Fields: U a\n${value} %41\n#Fields: a\n%41\n`
    expect(await converted('decode --log u', log('%42'))).toBe(log('B'))
  })

  test('even after a byte order mark, as in files that were joined', async () => {
    const log = (value) => `#Fields: a u\n%41 ${value}\n\ufeff#Fields: u a\n${value} %41\n`
    expect(await converted('decode --log u', log('%42'))).toBe(log('B'))
  })

  test('under them, a quote or a bracket in a value joins no fields', async () => {
    const log = (value) => `#Fields: a b u c\n"x y" ${value} %41\n[x y] ${value} %41\n"x y" z ${value} %41\n`
    expect(await converted('decode --log u', log('%42'))).toBe(log('B'))
  })

  test('without them, request, referer and agent are the quoted fields', async () => {
    const line = (value) => `o b [1 Jan] k%41 "GET /${value}" 200 - "/${value}" "${value}" "%41"\n`
    const stray = 'restarted "%41" "%41"\n'
    expect(await converted('show --log request --log referrer --log agent', line('%42') + stray)).toBe(
      line('B') + stray,
    )
  })

  test.each([
    '::1 - "" [1 Jan] "GET /@" 401 0 "/@" "@" "%41"',
    '::1 - - [1 Jan] "GET /@" 200 5 "/@" "@"\t0.003\t"%41"',
    '::1 - - [1 Jan] "GET /@" 200 5 "" "a\tb@"',
    'host\t::1 - - [1 Jan] "GET /@" 200 5 "/@" "@"',
    '::1\t[1 Jan]\t"GET /@"\t200\t5\t"/@"\t"@"\t"%41"',
  ])('they are found in %j', async (line) => {
    const log = (value) => `${line.replaceAll('@', value)}\n`.repeat(2)
    expect(await converted('decode --log request --log referer --log agent', log('%42'))).toBe(log('B'))
    expect(await converted('decode --log request', log('%42'))).toBe(
      log('%42').replaceAll('GET /%42', 'GET /B'),
    )
  })

  test('in any other layout, only the request is known', async () => {
    const alb = 'h2 2026-01-01T00:00:00Z "GET /%41" "Bot%41" -\n'
    expect(await converted('show --log request', alb)).toBe(alb.replace('%41', 'A'))
    expect(await refusal('show --log agent', alb)).toMatch(/^1:36: .*status and a size.*give the number/)
  })
})

test.each([
  ['::1 - - [t] "get /s?q=low HTTP/1.1" 400 5', { method: 'get', path: '/s', q: 'low', status: '400' }],
  ['::1 - - [t] "GET  //s?q=two  HTTP/1.1" 200 5', { path: '//s', q: 'two' }],
  [raw`::1 - - [t] "GET /?q=a\tb\\t\z HTTP/1.1" "200" "5"`, { q: 'a\tb\\t\\z', status: '200' }],
  ['[::1]:80 - - [1 Jan 9:00] "GET / HTTP/1.1" 200 5', { time: '1 Jan 9:00' }],
  ['::1 - [x] [01/Jan/2027:06:29:32 +0000] "GET / HTTP/1.1" 200 5', { time: '01/Jan/2027:06:29:32 +0000' }],
  [raw`[error] x, request: "GET /?q=a\x41 HTTP/1.1", host: "h"`, { q: raw`a\x41`, status: null }],
  ['::1 - - [t] "CONNECT h.example:443 HTTP/1.1" 200 5', { host: 'h.example', path: null }],
  ['::1 - - [t] "CONNECT  h.example:443 HTTP/1.1" 200 5', { host: 'h.example', path: null }],
  ['::1 - - [01/Jan/2027:06:29:32 +0000] "r=1&q=junk" 400 5', { method: null, path: null, q: null }],
])('what a server logs as %s', async (line, { time, status, ...ofUrl }) => {
  const columns = '--part method --part host --part path --param q'
  const flags = `extract --log request --field time --field status --allow-missing ${columns}`
  const row = JSON.parse(await converted(flags, `  \n${line}\n`))
  expect(row).toMatchObject(JSON.parse(JSON.stringify({ time, status, ...ofUrl })))
  expect(JSON.parse(await converted(`extract ${columns}`, line))).toMatchObject(ofUrl)
})

test('what follows the request is a status only if it is a number', async () => {
  expect(await refusal('extract --log request --field status', '200 "GET / HTTP/2.0" "curl/7"\n')).toMatch(
    /^1:22: No status .*give the number/,
  )
})

test('--param passes over no line that has a query, however it is written', async () => {
  const plain = '- "GET /a HTTP/1.1" 200\n'.repeat(5)
  const lines = ['- "GET /?q=1"', raw`- "GET /\x3Fq=2"`, '#Fields: request', 'q=no', '/?q=3']
  expect(
    await converted('parse --log request --param q', lines.map((line) => `${plain}${line}\n`).join('')),
  ).toBe('1\n2\n3\n')
})

describe('--times', () => {
  test.each([
    ['decode --times 2', '%2541%41%25 %25zz\n', 'AA% %zz\n'],
    ['decode --times 3', '%2525C3%25A9\n', 'é\n'],
    ['decode --times 2 --plus', 'a+b%252B\n', 'a b+\n'],
    ['decode --times 2 --keep /', '%2F%252F\n', '/%2F\n'],
    ['decode --times 2 --charset gbk', 'é%D6%25D0\n', 'é中\n'],
    ['decode --times 2 --invalid keep', '%0A%250A%25FF\n', '%0A%0A%FF\n'],
    ['decode --times 2 --csv 2', 'a,%252C%250A\n', 'a,",\n"\n'],
    ['show --times 3', '%22%2522%E2%80%8B%25E2%2580%25AE%1B%5C%2541\n', '%22%22%E2%80%8B%E2%80%AE%1B%5CA\n'],
    ['show --times 2 --log 2', 'a %2509%09%2522%2541\n', 'a %09%09%22A\n'],
  ])('%s on %j', async (flags, input, output) => {
    expect(await converted(flags, input)).toBe(output)
  })

  test.each([
    ['decode --times 2', '%2541%', /^1:6: .*"%"/],
    ['decode --times 2', '%2541%25FF', /^1:6: .*not UTF-8/],
    ['decode --times 4', '%252541%2541%2525250A', /^1:13: .*line break/],
    ['decode --times 2 --tsv 2', 'a\t%2541%2509', /^1:8: .*tab/],
  ])('%s stops at the place in %j', async (flags, input, error) => {
    expect(await refusal(flags, input)).toMatch(error)
  })
})

test.each([
  ['show --charset gbk', '%A4%A4%D6%D0', 'い中'],
  ['show --times 2', '%25C3%25A9%2541', 'éA'],
])('%s cuts a line that is past the limit where that changes nothing', async (flags, unit, result) => {
  for (const size of [65_537, 70_001, 70_002]) {
    const { output } = await inChunks(`${flags} --max-record 1k`, `x${unit.repeat(20_000)}\n`, size)
    expect(output.toString() === `x${result.repeat(20_000)}\n`).toBe(true)
  }
})

test.each(['encode', 'show', 'decode -0', 'show --log 1', 'decode --binary --log 1', 'parse'])(
  '%s stops at lines that end in CR alone',
  async (flags) => {
    expect(await filter(flags, '{}\r{}\r')).toEqual({
      output: Buffer.alloc(0),
      error: expect.stringMatching(/^1:3: .*CR alone/),
    })
  },
)

dataTest("a real log's fields are shown as its lines are", async () => {
  const log = readData('corpus/access.log')
  expect(
    (await converted('show --log request --log referer --log agent', log)) === (await converted('show', log)),
  ).toBe(true)
})
