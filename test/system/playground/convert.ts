import { encode } from 'percent-codec'
import { expect, test } from 'vitest'
import type { Page } from './page.ts'

export function convertTests(page: Page) {
  test('opens with no fault, plain labels and a choice for a query value', async () => {
    expect(await page.count('.error, .hint, .fault')).toBe(0)
    for (const table of ['#encode-result', '#decode-result', '#url-tools', '#url-share']) {
      const labels = (await page.rows(table)).map(([label]) => label)
      expect(labels.length).toBeGreaterThan(1)
      for (const label of labels) expect(label).toMatch(/^[A-Z][a-z]*( |$)/)
    }
    expect(await page.text('tr:has(.badge) th')).toMatch(/^A query value.*Recommended/)
    expect(await page.text('tr:has(.badge) samp')).toBe(encode(await page.value('#encode-input')))
  })

  test('encodes under each set, and marks only where they differ', async () => {
    const text = 'é😀 a/b%'
    await page.paste('encode', text)
    const results = await page.rows('#encode-result')
    expect(results).toHaveLength(8)
    const sets = (await page.all('#encode-result code')).map((call) => /set: '(.+)'/.exec(call)?.[1])
    const prefixOf = (set) => (set === 'header-param' ? "UTF-8''" : '')
    expect(results.map(([, result]) => result)).toEqual(
      sets.map((set) => prefixOf(set) + encode(text, { set })),
    )
    expect(await page.copy('Copy: A file name')).toBe("UTF-8''%C3%A9%F0%9F%98%80%20a%2Fb%25")
    const marks = (set, kind) => page.all(`#encode-result tr:nth-child(${sets.indexOf(set) + 1}) ${kind}`)
    expect(await marks('form', 'mark')).toEqual(['+', '%2F'])
    expect(await marks('path', 'mark.kept')).toEqual(['/'])
  })

  test('encodes the empty text, and warns of dots that no encoding makes safe in a path', async () => {
    await page.paste('encode', '')
    expect((await page.rows('#encode-result')).at(-1)[1]).toBe("UTF-8''")
    await page.paste('encode', '..')
    expect(await page.notices('encode')).toMatch(/another folder/)
  })

  test('points to the box that reads + as a space', async () => {
    await page.paste('decode', 'caf%C3%A9+cr%C3%A8me')
    expect((await page.rows('#decode-result'))[0]).toEqual(['Decoded', 'café+crème'])
    await page.press('Read + as a space', '#decode-notices')
    expect((await page.rows('#decode-result'))[0]).toEqual(['Decoded', 'café crème'])
    expect(await page.all('#decode-plus', 'checked')).toEqual([true])
    expect(await page.notices('decode')).toBe('')
  })

  test.each([
    ['decode', ''],
    ['url', '?a='],
  ])('decodes every layer in the %s box, or says that it stopped', async (section, start) => {
    const results = () => page.text(`#${section}-result`)
    await page.paste(section, `${start}%${'25'.repeat(19)}41`)
    expect(await results()).toMatch(/ecoded 20 times[^%]*ACopy/)
    expect(await results()).not.toMatch(/escapes remain/)
    await page.paste(section, `${start}%${'25'.repeat(100_000)}41`)
    expect(await results()).toMatch(/stops after 20 times, and escapes remain/)
  })

  test.each([
    ['é 50%off', 'STRAY_PERCENT', 4, '%'],
    ['%C3%A9%E9x', 'INVALID_UTF8', 6, '%E9'],
  ])('marks the fault in %s', async (text, code, offset, marked) => {
    await page.paste('decode', text)
    expect(await page.text('#decode-notices code')).toBe(`${code} at offset ${offset}`)
    const pieces = await page.run(() =>
      [...document.querySelector('#decode-notices samp').childNodes].map((node) => node.textContent),
    )
    expect(pieces).toEqual([text.slice(0, offset), marked, text.slice(offset + marked.length)])
    await page.paste('decode', '%41')
    expect(await page.notices('decode')).toBe('')
  })

  test.each(['encode', 'url'])(
    'shows no stale result beside half a surrogate pair in the %s box',
    async (section) => {
      await page.paste(section, 'a\ud83d')
      expect(await page.notices(section)).toMatch(/LONE_SURROGATE at offset 1/)
      expect(await page.isVisible(`#${section}-result`)).toBe(false)
    },
  )
}
