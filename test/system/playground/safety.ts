import { encode } from 'percent-codec'
import { expect, test } from 'vitest'
import type { Page } from './page.ts'

export function safetyTests(page: Page) {
  test('no direction mark gets into any result, and Copy gives the real one', async () => {
    const all = '\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069'
    for (const written of [all, encode(all), encode(encode(all))]) {
      await page.paste('encode', `${written}\ud83d${written}`)
      await page.paste('decode', `${written}%E9${written}`)
      const url = `x://${written}@${written}:${written}/${written};${written}?${written}=%2${written}#${written}`
      for (const text of [url, `<${url}>`]) {
        await page.paste('url', text)
        const shown = await page.text('main')
        expect(shown).toContain('U+202E')
        expect(shown).not.toMatch(/\p{Bidi_Control}/u)
      }
    }
    await page.paste('url', '/invoice%E2%80%AEfdp.exe')
    expect((await page.rows('#url-parts'))[0][2]).toBe('invoiceU+202Efdp.exe')
    expect(await page.copy('segment, decoded')).toBe('invoice\u202efdp.exe')
  })

  test('markup is text', async () => {
    const markup = '<img src=x><b>'
    await page.paste('encode', markup)
    await page.paste('decode', `${markup}%${encode(markup)}`)
    await page.paste('url', `/${markup}?${encode(markup)}`)
    expect(await page.count('img, b')).toBe(0)
    expect(await page.text('#decode-result samp')).toBe(`${markup}%${markup}`)
    expect((await page.rows('#url-parts')).map((row) => row[2])).toEqual([markup, markup])
  })

  test('the page cannot send, even to its own server', async () => {
    const outcome = await page.run(() =>
      window.fetch(location.href).then(
        () => 'sent',
        () => 'refused',
      ),
    )
    expect(outcome).toBe('refused')
    await page.eventually(page.takeProblems).toContain('connect-src')
  })
}
