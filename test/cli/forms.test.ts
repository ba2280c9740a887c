import fc from 'fast-check'
import { parseForm, parseFormEntries, stringifyForm } from 'percent-codec'
import { describe, expect, test } from 'vitest'
import { dataTest, readData } from '../support/data.ts'
import { converted, inChunks, latin1, refusal } from './support.ts'

const lines = (list) => list.map((line) => `${line}\n`).join('')

describe('parse', () => {
  test.each([
    ['/p?q=1#x?y=2', { q: '1' }],
    ['/p#x?q=1', {}],
    ['?q=1?', { q: '1?' }],
    ['git+ssh://h/a=b', {}],
    ['POST /p?q=a+b HTTP/1.1', { q: 'a b' }],
    ['GET /p?q=a b HTTP/2', { q: 'a b' }],
    ['GET http://h/?q=1 HTTP/1.0', { q: '1' }],
    ['GET /p?q=1', { q: '1' }],
    ['OPTIONS * HTTP/1.1', {}],
    ['NO+WAY=/p?q=1#x', { 'NO WAY': '/p?q=1#x' }],
    ['a=%22%5C%0A%00&b=%E9&c=5%', { a: '"\\\n\0', b: '%E9', c: '5%' }],
    ['-', { '-': '' }],
    ['', {}],
  ])('%j', async (value, expected) => {
    expect(await converted('parse', `\ufeff${value}\r\n`)).toBe(`${JSON.stringify(expected)}\n`)
  })

  test.each([
    ['--nested', 'a[b][]=1&a[b][]=2\n', '{"a":{"b":["1","2"]}}\n'],
    ['--nested', latin1('a\xff0[\xff]=\xff1\n&\n'), '{"a%FF0":{"%FF":"%FF1"}}\n{}\n'],
    ['--charset gbk', 'a=%D6%D0\n', '{"a":"中"}\n'],
    ['--times 2', 'a=%2541%26b%253D\n', '{"a":"A&b="}\n'],
    ['--csv u', 'Title\nn,u\n1,"a=""b,"\n\n2\n', '{"a":"\\"b,"}\n{}\n'],
    [
      '--json u.* --invalid keep',
      '{"u":["\\/?a=1","b=2"]}\n\n{}\nnonsense\n',
      '{"a":"1"}\n{"b":"2"}\n{}\n{}\n',
    ],
    ['--log q', '#Fields: p q\n/ a=1\n/ -\n', '{"a":"1"}\n{}\n'],
    ['--param q', 'q=1&qq=2&%71=%0A%FF+&q\n/?Q=1\n', '1\n%0A%FF \n\n'],
    ['--param é', '%C3%A9=1&é=2\n', '1\n2\n'],
    ['--param q --csv 2', 'a,"q=1\n2"\n', '1%0A2\n'],
  ])('%s on %j', async (flags, input, output) => {
    expect(await converted(`parse ${flags}`, input)).toBe(output)
  })

  test.each([
    ['--invalid throw --log 2', 'x /?a=1\nx /?a=1&b=%E9\n', /^2:11: .*not UTF-8.*--charset/],
    ['--json u', '{"u":"a=1"}\n{"u":"a=2"\n', /^2:11: .*cut short.*--invalid keep/],
    ['--csv u --param a', 'n,u\n1,a=1\n2,"a=2\n', /^3:3: .*not closed.*--invalid keep/],
    ['--nested', '/?x=1&a[__proto__]=1\n', /^1:7: .*__proto__; leave out --nested/],
    ['', latin1('\xff\xfea\0\n\0'), /UTF-16.*--encoding/],
  ])('%s stops at %j', async (flags, input, error) => {
    expect(await refusal(`parse ${flags}`.trim(), input)).toMatch(error)
  })

  test('--nested gives each line its own values, however often its names have come before', async () => {
    const form = (i: number) =>
      `${`t[]=${i}&`.repeat(i % 13)}%FF0[ÿ1]=%FF${i}"&r[1][n]=ÿ0&r[0][n]=${i}&${i % 2 ? 'k' : `k${i}`}`
    const forms = Array.from({ length: 2000 }, (_, i) => form(i))
    const expected = forms.map((text) => `${JSON.stringify(parseForm(text, { nested: true }))}\n`)
    expect(await converted('parse --nested', forms.join('\n'))).toBe(expected.join(''))
  })

  test('gives what the library gives', async () => {
    const unit = fc.constantFrom(
      ...'aaqq1==&&+%"\\é\t',
      '%71',
      '%C3%A9',
      '%C3',
      '%22',
      '%0A',
      '%26',
      '[]',
      '__proto__',
    )
    const property = async (bodies) => {
      const inOrder = (body) =>
        JSON.stringify(
          parseForm(body),
          parseFormEntries(body).map(([name]) => name),
        )
      expect(await converted('parse', lines(bodies))).toBe(lines(bodies.map(inOrder)))
      const values = bodies.flatMap((body) =>
        parseFormEntries(body.replaceAll('%0A', '%250A')).filter(([name]) => name === 'q'),
      )
      expect(await converted('parse --param q', lines(bodies))).toBe(lines(values.map(([, value]) => value)))
    }
    await fc.assert(
      fc.asyncProperty(fc.array(fc.string({ unit, maxLength: 30, size: 'max' }), { maxLength: 4 }), property),
    )
  })

  test('--param finds a rare name in any spelling, and follows the directives between', async () => {
    const unit = fc.constantFrom(
      ...'abx=&+ ',
      'ab',
      'a+b',
      '%61',
      '%62',
      '%20',
      '%2B',
      'é',
      'xxxxxxxxxxxxxxxxxxxx',
    )
    const row = fc.record({ query: fc.string({ unit, maxLength: 8 }), gap: fc.nat(40), swaps: fc.boolean() })
    const names = fc.constantFrom('a', 'ab', 'a b', ' a', 'a ', 'a+b', 'é', 'abx')
    const property = async (name, rows, size) => {
      let [log, expected, isFirst] = ['#Fields: q p\n', '', true]
      for (const { query, gap, swaps } of rows) {
        log += '-\t-\n'.repeat(gap)
        if (swaps) isFirst = !isFirst
        if (swaps) log += isFirst ? '#Fields: q p\n' : '\ufeff#Fields: p q\n'
        log += isFirst ? `${query}\t-\r\n` : `-\t${query}\n`
        expected += lines(new URLSearchParams(query).getAll(name))
      }
      const { output, error } = await inChunks(['parse', '--log', 'q', `--param=${name}`], log, size)
      expect([output.toString(), error]).toEqual([expected, undefined])
    }
    const rows = fc.array(row, { maxLength: 40, size: 'max' })
    await fc.assert(fc.asyncProperty(names, rows, fc.integer({ min: 20, max: 200 }), property), {
      numRuns: 300,
    })
  })

  test.each([' a', 'a '])('--param finds %j where a plus stands for its space', async (name) => {
    const input = `x=1\n${name.replace(' ', '+')}=2\nx=3\n`
    expect(await converted(['parse', `--param=${name}`], input)).toBe('2\n')
  })

  test('--param refuses a bad line, even one without the name', async () => {
    expect(await refusal('parse --param q --log referer', 'a\nb "GET /" "x"\nc\n')).toMatch(/^2:11: .*status/)
    expect(await refusal('parse --param q --max-record 50', `q=1\n${'a'.repeat(60)}\nq=2\n`)).toMatch(
      /^2:1: /,
    )
  })

  dataTest('real bodies go there and back', async () => {
    const bodies = readData('corpus/form-bodies-small.txt')
    for (const flag of ['', ' --nested']) {
      const json = await converted(`parse${flag}`, bodies)
      expect(await converted(`parse${flag}`, await converted(`stringify${flag}`, json))).toBe(json)
    }
  })
})

describe('stringify', () => {
  test.each([
    ['', '{"n":1.10e+2,"2":true,"1":null,"n":["a b",-0]}\n\n{}', 'n=1.10e%2B2&2=true&1=&n=a+b&n=-0\n\n\n'],
    [' --nested', '{"r":[{},{"\\u00e9":[1]}]}\r\n', 'r%5B1%5D%5B%C3%A9%5D%5B0%5D=1\n'],
    [' --charset gbk', '{"中":"文"}\n', '%D6%D0=%CE%C4\n'],
    [' --invalid replace', '{"a":"\\ud83d"}\n', 'a=%EF%BF%BD\n'],
  ])('%s on %j', async (flags, input, output) => {
    expect(await converted(`stringify${flags}`, input)).toBe(output)
  })

  test.each([
    ['', '{"a":{"b":1}}', /^1:6: .*--nested/],
    ['', '{"a":[[1]]}', /^1:7: .*--nested/],
    ['', '{"a":1-2}', /^1:6: .*not JSON/],
    ['', '{"a":[1,.5]}', /^1:9: .*not JSON/],
    ['', '[1]', /^1:1: Only an object/],
    ['', '{"a":1', /^1:7: .*cut short/],
    ['', '{"a":"b\\ud83d"}', /^1:8: .*--invalid replace/],
    [' --nested', '{"a":{"b]":1}}', /^1:8: .*bracket/],
    [' --nested', `{"a":${'['.repeat(40)}${']'.repeat(40)}}`, /^1:38: .*32 deep/],
  ])('%s stops at %j', async (flags, input, error) => {
    expect(await refusal(`stringify${flags}`, input)).toMatch(error)
  })

  test('gives what the library gives', async () => {
    const key = fc.stringMatching(/^[a-z &é]{1,3}$/)
    const { form } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.string({ unit: 'binary' }),
        fc.integer(),
        fc.constant(null),
        fc.array(tie('value')),
        tie('form'),
      ),
      form: fc.dictionary(key, tie('value'), { maxKeys: 3 }),
    }))
    const property = async (object) =>
      expect(await converted('stringify --nested', JSON.stringify(object))).toBe(
        `${stringifyForm(object, { nested: true })}\n`,
      )
    await fc.assert(
      fc.asyncProperty(form, async (object) => void (await property(object))),
      { numRuns: 100 },
    )
  })
})
