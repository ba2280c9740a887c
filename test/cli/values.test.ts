import fc from 'fast-check'
import { decode, encode } from 'percent-codec'
import { expect, test } from 'vitest'
import { corpusFiles, dataTest, readData } from '../support/data.ts'
import { converted, filter, inChunks, latin1, refusal } from './support.ts'

test.each([
  ['encode', 'a b\n\né/\n', 'a%20b\n\n%C3%A9%2F\n'],
  ['encode', '\ufeffa b\r\n\r\nc\rd', 'a%20b\r\n\r\nc%0Dd'],
  ['encode', 'a\n\ufeffb', 'a\n%EF%BB%BFb'],
  ['encode', '', ''],
  ['encode --lines --set path', 'a b/c\n', 'a%20b/c\n'],
  ['encode --keep / --escape ~ --plus --hex lower', 'é /~+\n', '%c3%a9+/%7e%2b\n'],
  ['encode --keep-escapes', '%2F 5%\n', '%2F%205%25\n'],
  ['encode --binary', latin1('\xe9\n\xff'), '%E9\n%FF'],
  ['encode --invalid keep', latin1('\xe9\n'), '%E9\n'],
  ['encode --invalid replace', latin1('a\xe9\n'), 'a%EF%BF%BD\n'],
  ['encode --whole', latin1('\xef\xbb\xbf\xff\r\n'), '%EF%BB%BF%FF%0D%0A'],
  ['encode -0', '\ufeffa b\r\n\nc', 'a%20b\0\0c\0'],
  ['encode -z', 'a\r\nb\0c\0', 'a%0D%0Ab\nc\n'],
  ['encode --charset gbk', '你 好\r\n\nx', '%C4%E3%20%BA%C3\r\n\nx'],
  ['decode', '\ufeffcaf%C3%A9+x\r\n\r\n%2525', 'café+x\r\n\r\n%25'],
  ['decode --plus --keep /', 'a+%2F%41\n', 'a %2FA\n'],
  ['decode --set form', 'a+b\n', 'a b\n'],
  ['decode --invalid keep', '5% %E9%0A%20\n', '5% %E9%0A \n'],
  ['decode --invalid replace', '5% %E9%0A%20\n', '5% \ufffd%0A \n'],
  ['decode --whole', 'a%0Ab\r\n', 'a\nb\r\n'],
  ['decode -0', 'a%0D%0Ab\r\n\nc', 'a\r\nb\0\0c\0'],
  ['decode -0 --invalid keep', '%00%2500\0%%00\n', '%00%00%00%%00\0'],
  ['decode -0 --invalid keep --keep /', '%00%2F%25\0\n', '%00%2F%25%00\0'],
  ['decode --charset shift_jis', '%83A é\r\n', 'ア é\r\n'],
  ['decode --charset gbk --invalid keep', '%C4%E3%0a%FF\n', '你%0a%FF\n'],
  ['show', latin1('%C3%A9%0A%1B%22 5%\xff\x1b\r\n'), 'é%0A%1B%22 5%%FF%1B\r\n'],
  ['show --charset gbk', latin1('%C4%E3%0A \xba\xc3\n'), '你%0A 好\n'],
  ['decode --display -0', '%00%20\n', '%00 \0'],
])('%s on %j', async (flags, input, output) => {
  expect(await converted(flags, input)).toBe(output)
})

test.each(['decode --binary', 'decode --whole'])('%s gives any bytes', async (flags) => {
  expect(await filter(flags, '%FF%00\n')).toEqual({ output: latin1('\xff\0\n'), error: undefined })
})

test.each([
  ['encode', latin1('a\ncaf\xe9\nb\n'), 'a\n', /^2:4: .*not UTF-8.*--encoding LABEL.*--binary/],
  ['encode -0', latin1('a\xc3\n\xa9\n'), '', /^1:2: .*not UTF-8/],
  ['encode', latin1('\xef\xbb'), '', /^1:1: .*not UTF-8/],
  ['encode', latin1('\xc3\xa9\xed\xa0\x80'), '', /^1:2: .*not UTF-8/],
  ['decode', '\ufeffé😀 5%\n', '', /^1:5: .*"%".*--invalid keep/],
  ['parse --invalid throw', latin1('\xff\xff\n'), '', /^1:1: (?!.*UTF-16,)/],
  ['decode', '\ufeffa\rb', '', /^1:2: .*CR alone/],
  ['decode', 'a\r\n%E9\n5%\n', 'a\r\n', /^2:1: .*not UTF-8.*--charset LABEL.*--binary/],
  ['decode', latin1('a\xe9'), '', /^1:2: .*--encoding LABEL/],
  ['decode', 'a\nb%0Ac\n', 'a\n', /^2:2: .*line break.*-0/],
  ['decode --binary', '%FF%', '', /^1:4: .*"%"/],
  ['decode -0', 'a\n5%\n%00\n', 'a\0', /^2:2: .*"%"/],
  ['decode -0', 'a\nb%00\n', 'a\0', /^2:2: .*NUL.*--invalid keep/],
  ['decode --charset gbk', 'a\né%FF\n', 'a\n', /^2:2: .*not gbk/],
  ['encode --charset latin1', 'é\néŁ\n', '%E9\n', /^2:2: .*no form in windows-1252.*--invalid replace/],
  ['decode --charset gbk', 'a%0D\n', '', /^1:2: .*line break/],
  ['decode --charset gbk --max-record 4', 'abcd\nabcde\n', 'abcd\n', /^2:1: .*4 bytes.*--max-record/],
])('%s stops at %j', async (flags, input, before, error) => {
  const result = await filter(flags, input)
  expect(result.error).toMatch(error)
  expect(result.output.toString()).toBe(before)
})

test('each line is converted as the library converts a string', async () => {
  const line = fc.string({ unit: fc.constantFrom(...'a%2C3E9 +é😀\t\0') })
  await fc.assert(
    fc.asyncProperty(fc.array(line), fc.constantFrom('\n', '\r\n'), async (lines, end) => {
      const each = (convert, after = end) => lines.map((one) => convert(one) + after).join('')
      const text = each(String)
      expect(await converted('encode', text)).toBe(each(encode))
      expect(await converted('encode -0', text)).toBe(each(encode, '\0'))
      expect(await converted('show', text)).toBe(each((one) => decode(one, { display: true })))
      expect(await converted('decode --invalid keep', text)).toBe(
        each((one) => decode(one, { invalid: 'keep' })),
      )
    }),
    { numRuns: 60 },
  )
})

test('a whole input may be cut at any byte', async () => {
  const text = 'é😀\r\n%2F'.repeat(8)
  expect(await converted('decode --whole', await converted('encode --whole', text))).toBe(text)
  expect(await converted('encode --whole --keep-escapes', text)).toBe(encode(text, { keepEscapes: true }))
})

test('a long line is converted in parts, wherever they fall', async () => {
  const line = 'é😀 中x'.repeat(12_000)
  const encoded = encode(line)
  for (const size of [65_537, 65_538, 65_539, 70_001]) {
    const run = async (flags, input) => (await inChunks(flags, input, size)).output.toString()
    expect(await run('encode', `${line}\r\na`)).toBe(`${encoded}\r\na`)
    expect(await run('encode -0', line)).toBe(`${encoded}\0`)
    expect(await run('decode -0', `${encoded}\r\n${encoded}`)).toBe(`${line}\0${line}\0`)
    expect(await run('show', encoded)).toBe(line)
  }
  expect(await refusal('show', `a\n${line}%`)).toBeUndefined()
  expect((await inChunks('decode', `a\n${line}%`, 70_001)).error).toMatch(/^2:60001: /)
})

test('lines are counted, whether short or long', async () => {
  const lines = `${'a\n'.repeat(30_001)}${`${'b'.repeat(500)}\n`.repeat(100)}`
  expect(await refusal('decode', `${lines}%`)).toMatch(/^30102:1: /)
})

dataTest('every file of the corpus goes there and back', async () => {
  for (const name of corpusFiles()) {
    const text = readData(name)
    const { output } = await inChunks('encode --set component', text, 100_003)
    expect(output.toString() === text.split('\n').map(encodeURIComponent).join('\n'), name).toBe(true)
    expect((await inChunks('decode', output, 100_003)).output.toString() === text, name).toBe(true)
  }
})

dataTest('show keeps the lines of a real log, and the quotes in each', async () => {
  const log = readData('corpus/access.log')
  const shown = await converted('show', log)
  const quotes = (text) => text.split('\n').map((line) => line.split('"').length)
  expect(shown.length).toBeLessThan(log.length)
  expect(quotes(shown)).toEqual(quotes(log))
})

test('show stops at UTF-16, but not at other bytes that start like it', async () => {
  expect(await refusal('show', Buffer.from('\ufeffa%20b\r\n', 'utf16le'))).toMatch(
    /^1:1: .*UTF-16.*--encoding/,
  )
  expect(await converted('show', latin1('\xff\xfe%41\n\0'))).toBe('%FF%FEA\n%00')
})
