import { encode, encodeUrl } from 'percent-codec'
import { expect, test } from 'vitest'
import type { Page } from './page.ts'

const PROSE = 'Un été (1+1), ou deux? '
const queryOf = (length: number) => Array.from({ length }, (_, id) => `id=${id}`).join('&')

export function largeTests(page: Page) {
  async function expectSmallPage() {
    expect(await page.count('*')).toBeLessThan(4000)
    expect((await page.all('html', 'scrollHeight'))[0]).toBeLessThan(25_000)
    expect(await page.overflow()).toBe(0)
  }

  test('of prose shows the start and copies all', async () => {
    const text = PROSE.repeat(9000)
    await page.paste('encode', text)
    await expectSmallPage()
    expect(await page.text('#encode-result samp')).toBe(encode(text).slice(0, 400))
    expect(await page.copy('Copy')).toBe(encode(text))
    await page.press('Show more')
    expect(await page.text('#encode-result samp')).toBe(encode(text).slice(0, 4400))
    expect(await page.run(() => document.activeElement.textContent)).toBe('Show more')
  })

  test('of query shows the first fields and the fragment, and copies all', async () => {
    const url = `https://h.example/?${queryOf(23_500)}#end`
    await page.paste('url', url)
    await expectSmallPage()
    expect((await page.rows('#url-parts')).at(-1)).toEqual(['fragment', 'end', 'end'])
    expect(await page.copy('Copy: To send')).toBe(encodeUrl(url))
    const parts = JSON.parse(await page.copy('Copy all as JSON'))
    expect(parts).toHaveLength(47_004)
    expect(parts.at(-2)).toEqual({ part: 'query value', written: '23499', decoded: '23499' })
    await page.press('Show 100 more')
    const values = (await page.rows('#url-parts')).filter(([part]) => part === 'query value')
    expect(values.map(([, id]) => Number(id))).toEqual([...Array(65).keys()])
    expect(await page.run(() => document.activeElement.textContent)).toMatch(/^query name/)
  })

  test('of links lists the first, and drops the tracking from all', async () => {
    await page.paste('url', 'see /a?gclid=1&b=2, '.repeat(10_000))
    await expectSmallPage()
    expect(await page.notices('url')).toMatch(/10,000 links.*20 are listed/)
    expect(await page.copy('Copy: Without tracking')).toBe('see /a?b=2, '.repeat(10_000).trim())
  })

  test.each([
    ['line breaks', '\n'],
    ['controls', '\0'],
    ['emoji', 'a😀'],
  ])('of %s to decode stays small and copies all', async (_, piece) => {
    const text = piece.repeat(200_000 / encode(piece).length)
    await page.paste('decode', encode(text))
    await expectSmallPage()
    expect(await page.text('#decode-result samp')).not.toContain('U+D83D')
    expect(await page.copy('Copy: Decoded')).toBe(text)
  })

  test.each([
    ['segments', '/a'.repeat(100_000)],
    ['matrix parameters', `/a${';b=1'.repeat(50_000)}`],
    ['one value', `/?a=${'%0A'.repeat(70_000)}`],
    ['faults', `/?${'%E9=%2&'.repeat(30_000)}`],
  ])('of %s in a URL stays small', async (_, url) => {
    await page.paste('url', url)
    await expectSmallPage()
    expect(await page.copy('Copy: To send')).toBe(encodeUrl(url))
  })

  test('goes whole through the clipboard, and can be typed after', async () => {
    const text = `/?${queryOf(16_000)}`
    const boxOf = (section) => page.eventually(() => page.value(`#${section}-input`))
    await page.paste('encode', text)
    await page.copy('Copy: A query value')
    await page.pasteCopied('decode')
    await boxOf('decode').toBe(encode(text))
    await page.copy('Copy: Decoded')
    await page.pasteCopied('url')
    await boxOf('url').toBe(text)
    await page.driver.press('x')
    await boxOf('url').toBe(`${text}x`)
    expect(await page.text('#url-tools samp')).toBe(encodeUrl(text).slice(0, 400))
    await expectSmallPage()
  })
}
