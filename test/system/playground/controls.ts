import { expect, test } from 'vitest'
import type { Page } from './page.ts'

export function controlTests(page: Page) {
  test('work by keyboard alone, and Tab reaches a Copy for every result', async () => {
    const typed = { 'encode-input': 'a b', 'decode-input': 'c%41', 'url-input': '/%78' }
    const copied = []
    await page.click('h1')
    for (let stops = 0, name = ''; stops < 40 && name !== 'Copy: With secrets masked'; stops++) {
      await page.driver.press('Tab')
      name = await page.focused()
      if (name in typed) for (const key of ['Control+a', ...typed[name]]) await page.driver.press(key)
      if (name === 'decode-plus') await page.driver.press('Space')
      if (name.startsWith('Copy:')) {
        await page.driver.press('Enter')
        copied.push(await page.copied())
      }
    }
    expect(copied).toEqual(await page.all('td samp'))
    expect([copied[0], copied[8], copied[10], copied[11]]).toEqual(['a%20b', 'cA', '%78', 'x'])
    expect(await page.text('#decode-result code')).toBe('plus: true')
  })

  test('copy a result, which then pastes', async () => {
    await page.copy('Copy: Decoded')
    await page.pasteCopied('encode')
    await page
      .eventually(() => page.text('#encode-result samp'))
      .toBe('caf%C3%A9%20cr%C3%A8me%20at%2050%25%20off')
  })

  test('say so when the browser refuses to copy', async () => {
    await page.run(() => {
      const { writeText } = navigator.clipboard
      navigator.clipboard.writeText = () => {
        navigator.clipboard.writeText = writeText
        return Promise.reject(new DOMException('', 'NotAllowedError'))
      }
    })
    await page.press('Copy')
    expect(await page.text('#copy-status')).toMatch(/refused/)
    expect(await page.text('button')).toMatch(/refused/)
  })

  test('stay out of a dragged selection, as do notes', async () => {
    await page.paste('encode', 'a/'.repeat(5000))
    const [left, top, right, bottom] = await page.locate('#encode-result samp')
    const [textEnd, onNote] = [bottom - 8, bottom + 30].map((y) => ({ x: right - 2, y }))
    await page.driver.drag({ x: left + 1, y: top + 8 }, textEnd, onNote, { ...onNote, x: right + 40 })
    await page.driver.press('Control+c')
    await page.pasteCopied('decode')
    const pasted = async () => (await page.value('#decode-input')).trim()
    await page.eventually(pasted).toBe(await page.text('#encode-result samp'))
  })

  test('each give a finger 44 pixels on a phone', async () => {
    await page.paste('decode', `/caf%E9${'a'.repeat(500)}`)
    await page.press('Take this link apart')
    const heights = await page.all('button, select, label.choice', 'offsetHeight')
    expect(Math.min(...heights.filter(Boolean))).toBe(44)
  })

  test('fit a phone, whatever the input', async () => {
    for (const section of ['encode', 'decode', 'url'])
      await page.paste(section, `see /${'w'.repeat(300)}?a=%`)
    expect(await page.overflow()).toBe(0)
  })
}
