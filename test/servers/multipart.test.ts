import { describe, expect, test } from 'vitest'
import { SERVERS, startReader } from './readers.ts'
import { bomb, parsed } from './support.ts'

describe.each(Object.entries(SERVERS))('multipart, to %s', async (_, handler) => {
  const { post, refuses } = await startReader(handler)
  const type = 'Multipart/Form-Data; boundary=Edge'
  const part = (name, value, more = '') =>
    `--Edge\r\nContent-Disposition: form-data; name="${name}"${more}\r\n\r\n${value}\r\n`
  const request = (...parts) => ({ type, body: Buffer.from(`${parts.join('')}--Edge--\r\n`, 'latin1') })
  const multipart = true

  test('is refused without the option, which the error names', async () => {
    const { status, error } = await post(request(part('a', 1)))
    expect([status, error.message]).toEqual([415, expect.stringContaining('"multipart: true"')])
  })

  test('is read as pairs are, and the other media type still is', async () => {
    const sent = request(part('u[n]', '%41+\xc3\xa9'), part('t', 'x'))
    const options = { multipart, nested: true, lists: ['t'] }
    expect(parsed(await post(sent, options))).toEqual({ u: { n: '%41+é' }, t: ['x'] })
    expect(parsed(await post({ body: 't=%41' }, options))).toEqual({ t: ['A'] })
    await refuses({ body: '{}', type: 'application/json' }, options, 415, 'UNSUPPORTED')
  })

  test('loses its blank fields and untouched file inputs on request', async () => {
    const untouched = part('f', '', '; filename=""\r\nContent-Type: application/octet-stream')
    const sent = request(part('a', ''), untouched, part('e', '', '; filename="e.txt"'), part('n', 1))
    expect(Object.keys(parsed(await post(sent, { multipart })))).toEqual(['a', 'f', 'e', 'n'])
    expect(Object.keys(parsed(await post(sent, { multipart, empty: 'omit' })))).toEqual(['e', 'n'])
    expect(parsed(await post({ body: 'a=&n=1' }, { multipart, empty: 'omit' }))).toEqual({ n: '1' })
  })

  test('is held to every limit and guard', async () => {
    const sent = request(part('a[b][c]', 1), part('upload', 'x'.repeat(500), '; filename="f"'))
    await refuses(sent, { multipart, maxBytes: 500 }, 413, 'TOO_LARGE')
    await refuses({ type, body: [sent.body] }, { multipart, maxBytes: 500 }, 413, 'TOO_LARGE')
    await refuses({ type, body: bomb(), encoding: 'gzip' }, { multipart }, 413, 'TOO_LARGE')
    await refuses(sent, { multipart, maxFields: 1 }, 413, 'TOO_MANY_FIELDS')
    await refuses(sent, { multipart, maxNameLength: 6 }, 413, 'NAME_TOO_LONG')
    await refuses(sent, { multipart, nested: true, maxDepth: 1 }, 400, 'TOO_DEEP')
    await refuses(request(part('a[__proto__][b]', 1)), { multipart, nested: true }, 400, 'UNSAFE_NAME')
    const verify = (bytes) => Promise.reject({ status: sent.body.equals(bytes) ? 401 : 500 })
    expect((await post(sent, { multipart, verify })).status).toBe(401)
    await refuses(sent, { multipart, verify() {} }, 403, 'UNVERIFIED')
  })

  test('is refused if it is cut short, or has no boundary', async () => {
    await refuses({ type, body: part('a', 1) }, { multipart }, 400, 'UNREADABLE_BODY')
    const bare = { ...request(part('a', 1)), type: 'multipart/form-data' }
    await refuses(bare, { multipart }, 400, 'UNREADABLE_BODY')
  })

  test('may have a quoted boundary, and a last line with no line break', async () => {
    const sent = { type: 'multipart/form-data; boundary="Edge"', body: `${part('a', 1)}--Edge--` }
    expect(parsed(await post(sent, { multipart }))).toEqual({ a: '1' })
  })

  test('loses no text in silence', async () => {
    const latin1 = request(part('n', 'J\xf6rg'))
    await refuses(latin1, { multipart }, 400, 'INVALID_UTF8')
    expect(parsed(await post(latin1, { multipart, invalid: 'replace' }))).toEqual({ n: 'J\ufffdrg' })
    const sound = request(part('n', '\xef\xbf\xbd'), part('f', '\xf6', '; filename="f"'))
    expect(parsed(await post(sound, { multipart })).n).toBe('\ufffd')
  })

  const REPLACEMENT = '\xef\xbf\xbd'

  describe.each([
    ['a value', part('n', 'J\xf6rg')],
    ['a name', part('J\xf6rg', 'x')],
    ["a file's name", part('f', 'x', '; filename="J\xf6rg.txt"')],
    ['a character that is cut short', part('n', `\xef\xbf${REPLACEMENT}`)],
  ])('with bad bytes in %s', (_, bad) => {
    test.each([
      ['nothing else', ''],
      ['a value', part('v', REPLACEMENT)],
      ['a file', part('g', REPLACEMENT.repeat(3), '; filename="g"')],
      ["a file's name", part('g', '', `; filename="${REPLACEMENT}"`)],
      ['a header', part('v', 'x', `\r\nX-Note: ${REPLACEMENT}`)],
    ])('is refused, when U+FFFD is sent in %s', async (_, sound) => {
      await refuses(request(sound, bad), { multipart }, 400, 'INVALID_UTF8')
      expect((await post(request(sound, bad), { multipart, invalid: 'replace' })).status).toBe(200)
      expect((await post(request(sound, part('n', REPLACEMENT)), { multipart })).status).toBe(200)
    })
  })
})
