import { encode } from 'percent-codec'
import { describe, expect, test } from 'vitest'
import type { Page } from './page.ts'

const INNER = 'https://app.example/cb?next=%2Fa%26b'

export function innerTests(page: Page) {
  const takeApart = (within = '#url-parts') => page.press('Take this', within)

  test.each([
    [`/?to=${encode(INNER)}`, INNER],
    [`/?to=${encode(encode(INNER))}`, INNER],
    [`/?${encode(INNER)}`, INNER],
    [`/go/${encode(INNER)}`, INNER],
    [`/go;to=${encode(INNER)}`, INNER],
    [`/#${encode(INNER)}`, INNER],
    [encode(INNER), INNER],
    ['/?state=a%3D%231%26b%3D2', '?a=%231&b=2'],
    ['/#token=a%26b&type=c', '?token=a%26b&type=c'],
    ['/#/route?q=a%26b', '/route?q=a%26b'],
    ['/#!/route?q=1', '!/route?q=1'],
    ['/?to=%2Finvoice%E2%80%AEfdp.exe', '/invoice%E2%80%AEfdp.exe'],
  ])('open from %s', async (outer, opened) => {
    await page.paste('url', outer)
    await takeApart()
    expect(await page.value('#url-input')).toBe(opened)
    expect(await page.focused()).toBe('url-input')
    await page.click('#url-back')
    expect(await page.value('#url-input')).toBe(outer)
  })

  test('open from Decode', async () => {
    await page.paste('decode', encode(INNER))
    await takeApart('#decode-result')
    expect(await page.value('#url-input')).toBe(INNER)
  })

  test('are not seen in words or Base64, and what was encoded twice is shown', async () => {
    await page.paste('url', '/?a=why%3F&b=YQ%3D%3D&c=YWI%3D&d=caf%25C3%25A9&e=price:asc&f=text/html#top')
    expect(await page.text('#url-parts')).not.toContain('Take this')
    expect(await page.copy('query value, decoded 2 times')).toBe('café')
    await page.paste('decode', 'a%252520b')
    expect(await page.rows('#decode-result')).toContainEqual(['Decoded 3 times', 'a b'])
  })

  describe('are split before they are decoded:', () => {
    const form = 'company=R%26D&sum=1%2B1'
    const fields = async () =>
      (await page.rows('#url-parts')).filter(([part]) => /^query/.test(part)).map((row) => row[2])
    const FIELDS = ['company', 'R&D', 'sum', '1+1']

    test.each([form, ` ${form}\n`, `?${form}`, `/a?${form}`, `https://h.example/a?${form}#b`, encode(form)])(
      '%j in Decode, with and without the + box',
      async (text) => {
        await page.paste('decode', text)
        for (const plus of [false, true]) {
          if (plus) await page.click('#decode-plus')
          expect(/take it apart/.test(await page.notices('decode'))).toBe(text.includes('='))
          await takeApart('#decode-result')
          expect(await fields()).toEqual(FIELDS)
        }
      },
    )

    test('a form in the URL box, where "/", "?" and "#" are data', async () => {
      await page.paste('url', `${form}&to=/a?b=1#c&flag`)
      expect(await fields()).toEqual([...FIELDS, 'to', '/a?b=1#c', 'flag'])
      expect(await page.notices('url')).toMatch(/fields of a form/)
      expect(await page.isVisible('#url-tools')).toBe(false)
    })

    test.each([`https://h.example/track/${form}`, `/#${form}`])('the fields within %s', async (text) => {
      await page.paste('url', text)
      await page.press('Take this query apart', '#url-parts')
      expect(await fields()).toEqual(FIELDS)
    })
  })

  describe('have a history, which', () => {
    test('goes down two levels and back', async () => {
      const outer = `https://id.example/?redirect_uri=${encode(INNER)}`
      await page.open()
      await page.paste('url', outer)
      await takeApart()
      expect(await page.rows('#url-parts')).toContainEqual(['query value', '%2Fa%26b', '/a&b'])
      await takeApart()
      expect(await page.rows('#url-parts')).toEqual([['segment', 'a&b', 'a&b']])
      await page.click('#url-back')
      await page.click('#url-back')
      expect(await page.value('#url-input')).toBe(outer)
      expect(await page.isVisible('#url-back')).toBe(false)
      await page.click('#url-forward')
      await page.click('#url-forward')
      expect(await page.value('#url-input')).toBe('/a&b')
    })

    test('loses neither a link that was pasted since, nor its charset', async () => {
      await page.paste('url', '/?to=%2Fa')
      await takeApart()
      await page.paste('url', '/%D6%D0')
      await page.choose('url', 'gbk')
      await page.click('#url-back')
      expect(await page.value('#url-input')).toBe('/?to=%2Fa')
      expect(await page.value('#url-charset')).toBe('utf-8')
      await page.click('#url-forward')
      expect(await page.rows('#url-parts')).toEqual([['segment', '%D6%D0', '中']])
    })

    test('keeps a guess with its link', async () => {
      await page.paste('url', '/?q=caf%E9&to=%2Fa')
      await page.press('Read as windows-1252')
      await takeApart()
      await page.click('#url-back')
      expect(await page.rows('#url-parts')).toContainEqual(['query value', 'caf%E9', 'café'])
    })

    test.each([
      ['is pasted', () => page.paste('url', '/?to=%2Fb')],
      ['is taken apart', () => takeApart('#url-parts tr:last-child')],
    ])('has no way forward once another link %s', async (_, leave) => {
      await page.paste('url', '/?a=%2Fa&b=%2Fb')
      await takeApart()
      await page.click('#url-back')
      expect(await page.isVisible('#url-forward')).toBe(true)
      await leave()
      await page.eventually(() => page.isVisible('#url-forward')).toBe(false)
    })
  })
}
