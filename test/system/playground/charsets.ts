import { describe, expect, test } from 'vitest'
import type { Page } from './page.ts'

export function charsetTests(page: Page) {
  const firstDecoded = async () => (await page.rows('#decode-result'))[0]
  const lastPart = async () => (await page.rows('#url-parts')).at(-1)[2]

  describe.each([
    ['decode', '#decode-result'],
    ['url', '#url-parts'],
  ])('in the %s box,', (section, table) => {
    const firstReading = async () => (await page.rows(table))[0].at(-1)

    test.each([
      ['th%E9', /Read as windows-1252/],
      ['%D6%D0%CE%C4', /try another charset/],
      ['caf%C3%A9+cr%C3', /UTF-8 that was cut short/],
      ['caf%C3%A9', /^$/],
    ])('a guess ends with its text, and is not used for %s', async (next, notice) => {
      await page.paste(section, 'caf%E9')
      await page.press('Read as windows-1252')
      expect(await firstReading()).toBe('café')
      await page.paste(section, next)
      expect(await page.value(`#${section}-charset`)).toBe('utf-8')
      expect(await page.notices(section)).toMatch(notice)
    })

    test('a choice that follows a guess stays', async () => {
      await page.paste(section, '%D6%D0')
      await page.press('Read as windows-1252')
      await page.choose(section, 'gbk')
      await page.paste(section, '%CE%C4')
      expect(await firstReading()).toBe('文')
    })

    test.each(['caf%C3%A9', 'caf%25C3%25A9', 'caf%C3%A9%20cr%C3'])(
      'a choice stays, with a notice for %s',
      async (text) => {
        await page.choose(section, 'windows-1252')
        await page.paste(section, text)
        expect(await page.text(table)).toContain('cafÃ©')
        expect(await page.notices(section)).toMatch(/read as windows-1252, but it looks like UTF-8/)
        await page.press('Read as utf-8')
        expect(await page.text(table)).toContain('café')
        expect(await page.notices(section)).not.toMatch(/Read as/)
      },
    )

    test('windows-1252 is offered for what the chosen charset cannot read', async () => {
      await page.choose(section, 'gbk')
      await page.paste(section, 'caf%E9')
      expect(await page.notices(section)).toMatch(/INVALID_CHARSET/)
      await page.press('Read as windows-1252')
      expect(await firstReading()).toBe('café')
    })

    test.each([
      ['caf%C3%A9%20cr%C3', 'café cr%C3'],
      ['caf%C3%A9%20cr%C3%A', 'café cr%C3%A'],
      ['%E4%B8%AD%E6...', '中%E6...'],
      ['%F0%9F%98%80%F0%9F%98', '😀%F0%9F%98'],
    ])('%s is UTF-8 that is cut short', async (text, reading) => {
      await page.paste(section, text)
      expect(await firstReading()).toBe(reading)
      expect(await page.notices(section)).toMatch(/UTF-8 that was cut short/)
      expect(await page.text('main')).not.toMatch(/(?:Read as|If it is) windows-1252/)
    })

    test('a second layer in another charset is pointed out', async () => {
      await page.paste(section, 'caf%25E9')
      expect(await firstReading()).toBe('caf%E9')
      expect(await page.notices(section)).toMatch(/encoded twice/)
      await page.press('Read as windows-1252')
      expect(await page.text(table)).toMatch(/ecoded 2 times[^%]*café/)
      expect(await page.notices(section)).toBe('')
    })
  })

  test('Decode shows the guess before it is taken', async () => {
    await page.paste('decode', '5% caf%E9%80')
    expect(await firstDecoded()).toEqual(['If it is windows-1252', '5% café€'])
    await page.paste('decode', 'caf%25E9')
    expect(await page.rows('#decode-result')).toContainEqual([
      'Decoded 2 times, if it is windows-1252',
      'café',
    ])
    await page.choose('decode', 'gbk')
    await page.paste('decode', 'caf%E9')
    expect(await firstDecoded()).toEqual(['If it is windows-1252', 'café'])
  })

  test('a guess outlasts the + box', async () => {
    await page.paste('decode', 'caf%E9+x')
    await page.press('Read as windows-1252')
    await page.click('#decode-plus')
    expect(await firstDecoded()).toEqual(['Decoded', 'café x'])
  })

  test('a link is taken apart in the charset that it was read in', async () => {
    await page.paste('decode', '/?q=caf%E9+x')
    await page.press('Read as windows-1252')
    await page.press('Take this link apart', '#decode-result')
    expect(await lastPart()).toBe('café x')
    await page.paste('url', '/?q=%D6%D0')
    expect(await page.value('#url-charset')).toBe('utf-8')

    await page.choose('url', 'gbk')
    await page.paste('decode', '/?q=th%C3%A9')
    await page.press('Take this link apart', '#decode-result')
    expect(await lastPart()).toBe('thé')
  })

  test('a UTF-8 path is read beside a query in another charset', async () => {
    await page.paste('url', '/th%C3%A9?q=caf%E9')
    await page.press('Read as windows-1252')
    expect(await page.copy('segment, as UTF-8')).toBe('thé')
    expect(await lastPart()).toBe('café')
  })

  test("the browser's Back restores no charset without its text", async () => {
    for (const section of ['decode', 'url']) {
      await page.paste(section, 'caf%E9+x')
      await page.press('Read as windows-1252')
    }
    await page.click('#decode-plus')
    await page.driver.goto(`${page.address}/dist/index.js`)
    await page.driver.back()
    await page.adopt()
    // A browser either loads the page anew or has kept it.
    for (const section of ['decode', 'url']) {
      const isKept = (await page.value(`#${section}-input`)) === 'caf%E9+x'
      expect(await page.value(`#${section}-charset`)).toBe(isKept ? 'windows-1252' : 'utf-8')
    }
    const [isChecked] = await page.all('#decode-plus', 'checked')
    expect((await page.text('#decode-result code')).includes('plus: true')).toBe(isChecked)
  })
}
