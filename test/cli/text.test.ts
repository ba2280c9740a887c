// URLs in text, requests in any shape, and what happens when a flag is forgotten.
import { gzipSync } from 'node:zlib'
import { createMapStream } from 'percent-codec/node'
import { describe, expect, test } from 'vitest'
import { scratch } from './command.ts'
import { converted, inChunks, refusal } from './support.ts'

const { raw } = String
const rowsOf = async (flags, input) =>
  (await converted(flags, input))
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line))
const urlsIn = async (text) => (await rowsOf('extract --urls --part url', text)).map(({ url }) => url)

test.each([
  ['see http://h/a. Then ftp://h/b!', 'http://h/a', 'ftp://h/b'],
  ['(see http://h/a_(b)), [http://h/c[1]]', 'http://h/a_(b)', 'http://h/c[1]'],
  ['"http://h/a." <http://h/b.> "http://h/c. Then"', 'http://h/a.', 'http://h/b.', 'http://h/c'],
  ['`http://h/a`, {http://h/b}', 'http://h/a', 'http://h/b'],
  ['1,http://h/a;b,2|/c?d=1,2|3', 'http://h/a;b', '/c?d=1,2'],
  ["b'/p?q=1' /it's?q=1", '/p?q=1', "/it's?q=1"],
  ['/cart;id=1?x=1 key=p.php?x=1', '/cart;id=1?x=1', 'p.php?x=1'],
  ['/p?flag&a=1 what?yes&a=1 why? a=1 ?=1', '/p?flag&a=1'],
  ['/web/2020/http://h/?a=1 /web/http://h/', '/web/2020/http://h/?a=1', 'http://h/'],
  ['http:// and ://h and 1://h'],
  ['\x1b[1;32mhttp://h/a\x1b[0m \x1b[1;32m/b?c=1\x1b[m', 'http://h/a', '/b?c=1'],
  [raw`"http://h/?a=1\u3002\u8bf7 http://h/b\u00a0c"`, 'http://h/?a=1', 'http://h/b'],
  [raw`"\u001b[32mhttp://h/a\u001b[0m \u003chttp://h/b\u003e"`, 'http://h/a', 'http://h/b'],
  [raw`http://h/CORP\tom "http://h/CORP\tom"`, raw`http://h/CORP\tom`, 'http://h/CORP'],
  [raw`"http:\/\/h\/\ud83d\ude00?a=\"b\"&c=\\"`, 'http://h/😀?a="b"&c=\\'],
  ['%22http://h/a \\x22http://h/b', 'http://h/a', 'http://h/b'],
  ['/?a=1&#38;b=2&#038;c=3&#x26;d=4&amp;amp;e', '/?a=1&b=2&c=3&d=4&amp;e'],
  [
    '「http://h/あ」、http://h/b。“http://h/c”\u00a0http://h/d',
    'http://h/あ',
    'http://h/b',
    'http://h/c',
    'http://h/d',
  ],
  ['Started GET "/a" for x', '/a'],
  ['INFO GET /a HTTP/1.1', '/a'],
  [raw`{"r":"GET \/a b HTTP/1.1"}`, '/a b'],
  ['TARGET /a, method=GET /b, <b>GET</b> it'],
  [raw`{"m":"\u0027http://h/it\u0027s.\u0027, \u0027/a?b=1\u0027."}`, "http://h/it's.", '/a?b=1'],
  [raw`{"m":"{\u0022u\u0022:\u0022/a?b=\\\u0022\u0022,\u0022n\u0022:1}"}`, '/a?b="'],
  [raw`url: 'http://h/?a\x3d1\x26b\x3d2'`, 'http://h/?a=1&b=2'],
  [raw`<a href="/a?b=1"data-n="2" src='/c?d=1'h1='2'> "\"/e?f=1\"alt=\"\""`, '/a?b=1', '/c?d=1', '/e?f=1'],
  [`"/a?b="c=1" '/a?b='c="' (/a?b=(c=(d)))`, '/a?b="c=1', "/a?b='c=", '/a?b=(c=(d))'],
  [raw`'\x3ca href\x3d\x22http://h/?a\x3d1\x22\x3e\x3cb c\x3d\x27/d?e=1\x27\x3e'`, 'http://h/?a=1', '/d?e=1'],
  [raw`200 "{\x22u\x22:\x22/a?b=1\x22,\x22n\x22:1}" "http://h/?c=\x22d\x22"`, '/a?b=1', 'http://h/?c="d"'],
  ['Subject: =?UTF-8?B?w6k=?= =?utf-8?q?caf=C3=A9?= u=?a=1 /p?q?b=1', '?a=1', '/p?q?b=1'],
  ['We use HTTP/2'],
  ['GET a:/%2Fh'],
  ['x http://h/a.\0', 'http://h/a'],
  [raw`http://h/"GET\u001b[0m/a b`, raw`http://h/"GET\u001b[0m/a`],
  ['PROPFIND /a b HTTP/1.1', '/a b'],
  ['x "OPTIONS * HTTP/1.0" 200', '*'],
])('the URLs of %j', async (text, ...urls) => {
  expect(await urlsIn(`${text}\n`)).toEqual(urls)
})

test.each([
  ['show', 'a%20 http://h/a%20b%3C%C3%A9%EF%BC%8C c', 'a%20 http://h/a%20b%3Cé%EF%BC%8C c'],
  ['decode', 'x http://h/a%0A%22%5C y', 'x http://h/a%0A%22%5C y'],
  [
    'decode',
    '(http://h/a%29) (http://h/a%28b%29) (http://h/%28)',
    '(http://h/a%29) (http://h/a(b)) (http://h/%28)',
  ],
  ['decode', 'x http://h/%41%2E y http://h/%41%2E.', 'x http://h/A%2E y http://h/A%2E.'],
  ['decode', '1,http://h/%41%2Cb,2', '1,http://h/A%2Cb,2'],
  ['decode', raw`"\/%41?a=1\u0026b=%42" /?a&amp;%42=1`, raw`"\/A?a=1\u0026b=B" /?a&amp;B=1`],
  ['decode', 'x "GET /a%20b%22 HTTP/1.1"', 'x "GET /a b%22 HTTP/1.1"'],
  ['encode --set uri', 'é http://h/é?a=1&amp;b=2', 'é http://h/%C3%A9?a=1&amp;b=2'],
  ['encode', '/?a=1&amp;b', '%2F%3Fa%3D1%26b'],
  ['decode --csv 2', '1,"%41 /?a=%41%2C"', '1,"%41 /?a=A%2C"'],
  ['encode --csv 2', '1,"""b"" a://h"', '1,"""b"" a%3A%2F%2Fh"'],
  ['encode --json u', raw`{"u":"\"a://h\"\n"}`, raw`{"u":"\"a%3A%2F%2Fh\"\n"}`],
  ['show --tsv 1 --separator |', '/?a=%41%7C|b', '/?a=A%7C|b'],
  ['decode', raw`\"/?a=%28\"`, raw`\"/?a=(\"`],
  ['decode --json u', raw`{"u":"%41\n/?a=%41"}`, raw`{"u":"%41\n/?a=A"}`],
])('%s --urls on %j', async (flags, input, output) => {
  expect(await converted(`${flags} --urls`, `${input}\n`)).toBe(`${output}\n`)
})

test('with -0, a NUL beside a URL ends no result', async () => {
  expect(await converted('show --urls -0', 'a\0/?b=%41\n')).toBe('a%00/?b=A\0')
})

test('a function gets each URL without the escapes of its text, and its result gains them', async () => {
  const stream = createMapStream((url) => `${url.replace('&b', '&c')} )`, { urls: true })
  const [output] = await stream.end('[x](/?a=1&amp;b=2) y\n').toArray()
  expect(`${output}`).toBe('[x](/?a=1&amp;c=2%20%29) y\n')
})

describe('a value', () => {
  test.each(['see /p?a=1', 'a\thttp://h/', '/a\t/b?c=1', '{"u":"/p?a=1"}', 'a=1 u=http://h/'])(
    '%j is text',
    async (line) => {
      expect(await refusal('parse', `a=1\n${line}\n`)).toMatch(
        /^2:1: .*--urls.*--log .*--logfmt.*--csv.*--json.*--form/,
      )
      expect(await converted('parse --form', `${line}\n`)).not.toBe('{}\n')
    },
  )

  test.each(['09:00 sent b=1&a=2 ok', '{"m":"b=1&a=2"}', 'a=2 b=1 c=3'])(
    '%j gives nothing as a form',
    async (line) => {
      for (const flags of ['parse', 'parse --param a', 'extract --param a', 'edit --drop a']) {
        expect(await refusal(flags, `${line}\n`), flags).toMatch(/^1:1: .*--urls.*--logfmt.*--form/)
        expect(await refusal(`${flags} --form`, `${line}\n`), flags).toBeUndefined()
      }
      expect(await converted('parse --param z', `${line}\nGET /?z=1\n`)).toBe('1\n')
      expect(await converted('edit --drop z', `${line}\n`)).toBe(`${line}\n`)
    },
  )

  test.each(['parse', 'parse --param a', 'extract --param a', 'edit --drop a'])(
    'that passes for a form among the lines of a log fails %s',
    async (flags) => {
      const [greeting, line] = ['a=1 is on\n', '::1 "GET /?a=2 HTTP/1.1" 200\n']
      for (const log of [greeting + line, line + greeting]) {
        expect(await refusal(flags, log)).toMatch(/^This is a log.*--log request.*--urls.*--lines/)
        for (const flag of ['--log request', '--urls', '--lines', '--form'])
          expect(await refusal(`${flags} ${flag}`, log), flag).toBeUndefined()
      }
      expect(await refusal(flags, `${greeting}GET /?a=2 HTTP/1.1\n/?a=3\n`)).toBeUndefined()
    },
  )

  test('that gives nothing may stand among them', async () => {
    expect(await converted('parse --param a', '^C\n::1 "GET /?a=2 HTTP/1.1" 200\n')).toBe('2\n')
  })

  test.each(['uri', 'cs-uri', 'cs-uri-stem'])("in a log's %s has no fragment", async (name) => {
    const log = (target) => `#Fields: ${name} other\n${target} /?q=#a\n`
    const flags = '--param q --part path --part query --part fragment'
    const rows = (field) => rowsOf(`extract --log ${field} ${flags}`, log('/#a?q=#b'))
    expect(await rows(name)).toEqual([{ path: '/#a', query: 'q=#b', fragment: null, q: '#b' }])
    expect(await rows(1)).toEqual(await rows(name))
    expect(await rows(2)).toEqual([{ path: '/', query: 'q=', fragment: 'a', q: '' }])
    expect(await converted(`edit --log ${name} --drop q`, log('/?q=#b&c'))).toBe(log('/?c'))
    expect(await converted(`redact --log ${name}`, log('/?token=a#b&c'))).toBe(log('/?token=REDACTED&c'))
  })

  test.each([
    'first name=Ann',
    'not set',
    'q=a b=c',
    'q=a b=c d',
    'q=a b=c d=e&f',
    'q=a b=c d=e f&g',
    't=at 09:00',
    'a:b=c d',
  ])('%j is a form', async (line) =>
    expect(await converted('parse', line)).toBe(await converted('parse --form', line)),
  )

  test.each([
    ['n/a', { host: null, path: 'n/a', a: null }],
    ['h.example:8080/p?a=1', { host: 'h.example', path: '/p', a: '1' }],
    ['[::1]:80', { host: '[::1]', path: null, a: null }],
    ['12:30', { host: null, path: null, a: null }],
    ['mailto:x@h?a=1', { host: null, path: 'x@h', a: '1' }],
    ['dc:title=x&a=1', { host: null, path: null, a: '1' }],
    ['p.php?a=b c', { host: null, path: 'p.php', a: 'b c' }],
    ['a=http://h/ x', { host: null, path: null, a: 'http://h/ x' }],
  ])('%j is read', async (line, row) => {
    expect(await rowsOf('extract --part host --part path --param a', line)).toEqual([row])
  })

  test("in a log's referer is never text", async () => {
    const line = '[t] "GET / HTTP/1.1" 200 5 "see http://h/?a=1" "-"\n'
    expect(await converted('parse --log referer', line)).toBe('{}\n')
  })
})

describe('logs', () => {
  const HAPROXY = 'h[7]: ::1:50 [01/Jan/2026:09:00:00.123] in 200'
  test.each([
    [
      'extract --log request --field status --param q',
      'GET /s?q=a HTTP/1.1 200 5',
      '{"status":"200","q":"a"}',
    ],
    [
      'extract --log request --field status --param q',
      '\x1b[0mGET /s?q=a \x1b[32m200\x1b[0m 3 ms',
      '{"status":"200","q":"a"}',
    ],
    [
      'extract --log 3 --field 4 --param q',
      'a [t] "GET /?q=a" b" HTTP/1.1" 403',
      raw`{"4":"403","q":"a\" b\""}`,
    ],
    ['extract --log request --param q', '[t] "GET /?q=a" 200 5 "-" "b HTTP/1.1"', '{"q":"a"}'],
    ['extract --log request --part path', '[t] "/etc/passwd" 400', '{"path":null}'],
    ['extract --log request --param q', raw`{"log":"\"GET /?a\u0026q=b HTTP/1.1\" 200"}`, '{"q":"b"}'],
    ['extract --log request --part scheme', 'CONNECT\ta://h', '{"scheme":null}'],
    ['decode --log request', 'GET /%41%20b 200', 'GET /A%20b 200'],
    [
      'decode --log request',
      `${HAPROXY} "GET /#22%22%23%5C HTTP/1.1"`,
      `${HAPROXY} "GET /#22#22#23\\ HTTP/1.1"`,
    ],
    ['parse', `${HAPROXY} "GET /?q=#C3#A9`, '{"q":"é"}'],
    ['parse', `${HAPROXY} "<BADREQ>"`, '{}'],
    [
      'show --plus --log request',
      raw`[t] "GET /+\x22?+\x22+ HTTP/1.1"`,
      raw`[t] "GET /+\x22? \x22  HTTP/1.1"`,
    ],
    ['show --plus --json u', raw`{"u":"GET \/+?a\\b+ c+"}`, raw`{"u":"GET /+?a\\b  c+"}`],
    ['show --plus', '/a+b?c+d#e+f', '/a+b?c d#e+f'],
    ['show --plus', 'a=b+c&u=http://h/+', 'a=b c&u=http://h/ '],
  ])('%s on %j', async (flags, line, result) => {
    expect(await converted(flags, `${line}\n`)).toBe(`${result}\n`)
  })

  test("CloudFront's path and query are decoded twice, its agent once, and --times overrules that", async () => {
    const head = '#Fields: x-edge-location cs-uri-stem cs(User-Agent)\n'
    const flags = 'decode --log cs-uri-stem --log agent'
    expect(await converted(flags, `${head}x\t%2541%25\t%2541\n`)).toBe(`${head}x\tA%\t%41\n`)
    expect(await converted(`${flags} --times 1`, `${head}x\t%2541\t%2541\n`)).toBe(`${head}x\t%41\t%41\n`)
  })
})

test.each([
  ['--log request', 'at=info path="/?q=1"', /"request".*--logfmt KEY.*--urls alone/],
  ['--json u', 'web | {"u":"/?q=1"}', /not JSON.*--urls alone/],
])('%s on %j names the flags that would read it', async (flags, line, message) => {
  expect(await refusal(`parse ${flags}`, `${line}\n`)).toMatch(message)
})

describe('logfmt', () => {
  test.each([
    [raw`u="/?q=\u00e9\x21\"" "a u=/no"`, { q: 'é!"' }],
    ['a="u=/no" xu=/no\tu=/?q=a=b\r', { q: 'a=b' }],
    ['u=/?q=1 u=/?q=2', { q: ['1', '2'] }],
    ['u="/?q=cut short', { q: 'cut short' }],
  ])('%j', async (line, row) => {
    expect(await rowsOf('extract --logfmt u --param q', `\n${line}\n`)).toEqual([row])
  })

  test('a key that no line has is answered with those that are there', async () => {
    expect(await refusal('parse --logfmt url', 'a="b c=d" path=/\n')).toMatch(/"url"; found "a", "path"/)
  })
})

describe('a row for each item', () => {
  const SITE =
    '{"p":[{"e":[{"u":"/a"},{"u":"/b"}],"n":1},{"n":2,"e":[]},{"n":3,"e":[{}]}],"id":7}\n{"p":[]}\n'

  test('repeats the fields of the items around it', async () => {
    const rows = await rowsOf('extract --json p.*.e.*.u --field p.*.n --field id --part path', SITE)
    expect(rows.map(Object.values)).toEqual([
      [1, 7, '/a'],
      [1, 7, '/b'],
      [3, 7, null],
    ])
  })

  test('holds only one item at a time, unless a field lies outside it', async () => {
    const items = Array.from({ length: 200_000 }, (_, n) => ({ u: `/p?q=${n}`, n }))
    const har = JSON.stringify({ e: items, id: 7 })
    const flags = 'extract --json e.*.u --param q --max-record 1k --field'
    const { output, error } = await inChunks(`${flags} e.*.n`, har, 100_003)
    expect(error).toBeUndefined()
    expect(`${output}` === items.map(({ n }) => `{"e.*.n":${n},"q":"${n}"}\n`).join('')).toBe(true)
    expect((await inChunks(`${flags} id`, har, 100_003)).error).toMatch(/limit.*--max-record/)
  })
})

test.each([
  ['decode --csv *', 'a%41,b\n%2C,%42\n', 'aA,b\n",",B\n'],
  ['decode --tsv *', '%41\t\\N\t%42\n', 'A\t\\N\tB\n'],
  ['decode --json **', '{"%41":["%22",1,{"b":"%42"}]}\n"%43"\n', '{"%41":["\\"",1,{"b":"B"}]}\n"C"\n'],
  ['decode --json **', raw`{"\ud800":"%41"}`, raw`{"\ud800":"A"}`],
  ['decode --json a.**', '{"a":{"b":["%41"]},"c":"%41"}', '{"a":{"b":["A"]},"c":"%41"}'],
  [
    'extract --csv * --urls --field n --param q',
    'n,a,b\n1,/?q=1,x /?q=2\n',
    '{"n":"1","q":"1"}\n{"n":"1","q":"2"}\n',
  ],
  ['extract --json ** --urls --field n --param q', '{"a":["/?q=1"],"n":1}', '{"n":1,"q":"1"}\n'],
])('%s on %j', async (flags, input, output) => {
  expect(await converted(flags, input)).toBe(output)
})

describe("a file's name", () => {
  const files = {
    'd.csv': 'n,u\n1,/a%2Cb\n',
    'D.CSV.gz': gzipSync('1,%2C\n'),
    'e.har': '{"u":"%22"}\n',
    'f.tsv': 'a\t%09\n',
  }

  test('keeps decode from breaking a table or JSON', () => {
    const { run } = scratch(files)
    expect(run(['decode', 'd.csv', 'e.har']).stdout).toBe('n,u\n1,"/a,b"\n{"u":"\\""}\n')
    expect(run(['decode', 'D.CSV.gz']).stdout).toBe('1,","\n')
    expect(run(['decode', 'f.tsv'])).toMatchObject({ status: 1, stderr: expect.stringContaining('tab') })
    expect(run(['decode', '--lines', 'd.csv']).stdout).toBe('n,u\n1,/a,b\n')
  })

  test.each(['parse', 'extract --param q', 'edit --sort'])(
    'stops %s, with a list of the columns',
    (command) => {
      const { status, stderr } = scratch(files).run([...command.split(' '), 'd.csv'])
      expect(status).toBe(1)
      expect(stderr).toMatch(/"n", "u"; use --csv COLUMN.*--lines/)
    },
  )
})

test('extract warns of each name that no record had, and counts the formulas', () => {
  const flags = 'extract --part path --part port --param q --param z --to csv'.split(' ')
  const { status, stderr } = scratch().run(flags, '/?q=%3DA1\n/?q=%3DA2\n')
  expect(status).toBe(0)
  expect(stderr).toMatch(/No record has a parameter "z", or a part "port"\n.*2 cells gained a '/)
})
