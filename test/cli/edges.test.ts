// Cases that each turn on one condition of the rules, and that random input seldom meets.
import { createMapStream } from 'percent-codec/node'
import { expect, test } from 'vitest'
import { readArguments } from '../../src/cli/arguments.ts'
import { Filter } from '../../src/records/filter.ts'
import { range } from '../support/helpers.ts'
import { converted, filter, inChunks, latin1, refusal } from './support.ts'

const { raw } = String
const TIME = '[01/Jan/2026:09:00:00 +0000]'
const HAPROXY = '[01/Jan/2026:09:00:00.123]'

test.each([
  ['x http://h/a)())', 'http://h/a'],
  ['http://h/\xe3@\x80', 'http://h/%E3@%80'],
  [raw`"/?a=\u0041amp;"`, '/?a=Aamp;'],
  ['GET %2Fa'],
  ['GET /a b HTTP/1.1\x1b[0m', '/a'],
  ['\x1b2mGET /a'],
  [`'/a?b="c='`, '/a?b="c='],
  ['=?cq?a=1', '?cq?a=1'],
  [raw`x\'a?b=1`, 'a?b=1'],
  ...['x00', '2x0', '20x', '2000'].map((word) => [`"GET /?q=a" ${word} HTTP/1.1"`, `/?q=a" ${word}`]),
  [`\x1b[1mGET /a b HTTP/1.1\x1b[${'1;'.repeat(30)}m`, '/a'],
  [`\x1b[1mGET /a b HTTP/1.1${raw`\u001b`}[0m`, '/a'],
  ['x /a?b\xe3\x80\x82c=1 /d?e=1', '/d?e=1'],
  [`\x1b[${'1'.repeat(60)}mhttp://h/a`, 'mhttp://h/a'],
  [`\x1b[${'1'.repeat(60)}mGET /a b HTTP/1.1`],
  ['GET\x1b/a\x1b[m?q=', '/a', '?q='],
  [raw`GET a\u003a//h`],
  [`${TIME} "x" 400 5 "GET /a"`],
  [`GET /a ${TIME} "x" 400 5`],
  ['x "\x1b[33mGET /a b HTTP/1.1\x1b[0m"', '/a b'],
  ['\x1b[1mGET /a b HTTP/1.1\x1b[2J', '/a'],
  ['\x1b[1mGET /a b HTTP/1.1\x1bxm', '/a'],
  ['"GET /?q=a" abc HTTP/1.1"', '/?q=a" abc'],
  [raw`context: "GET /\x41 HTTP/1.1"`, '/A'],
  [raw`requests "GET /\x41 HTTP/1.1"`, '/A'],
  ['[01/Jan/2026:09:00:00 UTC] "GET /#41 HTTP/1.1"', '/#41'],
  [`${HAPROXY} ${TIME} "GET /#41 HTTP/1.1"`, '/#41'],
])('the URLs of %j', async (text, ...urls) => {
  const rows = urls.map((url) => `${JSON.stringify({ url })}\n`)
  expect(await converted('extract --urls --part url', latin1(text))).toBe(rows.join(''))
})

// biome-ignore format: a table
test.each([
  ['decode --urls', '[u=/?%28=]', '[u=/?(=]'],
  ['decode --urls', '|/?a=%7Cb%41|', '|/?a=%7CbA|'],
  ['decode --urls', `${HAPROXY} "GET /%2341%41 HTTP/1.1"`, `${HAPROXY} "GET /%2341A HTTP/1.1"`],
  ['extract --part host', 'CONNEXT h:1 HTTP/1.1', '{"host":null}'],
  ['extract --part host', 'PROTECT h:1 HTTP/1.1', '{"host":null}'],
  ['extract --part host', 'CONNECTS h:1 HTTP/1.1', '{"host":null}'],
  ['parse', `a=1&b=${HAPROXY} c`, `{"a":"1","b":"${HAPROXY} c"}`],
  ['extract --json u --part path', raw`{"u":"x \"LOCK /b HTTP/1.1\"\r"}`, '{"path":"/b"}'],
  ['extract --json u --field a --field b', '{"u":"","a":1e5,"b":1e.5}', '{"a":1e5,"b":"1e.5"}'],
  ['decode --json a --json a.b --allow-missing', '{"a":"%41"}', '{"a":"A"}'],
  ['extract --log request --field referer --allow-missing', '"GET / HTTP/1.1" 200 5 --', '{"referer":null}'],
  ['extract --log request --field status --allow-missing', '"GET /\n 200', '{"status":null}\n{"status":null}'],
  [['show', '--tsv=1', '--separator= ', '--plus'], 'a+b', 'a%20b'],
  ['edit --drop b', '/?=', '/?='],
  ['extract --part host', 'h/80', '{"host":null}'],
  ['extract --part host', raw`httpx://a\b`, raw`{"host":"a\\b"}`],
  ['extract --part host', raw`httpsx://a\b`, raw`{"host":"a\\b"}`],
  ['extract --part host', raw`redis://a\b`, raw`{"host":"a\\b"}`],
  ['parse', 'a=//h', '{"a":"//h"}'],
  ['extract --param q --to csv', 'q=-֏5', 'q\n-֏5'],
  ['extract --log 1 --field 2', '"GET /a HTTP/1.1" "b HTTP/1.1"', '{"2":"b HTTP/1.1"}'],
  ['extract --log request --field status', '[t] "GET /a" 2xx HTTP/1.1" 404 5', '{"status":"404"}'],
  ['extract --log a --field b', '#Fields: a b\nx "', raw`{"b":"\""}`],
  ['extract --log request --field time', `[1:2] ${TIME} (GET /a`, '{"time":"1:2"}'],
  ['extract --log request --field request', 'GET "/a b', raw`{"request":"GET \"/a"}`],
  ['extract --log request --field request', 'GET /a. HTTP/1.1 x', '{"request":"GET /a"}'],
  ['extract --log request --field time', `[1:2] ${TIME} "GET / HTTP/1.1"`, `{"time":"${TIME.slice(1, -1)}"}`],
  ['extract --log 1 --field time', '"a [1:2] b" [3:4]', '{"time":"3:4"}'],
  ['extract --log request --field request --allow-missing', '] "x"', '{"request":null}'],
  ['extract --log request --field referer --field agent', '"GET / HTTP/1.1" 200 5 - "b"', '{"referer":null,"agent":"b"}'],
  ['extract --log 2 --field 2', `${HAPROXY} "#41"`, '{"2":"A"}'],
  ['extract --log 1 --field 1', raw`"a\" x`, raw`{"1":"\"a\\\""}`],
  ['extract --log a --field a', '#Fields: a b\n"x y', raw`{"a":"\"x"}`],
  ['extract --log 1 --field 3 --allow-missing', 'a\tb', '{"3":null}'],
  ['show --urls --fallback-charset windows-1252', '/%C3%A9?a=%E9', '/Ã©?a=é'],
  ['show --log 1', '"%zz', '"%zz'],
  ['decode --log 1 --charset shift_jis', '%95\\\tx', '表\tx'],
  ['show --json u', raw`{"u":"\%41\é%41"}`, raw`{"u":"\%41\éA"}`],
  ['show --json a --allow-missing', '{"a":\n\n\n\nx', '{"a":\n\n\n\nx'],
  ['decode --json a --allow-missing', `1 ${'1'.repeat(70)}`, `1 ${'1'.repeat(70)}`],
  ['decode --csv b', 'a, b\n1, %20x', 'a, b\n1, " x"'],
  ['extract --csv b --field b', 'a, b\n1, x"y', raw`{"b":"x\"y"}`],
  ['extract --tsv 1 --field 2', 'a\t\\Nx', raw`{"2":"\\Nx"}`],
  ['extract --csv 1 --field 2 --separator tab', 'a\t "b"', raw`{"2":" \"b\""}`],
  [['extract', '--csv=1', '--field=1', '--separator= '], '"a"  b', '{"1":"a"}'],
])('%s on %j', async (flags, input, output) => {
  expect(await converted(flags, `${input}\n`)).toBe(`${output}\n`)
})

test.each([
  ['extract --log request --field status', '[t] "GET / HTTP/1.1" x5" 5', /No status/],
  ['extract --log request --field referer', '"GET / HTTP/1.1" - x "a"', /^1:22: /],
  ['decode --json a', '{"a":Xnfinity}', /^1:6: .*JSON/],
  ['decode --json a', '{"a":Infinityx}', /^1:6: .*JSON/],
  ['decode --json a', '1,2', /^1:2: .*JSON/],
  ['decode --json a --max-record 40', `{"a":${'1'.repeat(41)}}`, /--max-record/],
])('%s stops at %j', async (flags, input, reason) => {
  expect(await refusal(flags, `${input}\n`)).toMatch(reason)
})

test.each([
  ['decode --json a --allow-missing --invalid throw', '1 2', '1 2'],
  ['decode --csv b', '"a","b"', '"a","b"'],
  ['parse', 'a=1\nb=\r', '{"a":"1"}\n{"b":"\\r"}\n'],
])('%s on %j, which has no last line break', async (flags, input, output) => {
  expect(await converted(flags, input)).toBe(output)
})

test('invalid JSON is not passed over once a part of its record has been written', async () => {
  expect(await refusal('show --json a', `{"a":"","b":[${'1,'.repeat(2_200_000)}x]}\n`)).toMatch(/JSON/)
})

test('a value of JSON is not written if what follows it on its line is none', async () => {
  const { output, error } = await filter('stringify', '{"a":"b"}n')
  expect([`${output}`, error]).toEqual(['', expect.stringMatching(/^1:10: .*JSON/)])
})

test('a header that is the whole input, and holds a quote, is still judged', async () => {
  expect(await refusal('decode --csv u', 'a"')).toMatch(/no column "u"/)
})

test('a table may have more columns than can be chosen', async () => {
  const start = ','.repeat(65_536)
  expect(await converted('decode --tsv 65537 --separator ,', `${start}%41\n`)).toBe(`${start}A\n`)
})

test('in a table of one column, only a quote and a line break are signs', async () => {
  const row = String.fromCharCode(...range(0, 128)).replace(/["\r\n%,;|\t]/g, '')
  const { output } = await filter('extract --csv u --field u', `u\nx${row}\n`)
  expect(JSON.parse(`${output}`)).toEqual({ u: `x${row}` })
})

test.each([
  ['decode --csv u', 'u,v\n', '%41,b\n', 'A,b\n'],
  ['decode --csv u', 'u,v\n', '%41,"b"\n', 'A,"b"\n'],
  ['decode --json u --max-record 12', '', '{"u":"%41","v":12345}\n', '{"u":"A","v":12345}\n'],
])('%s writes %j%j before the input has ended', async (flags, head, record, result) => {
  const { job } = await readArguments(flags.split(' '))
  let output = ''
  const open = new Filter(
    job,
    (part) => {
      output += part
    },
    'only',
  )
  open.write(Buffer.from(head + record.repeat(200)))
  open.abandon()
  expect(output).toBe(head + result.repeat(200))
})

// Quadratic work would not finish here.
test.each([
  ['extract --log 1 --field time --allow-missing', '', ' "a'],
  ['redact', `a://u:${'1'.repeat(300_000)}x`, '/', '@h'],
  ['redact', '', '\\', 'a=1 sig=1'],
  ['redact', '"', '\\', 'a=1 sig=1'],
  ['redact', '', 'sig=1 '],
  ['redact', '', 'a://h sig=1 '],
])('%s on a long run, case %#', async (flags, start, piece, end = '') => {
  const line = `${start}${piece.repeat(300_000)}${end}\n`
  const { output, error } = await inChunks(`${flags} --max-record 8M`, line, Infinity)
  expect([error, output.includes('sig=1')]).toEqual([undefined, false])
})

test('a line may not repeat a chosen key without end', async () => {
  expect(await refusal('decode --logfmt u', 'u= '.repeat(100_000))).toMatch(/more than \d+ chosen fields/)
})

test('requests without a query show that the field is there', async () => {
  expect(await converted('parse --log request --param q', '"GET / HTTP/1.1"\nx\n')).toBe('')
})

const mapped = async (options, input, result) => {
  const stream = createMapStream(() => result, options)
  return (await stream.end(`${input}\n`).toArray()).join('')
}

test.each([
  [{ urls: true }, 'x /?a=1', '/?a&b', 'x /?a&b'],
  [{ log: 'status' }, '"GET / HTTP/1.1" "0"', raw`\x41`, raw`"GET / HTTP/1.1" "\\x41"`],
  [{ log: 1 }, 'a b', '[a]', '"[a]" b'],
  [{ log: [1, 'request'] }, 'GET /a 200', 'b', 'b 200'],
  [{ log: 'request' }, '{"m":"then GET /a"}', 'GET /"', raw`{"m":"then GET /\""}`],
  [{ log: 'request' }, `${HAPROXY} ${TIME} "GET / HTTP/1.1"`, '"', raw`${HAPROXY} ${TIME} "\""`],
  [{ log: 2 }, `${HAPROXY} "a"`, '"', `${HAPROXY} "#22"`],
  [{ log: 2 }, `${HAPROXY} a`, '"', `${HAPROXY} "#22"`],
  [{ log: 2 }, `${HAPROXY} "a"`, '-', `${HAPROXY} "#2D"`],
  [{ csv: 1 }, 'a,b', '', ',b'],
  [{ csv: 2 }, 'a,b', '', 'a,'],
])('with %j, %j is mapped to %j', async (options, input, result, output) => {
  expect(await mapped(options, input, result)).toBe(`${output}\n`)
})

test.each([
  [{ log: 'request' }, 'request: "GET / HTTP/1.1"', 'a" b'],
  [{ log: 1 }, 'a\tb', '-'],
])('with %j, %j cannot hold %j', async (options, input, result) => {
  await expect(mapped(options, input, result)).rejects.toThrow(/would split/)
})

test.each([`${raw`\ud800`}\xff`, '\xed\x41\x80', '\xed\xa0\x41'])(
  'beside the escapes of JSON, %j is still not UTF-8',
  async (text) => {
    const stream = createMapStream((value) => value, { json: 'a' })
    await expect(stream.end(latin1(`{"a":"\\n${text}"}`)).toArray()).rejects.toThrow(/UTF-8/)
  },
)
