import fc from 'fast-check'
import { url } from 'percent-codec'
import { describe, expect, test } from 'vitest'

const unsafe = (cause) =>
  expect.objectContaining({ code: 'UNSAFE_VALUE', message: expect.stringContaining(cause) })

describe('url', () => {
  test('encodes the values and leaves the rest', () => {
    expect(url`https://h.example/é/${'a/b é'};v=${1.5}?n=${10n}&e=${1e21}#${"%41'"}`).toBe(
      'https://h.example/é/a%2Fb%20%C3%A9;v=1.5?n=10&e=1e%2B21#%2541%27',
    )
    expect(url`https://h.example//a/../b`).toBe('https://h.example//a/../b')
    expect(url`mailto:${'a@h'}?subject=${''}`).toBe('mailto:a%40h?subject=')
    expect(url`file:///${'a b'}`).toBe('file:///a%20b')
  })

  test('allows dots and nothing where they are harmless', () => {
    expect(url`/${'...'}/${'.'}a/${''}b/${'..'}${'.'}?/${'..'}/#/${''}/`).toBe('/.../.a/b/...?/../#//')
  })

  test.each([
    () => url`/a/${'..'}/b`,
    () => url`/a/${'.'}`,
    () => url`/a/${''}?b`,
    () => url`/${''}/h.example`,
    () => url`${''}/a`,
    () => url`/a/${'.'}${'.'}#b`,
    () => url`/a/${''}.${''}`,
    () => url`/a/%2E${'.'}/`,
    () => url`https://h/a\\${'..'}\\b`,
    () => url`/a/${'..'}\n/b`,
    () => url`/a/${'..'} `,
    () => url` ${'..'}/b`,
    () => url`urn:${''}`,
    () => url`/a/${'..'};v=1/b`,
    () => url`/a/${'.'};v=${1}`,
    () => url`${new URL('https://h/a/')}/${'..'}`,
  ])('refuses the segment of %s', (call) => {
    expect(call).toThrow(unsafe('path segment'))
  })

  test.each([
    () => url`${'https'}://h/`,
    () => url`http${''}://h/`,
    () => url`${''} https://h/`,
    () => url`https://${'u'}@h/`,
    () => url`https://${'a'}.h.example/`,
    () => url`https://h${''}/`,
    () => url`https://h:${80}/`,
    () => url`//${'h'}`,
    () => url`/\\${'h'}`,
    () => url`https:${'h'}`,
    () => url`https:///${'h'}`,
    () => url`\n  app://${'h'}`,
  ])('refuses the place in %s, every time', (call) => {
    expect(call).toThrow(unsafe('scheme or authority'))
    expect(call).toThrow(unsafe('scheme or authority'))
  })

  test('refuses a value that would complete an escape', () => {
    expect(() => url`/${'a'}/%${'2F'}`).toThrow(unsafe('Value 2 would complete an escape'))
    expect(() => url`?a=%2${'6'}`).toThrow(unsafe('%25'))
    expect(url`?like=%25${'41'}`).toBe('?like=%2541')
  })

  test('checks the values of a template that it has seen before', () => {
    const link = (id) => url`/a/${id}`
    expect(link('b')).toBe('/a/b')
    expect(() => link('..')).toThrow(unsafe('Value 1'))
  })

  test('joins a base and a path with one slash', () => {
    const link = (base) => url`${new URL(base)}/u/${'a b'}`
    expect(link('https://h.example')).toBe('https://h.example/u/a%20b')
    expect(link('https://u:p@h.example:8/v1/')).toBe('https://u:p@h.example:8/v1/u/a%20b')
    expect(link('file:///')).toBe('file:///u/a%20b')
    expect(url`${new URL('https://h/a')}.${'json'}`).toBe('https://h/a.json')
  })

  test.each(['https://h/items/', 'https://h/items', 'https://h/', 'https://h/a//', 'file:///', 'app://h'])(
    'keeps the base %s whole where no path follows',
    (href) => {
      const base = new URL(href)
      expect(url`${base}`).toBe(href)
      expect(url`${base}?page=${2}`).toBe(`${href}?page=2`)
      expect(url`${base}?${{}}`).toBe(href)
      expect(url`${base}#${'top'}`).toBe(`${href}#top`)
    },
  )

  test.each([
    () => url`${new URL('https://h/?a')}/b`,
    () => url`${new URL('https://h/?')}/b`,
    () => url`${new URL('https://h/#')}/b`,
    () => url`${new URL('https://h/')}.example`,
    () => url`${new URL('https://h/')}${'.example'}`,
    () => url`${new URL('https://h/v1/')}users`,
    () => url`${new URL('app://h')}x`,
  ])('refuses the base in %s', (call) => {
    expect(call).toThrow(unsafe('is a base'))
  })

  test.each([[undefined], [null], [true], [Number.NaN], [1 / 0], [['a']], [{}], [new URL('https://h/')]])(
    'takes %s for a wrong type',
    (value) => {
      expect(() => url`/${'a'}?b=${value}`).toThrow(TypeError)
      expect(() => url`/${'a'}?b=${value}`).toThrow('Value 2')
    },
  )

  test.each(['https://h.example', 'HTTP://h', '/api', '//h'])('refuses the string %s as a base', (base) => {
    expect(() => url`${base}/a`).toThrow(unsafe('pass new URL(base)'))
    expect(url`/go/${base}`).toBe(`/go/${encodeURIComponent(base)}`)
  })

  test('refuses a query that is given as a string', () => {
    for (const call of [
      () => url`/s?${'a=1&b=2'}`,
      () => url`/s?x=1&${'a=1'}&y#z`,
      () => url`/#/s?${'a=1'}`,
    ]) {
      expect(call).toThrow(unsafe('pass an object'))
    }
    expect(url`/&${'a=1'}?${'flag'}&${'a=1'}=${'b=2'}`).toBe('/&a%3D1?flag&a%3D1=b%3D2')
  })

  test('writes an object, or pairs, as fields', () => {
    expect(url`/s?${{ q: 'a b', tag: ['x', 'y'], page: undefined }}`).toBe('/s?q=a%20b&tag=x&tag=y')
    expect(url`${new URL('https://h/')}/s?a=1&${new URLSearchParams('b=*+')}#${'c'}`).toBe(
      'https://h/s?a=1&b=%2A%20#c',
    )
    expect(url`/#/s?${[['at', new Date(0)]]}`).toBe('/#/s?at=1970-01-01T00%3A00%3A00.000Z')
    expect(() => url`/s?${{ a: '\ud83d' }}`).toThrow(expect.objectContaining({ code: 'LONE_SURROGATE' }))
  })

  test('drops the delimiter of no fields', () => {
    const none = { a: undefined }
    expect([url`/s?${none}`, url`/s?${none}&${none}`, url`/s?${none}#f`]).toEqual(['/s', '/s', '/s#f'])
    const one = [url`/s?${none}&b=1`, url`/s?b=1&${none}`, url`/s?${none}&${{ b: 1 }}&${none}`]
    expect(new Set(one)).toEqual(new Set(['/s?b=1']))
    expect(() => url`/s/${'..'}?${none}`).toThrow(unsafe('path segment'))
  })

  test.each([
    () => url`/a&${{ b: 1 }}`,
    () => url`/s?${{ b: 1 }}c`,
    () => url`/s?${{ b: 1 }}${'c'}`,
    () => url`/s?next=/t?${{ b: 1 }}`,
    () => url`/s?${{ b: { c: 1 } }}`,
    () => url`/s?${new Date()}`,
  ])('refuses the object in %s', (call) => {
    expect(call).toThrow(TypeError)
  })

  test('is only a tag', () => {
    expect(() => url('/a')).toThrow('template tag')
    expect(() => url`/\users/${'a'}`).toThrow('backslash')
  })

  test('places half of a surrogate pair within its value', () => {
    const message = expect.stringContaining('value 2')
    expect(() => url`/${'a'}/${'bc\ud83d'}`).toThrow(
      expect.objectContaining({ code: 'LONE_SURROGATE', offset: 2, message }),
    )
  })

  test('refuses only a bad segment, and otherwise keeps the structure and gives each string back', () => {
    const pieces = fc.constantFrom(...'./\\?#&=;:@+% \t\n', '..', '%2e', '%2F', 'a')
    const value = fc.oneof(fc.string({ unit: pieces, maxLength: 3 }), fc.string({ unit: 'binary' }))
    const values = fc.array(value, { minLength: 6, maxLength: 6 })
    const property = fc.property(values, ([a, b, c, d, e, f]) => {
      const calls = [
        () => url`https://h.example/u/${a}/${b};v=${c}?${d}=${e}#${f}`,
        () => url`${new URL('https://h.example/u/')}/${a}/${b};v=${c}?${d}=${e}#${f}`,
        () => url`${a}/${b};v=${c}?${d}=${e}#${f}`,
      ]
      for (const call of calls) {
        if (call === calls[2] && /^(?:\/|a+:\/\/)/.test(a)) {
          expect(call).toThrow(unsafe('like a base'))
          continue
        }
        if (['', '.', '..'].includes(a) || ['.', '..'].includes(b)) {
          expect(call).toThrow(unsafe('path segment'))
          continue
        }
        const { origin, pathname, searchParams, hash } = new URL(call(), 'https://h.example/u/')
        const segments = pathname.split('/').map((segment) => segment.split(/[;=]/).map(decodeURIComponent))
        expect(origin).toBe('https://h.example')
        expect(segments).toEqual([[''], ['u'], [a], [b, 'v', c]])
        expect([...searchParams]).toEqual([[d, e]])
        expect(decodeURIComponent(hash.slice(1))).toBe(f)
      }
    })
    fc.assert(property, { numRuns: 2000 })
  })

  test('in any template, a value that is accepted has the place that a plain word has', () => {
    const pieces = fc.constantFrom(...'///\\?#:@.. \n%a', 'https:', 'https://h', 'app:', '%2e')
    const literal = fc.string({ unit: pieces, maxLength: 3 })
    const value = fc.constantFrom('', '', '.', '..', 'e', '2e', 'https', '/', '@')
    const shape = (text) => {
      const { protocol, host, pathname } = new URL(text, 'https://base.example/1/2/3/4')
      return [protocol, host, pathname.split('/').length]
    }
    let accepted = 0
    const property = fc.property(fc.tuple(literal, literal, literal), value, value, (template, a, b) => {
      const plain = template.join('word')
      let result = ''
      try {
        result = url(template, a, b)
      } catch (error) {
        expect(error.code).toBe('UNSAFE_VALUE')
        return
      }
      if (!URL.canParse(plain, 'https://base.example')) return
      accepted++
      expect(shape(result)).toEqual(shape(plain))
    })
    fc.assert(property, { numRuns: 10_000 })
    expect(accepted).toBeGreaterThan(2000)
  })
})
