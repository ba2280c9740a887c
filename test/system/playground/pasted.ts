// Links within other text, and what is left of a text to share.
import { encode } from 'percent-codec'
import { expect, test } from 'vitest'
import type { Page } from './page.ts'

const LINK = 'https://h.example/é?b=1&c=2'
const logLine = (target: string, referer: string) =>
  `192.0.2.1 - - [01/Jan/2026:00:00:00 +0000] "GET ${target} HTTP/1.1" 200 5 "${referer}" "curl/8"`

export function pastedTests(page: Page) {
  const toSend = async () => (await page.rows('#url-tools'))[0][1]
  const listed = async () => (await page.rows('#url-links')).map(([, link]) => link)

  test.each([
    `<${LINK}>`,
    `"${LINK}"`,
    `'${LINK}'`,
    `Voilà ${LINK}.`,
    `See [the list](${LINK}), then reply.`,
    `url=${LINK} status=200`,
    'https://h.example/é?b=1&amp;c=2',
    '<a href="https://h.example/é?b=1&#38;c=2">',
    '{"url":"https:\\/\\/h.example\\/\\u00e9?b=1\\u0026c=2"}',
  ])('such as %s gives its link, in either box', async (text) => {
    await page.paste('url', text)
    expect(await toSend()).toBe('https://h.example/%C3%A9?b=1&c=2')
    expect(await page.notices('url')).toMatch(/holds a link|is read as &/)
    await page.paste('decode', text)
    await page.press('Take this link apart', '#decode-result')
    expect(await page.value('#url-input')).toBe(LINK)
  })

  test('gives its link from within a value', async () => {
    await page.paste('url', `/share?text=${encode(`Look: <${LINK}>`)}`)
    await page.press('Take this link apart', '#url-parts')
    expect(await page.value('#url-input')).toBe(LINK)
  })

  test("with several links lists them, with a server's escapes undone", async () => {
    await page.paste('url', logLine('/caf\\xC3\\xA9?q=\\xE9', LINK))
    expect(await listed()).toEqual(['/café?q=%E9', LINK])
    expect(await toSend()).toBe('/caf%C3%A9?q=%E9')
    await page.press('Take this link apart', '#url-links tr:nth-child(2)')
    expect(await page.value('#url-input')).toBe(LINK)
    expect(await page.isVisible('#url-links')).toBe(false)
  })

  test('that starts with a link may be a URL with spaces, so both readings are there', async () => {
    await page.paste('url', 'https://h.example/my file.pdf')
    expect(await toSend()).toBe('https://h.example/my%20file.pdf')
    expect(await page.notices('url')).toMatch(/read as one URL/)
    expect(await listed()).toEqual(['https://h.example/my'])
  })

  test.each([
    [
      'a link',
      'https://u:p@h.example/?utm_source=a&q=caf%E9+x&token=t#top',
      'https://u:p@h.example/?q=caf%E9+x&token=t#top',
      'https://REDACTED@h.example/?utm_source=a&q=caf%E9+x&token=REDACTED#top',
    ],
    ['a link from HTML', '/?sig=s&amp;gclid=g&amp;b=2', '/?sig=s&b=2', '/?sig=REDACTED&gclid=g&b=2'],
    [
      'a log line',
      logLine('/in?token=t&utm_medium=m', 'https://r.example/?fbclid=f'),
      logLine('/in?token=t', 'https://r.example/'),
      logLine('/in?token=REDACTED&utm_medium=m', 'https://r.example/?fbclid=f'),
    ],
    [
      'HTML',
      '<a href="/?a=é&amp;gclid=g&amp;key=k">',
      '<a href="/?a=é&amp;key=k">',
      '<a href="/?a=é&amp;gclid=g&amp;key=REDACTED">',
    ],
    ['a list', '/a?gclid=g\n/b?sid=s&_ga=1', '/a\n/b?sid=s', '/a?gclid=g\n/b?sid=REDACTED&_ga=1'],
    ['a form', 'utm_term=t&password=p', 'password=p', 'utm_term=t&password=REDACTED'],
  ])('such as %s is given without tracking, and with secrets masked', async (_, text, untracked, masked) => {
    await page.paste('url', text)
    expect(await page.rows('#url-share')).toEqual([
      ['Without tracking', untracked],
      ['With secrets masked', masked],
    ])
    expect(await page.text('#url-share')).not.toMatch(/was found/)
  })

  test('with nothing to remove says so', async () => {
    await page.paste('url', LINK)
    expect(await page.text('#url-share')).toMatch(/No tracking was found.*None was found/)
    expect(await page.copy('Copy: With secrets masked')).toBe(LINK)
  })
}
