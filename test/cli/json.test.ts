import fc from 'fast-check'
import { encode } from 'percent-codec'
import { expect, test } from 'vitest'
import { dataTest, readData } from '../support/data.ts'
import { converted, filter, inChunks, latin1, refusal } from './support.ts'

const { raw } = String

// Each @ stands for the field's text; the a b elsewhere must stay.
test.each([
  ['u', '{"id":12345678901234567890,"u":"@","f":1.0E+2,"n":NaN}\n'],
  ['u', '\ufeff { "u" :\t"@" } \r\n\r\n  \n{"u":"@"}'],
  ['u', '{"u":null}\n{}\n{"u":7}\n{"u":true}\n[{"u":"a b"}]\n"a b"\nnull\n'],
  ['u', raw`{"x":"\"u\":\"a b\\","y":{"u":"a b"},"uu":"a b","U":"a b","":{},"u":"@"}`],
  ['u', raw`{"\u0075":"@","u":"@"}`],
  ['r.u', '{"r":{"u":"@","r":{"u":"a b"}},"r.u":"@","u":"a b"}\n{"r":[{"u":"a b"}]}\n{"r":"a b"}'],
  ['é', raw`{"é":"@","\u00e9":"@"}`],
])('%s in %j', async (field, lines) => {
  const fill = (value) => lines.replaceAll('@', value)
  expect(await converted(`encode --json ${field}`, fill('a b'))).toBe(fill('a%20b'))
})

test.each([
  ['encode', raw`\"\\\/\n\u00e9\u4e2d\ud83d\ude00é`, '%22%5C%2F%0A%C3%A9%E4%B8%AD%F0%9F%98%80%C3%A9'],
  ['encode --keep "', raw`\" `, raw`\"%20`],
  ['encode --invalid replace', raw`a\ud83db`, 'a%EF%BF%BDb'],
  ['decode', '%22%5C%0A%00%1F%C3%A9', raw`\"\\\n\u0000\u001fé`],
  ['decode', raw`\/\u00e9`, raw`\/\u00e9`],
  ['decode', raw`\u002541`, 'A'],
  ['decode', raw`%41\ud83d%42\ude00`, raw`A\ud83dB\ude00`],
  ['decode --charset gbk', '%C4%E3', '你'],
  ['decode --invalid keep', raw`%FF%41\q%42`, raw`%FFA\qB`],
  ['show', '%22%41%', '%22A%'],
])('%s of %s', async (flags, text, result) => {
  expect(await converted(`${flags} --json u`, `{"u":"${text}"}\n`)).toBe(`{"u":"${result}"}\n`)
})

test.each([
  ['decode', raw`{"u":"\n\u00e9é%"}`, /^2:16: .*"%"/],
  ['decode', '{"u":"%FF"}\nnonsense', /^2:7: .*not UTF-8/],
  ['encode', raw`{"u":"a\ud83d"}`, /^2:8: .*surrogate.*--invalid replace/],
  ['encode', raw`{"u":"a\u12"}`, /^2:8: .*not an escape/],
  ['encode', latin1('{"u":"\xe9"}'), /^2:7: .*--encoding/],
  ['encode', '{"u":"a b"\n', /^2:11: .*cut short.*--invalid keep/],
  ['encode', '{"u":"a b\\\n"}', /^2:6: .*not JSON/],
  ['encode', '{"u":"a b",}', /^2:12: .*not JSON/],
  ['encode', '{"u":"a b"]', /^2:11: .*not JSON/],
  ['encode', '{"u" "a b"}', /^2:6: .*not JSON/],
  ['encode', '{"u":tru}', /^2:6: .*not JSON/],
  ['encode', '{"u":["a b"]}', /^2:6: The path "u" ends on a list.*'u\.\*'/],
  ['show', '{"u":{"u":"a b"}}', /^2:6: The path "u" ends on an object/],
  ['encode', '{"u":"a b",\n{"u":"c"}', /^3:1: .*the value above is cut short/],
  ['encode --max-record 3', '{"u":"abcd"}\n', /^2:6: .*3 bytes.*--max-record/],
])('%s stops at %j, after the lines before it', async (flags, line, error) => {
  const result = await filter(`${flags} --json u`, Buffer.concat([latin1('{"u":"a"}\n'), Buffer.from(line)]))
  expect(result.error).toMatch(error)
  expect(result.output.toString()).toBe('{"u":"a"}\n')
})

test.each(['decode --invalid keep', 'show'])('%s copies lines that are not JSON', async (flags) => {
  const lines = (value) => `starting\n{"u":"%41",\n{"u":"${value}"}\n`
  expect(await converted(`${flags} --json u`, lines('%41'))).toBe(lines('A'))
})

test.each(['show', 'extract --param q --invalid keep'])(
  '%s does not pass over a broken document',
  async (flags) => {
    const start = '{\n"e":[\n{"u":"q=1"},\n'
    expect(await refusal(`${flags} --json e.*.u`, `${start}{"u":"q=2"},\n`)).toMatch(
      /^4:13: .*cut short here$/,
    )
    expect(await refusal(`${flags} --json e.*.u`, start)).toMatch(/No .* "e\.\*\.u"/)
  },
)

test('nesting may be 1,000 deep', async () => {
  const line = (value, depth) => `{"x":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)},"u":"${value}"}`
  expect(await converted('decode --json u', line('%41', 1000))).toBe(line('A', 1000))
  expect(await refusal('show --json u', line('%41', 1001))).toMatch(/^1:1005: .*1000 deep/)
})

test('values may share a line, or take many', async () => {
  const series = (value) => `{"u":"${value}"}{"u":\r\n"${value}"\r}\r1 "x" [\n] {\n\t"u" : "${value}" }`
  expect(await converted('decode --json u', series('%41'))).toBe(series('A'))
  expect(await converted('show --json u', '1 null {"u":"%41"} 2\n')).toBe('1 null {"u":"A"} 2\n')
  expect(await converted('parse --json u --invalid keep --allow-missing', '2026-01-01 12:00 x\n')).toBe(
    '{}\n',
  )
  expect(await converted('parse --json u', series('a=1'))).toBe(
    '{"a":"1"}\n{"a":"1"}\n{}\n{}\n{}\n{"a":"1"}\n',
  )
})

test('a value may be of any size, and only a string has a limit', async () => {
  const item = (value) => `\n  { "n": 12345, "u": "${value}", "pad": "${'x'.repeat(50)}" }`
  const document = (value) => `{"id":7,"a":[${Array(100_000).fill(item(value))}\n],"last":"/?q=z"}\n`
  const run = async (flags) =>
    (await inChunks(`${flags} --max-record 100`, document('%41'), 300_007)).output.toString()
  expect((await run('decode --json a.*.u')) === document('A')).toBe(true)
  expect(await run('extract --json last --field id --param q')).toBe('{"id":7,"q":"z"}\n')
  expect(
    (await inChunks('extract --json last --field a.*.u --max-record 100', document('%41'), 1e6)).error,
  ).toMatch(/100 bytes/)
})

test('a field that no record has is an error, which lists those that are there', async () => {
  const flags = 'decode --json a --json ulr'
  expect(await refusal(flags, '{"a":1,"r":[{"url":"x"}]}\n{}\n')).toBe(
    'No record has a field "ulr"; found "a", "r.*.url"; use --allow-missing if that is to be expected',
  )
  expect(await converted(`${flags} --allow-missing`, '{"a":"%41"}')).toBe('{"a":"A"}')
  expect(await converted(flags, '\n \n')).toBe('\n \n')
})

test('any record goes there and back', async () => {
  const record = fc.tuple(
    fc.jsonValue({ maxDepth: 3 }),
    fc.string({ unit: 'binary' }),
    fc.jsonValue({ maxDepth: 2 }),
  )
  await fc.assert(
    fc.asyncProperty(fc.array(record, { maxLength: 3 }), async (records) => {
      const lines = (change) => records.map(([x, u, y]) => JSON.stringify({ x, u: change(u), y })).join('\n')
      expect(await converted('encode --json u', lines(String))).toBe(lines(encode))
      expect(await converted('decode --json u', lines(encode))).toBe(lines(String))
    }),
    { numRuns: 100 },
  )
})

dataTest('a nested field of real records goes there and back', async () => {
  const lines = readData('corpus/countries.jsonl')
  const encoded = await converted('encode --json translations.jpn.official', lines)
  const names = (text) =>
    text
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line).translations.jpn.official)
  expect(names(encoded)).toEqual(names(lines).map((name) => encode(name)))
  expect((await converted('decode --json translations.jpn.official', encoded)) === lines).toBe(true)
})
