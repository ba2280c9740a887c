import { expect, test } from 'vitest'
import type { Page } from './page.ts'

export function urlTests(page: Page) {
  test('has its parts listed', async () => {
    await page.paste('url', ' https://u@h.example:8080/a+%C3%A9;p=1?q=a+b%2B&flag#end\n')
    expect(await page.rows('#url-parts')).toEqual([
      ['scheme', 'https', 'https'],
      ['userinfo', 'u', 'u'],
      ['host', 'h.example', 'h.example'],
      ['port', '8080', '8080'],
      ['segment', 'a+%C3%A9', 'a+é'],
      ['parameter name', 'p', 'p'],
      ['parameter value', '1', '1'],
      ['query name', 'q', 'q'],
      ['query value', 'a+b%2B', 'a b+'],
      ['query name', 'flag', 'flag'],
      ['fragment', 'end', 'end'],
    ])
    await page.paste('url', 'javascript:void(0)')
    expect((await page.rows('#url-tools')).at(-1)).toEqual([
      'For an href in HTML source',
      expect.stringMatching(/UNSAFE_VALUE/),
    ])
  })

  test.each([
    ['mailto:a+b@h.example?subject=1+1', '1+1'],
    ['SMS:+15550100?body=1+1', '1+1'],
    ['app://open?q=1+1', '1 1'],
  ])('such as %s has its + read as its scheme does', async (text, value) => {
    await page.paste('url', text)
    expect((await page.rows('#url-parts')).at(-1)).toEqual(['query value', '1+1', value])
  })

  test.each([
    ['localhost:3000/a', 'http://localhost:3000/a'],
    ['127.0.0.1:3000', 'http://127.0.0.1:3000'],
    ['[::1]:80/a', 'http://[::1]:80/a'],
    ['www.h.example/a?b', 'https://www.h.example/a?b'],
    ['h.example:8443', 'https://h.example:8443'],
    ['https:/h.example/a', 'https://h.example/a'],
    ['https//h.example', 'https://h.example'],
    ['http:h.example', 'http://h.example'],
    ['https://h.example/a\nb', 'https://h.example/ab'],
  ])('such as %j is mended', async (text, mended) => {
    await page.paste('url', text)
    await page.click('#url-notices button')
    expect(await page.value('#url-input')).toBe(mended)
    expect(await page.notices('url')).toBe('')
  })

  test.each([
    ['https://h.example/caf%E9', /not UTF-8.*INVALID_UTF8 at offset 21/],
    ['https://h.example/?a=%2', /two hex digits.*STRAY_PERCENT at offset 21/],
    ['https://h.example:99999/', /port must be/],
    ['https://h.example:80a/', /port must be/],
    ['https://h example/', /host is not valid/],
    ['http://1.2.3.999/', /host is not valid/],
    ['https://?a', /host is missing/],
    ['https://bank.example@h.example/', /user name/],
    ['/\\h.example', /another host/],
  ])('such as %s gets a warning', async (text, warning) => {
    await page.paste('url', text)
    expect(await page.notices('url')).toMatch(warning)
  })

  test('that is sound gets none', async () => {
    const absolute = ['http://h:65535', 'tel:911', 'mailto:a@h.example', 'file:///a']
    for (const text of [...absolute, '//h.example', '../a', '?a', '?a=1', '/?to=https://h.example/', '']) {
      await page.paste('url', text)
      expect(await page.notices('url'), text).toBe('')
    }
  })

  test('has each faulty part flagged, not only the first', async () => {
    await page.paste('url', '/%2/ok?a=%E9')
    expect(await page.all('#url-parts tr:has(.fault) td:nth-child(2) samp')).toEqual(['%2', '%E9'])
  })
}
