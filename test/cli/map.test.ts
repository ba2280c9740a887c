import { Readable } from 'node:stream'
import { buffer, text } from 'node:stream/consumers'
import { decode, normalizeUrl, PercentError } from 'percent-codec'
import { createDecodeStream, createMapStream } from 'percent-codec/node'
import { expect, test } from 'vitest'

const mapped = async (change, options, input) =>
  (await buffer(Readable.from([Buffer.from(input)]).pipe(createMapStream(change, options)))).toString()
const failure = (...args) => mapped(...args).catch((error) => error)
const mask = (value) => value.replace(/k=[^& ]*/g, 'k=X')

test.each([
  [
    "a log's escapes",
    { log: 'request' },
    'a "GET /?k=SE\\xC3\\xA9CRET HTTP/1.1" 1\n',
    'a "GET /?k=X HTTP/1.1" 1\n',
  ],
  ['half a surrogate pair', { json: 'u' }, '{"u":"?k=SE\\ud800CRET"}', '{"u":"?k=X"}'],
  ['a long line', {}, `${'a'.repeat(65_400)}&k=${'s'.repeat(300)}\n`, `${'a'.repeat(65_400)}&k=X\n`],
  ['several lines', undefined, 'k=1\r\nk=2\nk=3', 'k=X\r\nk=X\nk=X'],
  ['doubled quotes', { csv: 'u' }, 'u,n\n"k=a""\nb&c=""",k=1\n', 'u,n\n"k=X&c=""",k=1\n'],
])('the function gets a whole value despite %s', async (_, options, input, output) => {
  expect(await mapped(mask, options, input)).toBe(output)
})

test.each([
  [{ json: 'u' }, '{"u":"\\/\\u00e9\\ud800"}', '/é\ud800'],
  [{ log: 2 }, 'a "\\x22\\xC3\\xA9" b', '"é'],
  [{ log: 2 }, 'a [b c] d', 'b c'],
  [{ csv: 2, separator: ',' }, 'a,"b""",c', 'b"'],
  [{ csv: 2, separator: ',' }, 'a,,c', ''],
])('a value that comes back unchanged keeps its bytes: %j %s', async (options, input, value) => {
  const seen = []
  expect(await mapped((text) => seen.push(text) && text, options, input)).toBe(input)
  expect(seen).toEqual([value])
})

test.each([
  [{ csv: 'u' }, 'u,n\na,1\n', 'x,"\n', 'u,n\n"x,""\n",1\n'],
  [{ csv: 'u' }, 'u\na\n', '', 'u\n""\n'],
  [{ csv: 'u', quoteFormulas: true }, 'u,n\na,1\n', '=1+1', "u,n\n'=1+1,1\n"],
  [{ json: 'u' }, '{"u":"a","n":1.0}', '"\\\n', '{"u":"\\"\\\\\\n","n":1.0}'],
  [{ log: 2 }, 'a b c\n', 'x "y"\n', 'a "x \\"y\\"\\x0A" c\n'],
  [{ log: 2 }, 'a b c\n', '', 'a "" c\n'],
  [{ log: 2 }, 'a b c\n', '-', 'a "\\x2D" c\n'],
  [{ log: 2 }, 'a [b] c\n', 'x y', 'a [x y] c\n'],
  [{ log: 1 }, 'a b\n', '#x', '"#x" b\n'],
])('a result stays one field: %j %j %j', async (options, input, result, output) => {
  expect(await mapped(() => result, options, input)).toBe(output)
})

test.each([
  [{}, 'x\ny', 'LINE_BREAK'],
  [{ tsv: 1 }, 'x\ty', 'LINE_BREAK'],
  [{ tsv: 1, invalid: 'keep' }, 'x\ty', 'LINE_BREAK'],
  [{ tsv: 1 }, '\\N', 'UNSAFE_VALUE'],
  [{ csv: 1 }, '=A1', 'UNSAFE_VALUE'],
  [{ log: 1 }, 'x\ty', 'LINE_BREAK'],
  [{}, '\ud800', 'LONE_SURROGATE'],
  [{}, undefined, 'CHANGE_FAILED'],
])('a result that cannot be written fails the stream: %j %j', async (options, result, code) => {
  const change = (value) => (value.startsWith('b') ? result : value)
  expect(await failure(change, options, 'a\t1\nb\t2\n')).toMatchObject({ code, line: 2 })
})

test('an error of the function fails the stream with its line', async () => {
  const cause = new RangeError('No')
  const error = await failure((value) => (value === 'b' ? Object(null).x.y : value), {}, 'a\nb\n')
  expect(error).toBeInstanceOf(PercentError)
  expect(error).toMatchObject({ code: 'CHANGE_FAILED', line: 2, cause: expect.any(TypeError) })
  const refuse = () => {
    throw cause
  }
  expect(await failure(refuse, { json: 'u' }, '\n{"u":"\\/"}')).toMatchObject({ line: 2, column: 7, cause })
  expect(await failure(decode, {}, 'a\n\n%')).toMatchObject({ code: 'STRAY_PERCENT', line: 3 })
})

test('a value that is not UTF-8 stops the stream, unless invalid says otherwise', async () => {
  const input = Buffer.from('a\xe9\n', 'latin1')
  const shout = (value) => value.toUpperCase()
  expect(await failure(shout, {}, input)).toMatchObject({ code: 'INVALID_UTF8', line: 1, column: 2 })
  expect(await mapped(shout, { invalid: 'keep' }, input)).toBe('A%E9\n')
})

test('the function may use the package, and another stream of records', async () => {
  const inner = createDecodeStream({ json: 'a' })
  function change(value) {
    inner.write('{"a":"%41"}\n')
    return normalizeUrl(value) + JSON.parse(inner.read()).a + decode('%C3%A9'.repeat(100)).length
  }
  const output = await mapped(change, { csv: ['u', 'v'] }, 'u,v\nHTTP://H/%7e,/%7e\n/%41,/b\n')
  expect(output).toBe('u,v\nhttp://h/~A100,/~A100\n/AA100,/bA100\n')
})

test('wrong arguments are refused at once', () => {
  expect(() => createMapStream({ csv: 'a' })).toThrow('must be a function')
  expect(() => createMapStream(mask, { plus: true })).toThrow('no option "plus"')
})

test('a function may destroy its own stream, and start another', async () => {
  const seen = []
  const others = []
  const stream = createMapStream(
    (value) => {
      seen.push(value)
      stream.destroy()
      others.push(createMapStream((line) => line.toUpperCase()))
      others.at(-1).write(`other ${value}`)
      return `${value}!`
    },
    { log: '2' },
  )
  stream.write('1 a\n2 b\n3 c\n')
  expect(seen).toEqual(['a', 'b', 'c'])
  expect(await Promise.all(others.map((other) => text(other.end())))).toEqual([
    'OTHER A',
    'OTHER B',
    'OTHER C',
  ])
  expect(stream.errored).toBeNull()
})
