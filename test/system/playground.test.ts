import { type ChildProcess, execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { encode } from 'percent-codec'
import { type Browser, chromium, type Page } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'

let server: ChildProcess
let browser: Browser
let address: string

beforeAll(async () => {
  server = spawn(process.execPath, ['--import', 'tsx', 'examples/playground/serve.ts'], {
    env: { ...process.env, PORT: '0' },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const [greeting] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')])
  address = /http:\/\/127\.0\.0\.1:\d+/.exec(greeting)[0]
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: ['--disable-gpu', '--disable-quic'],
  })
})

afterAll(async () => {
  await browser?.close()
  server?.kill()
})

test('the server gives out the page and the build, and nothing else', async () => {
  const status = async (path) => (await fetch(address + path)).status
  expect(await status('/')).toBe(200)
  expect(await status('/dist/index.js')).toBe(200)
  expect(await status('/package.json')).toBe(404)
  expect(await status('/dist/..%2Fpackage.json')).toBe(404)
})

describe.each([
  ['wasm', /^WebAssembly SIMD$/],
  ['js', /^JavaScript \(.+\)$/],
])('on the %s engine', (engine, label) => {
  let page: Page
  const problems = []
  const laterRequests = []

  const rows = (selector) =>
    page.$$eval(`${selector} tbody tr`, (lines) =>
      lines.map((line) => [...line.cells].map((cell, i) => (i ? cell : cell.firstChild).textContent)),
    )
  const marks = (set, kind) =>
    page
      .locator('#encode-result tr', { hasText: new RegExp(`^${set}`) })
      .locator(kind)
      .allTextContents()

  beforeAll(async () => {
    page = await browser.newPage({ viewport: { width: 320, height: 640 } })
    page.on('pageerror', (error) => problems.push(error.message))
    page.on('console', (message) => problems.push(message.text()))
    if (engine === 'js') await page.addInitScript(() => delete globalThis.WebAssembly)
    await page.goto(address)
    page.on('request', (request) => laterRequests.push(request.url()))
  })

  test('names the engine', async () => {
    expect(await page.textContent('#engine')).toMatch(label)
  })

  test('works by keyboard alone', async () => {
    for (const text of ['a b', 'c+%41']) {
      await page.keyboard.press('Tab')
      await page.keyboard.press('ControlOrMeta+A')
      await page.keyboard.type(text)
    }
    for (const key of ['Tab', 'Space', 'Tab', 'ControlOrMeta+A']) await page.keyboard.press(key)
    await page.keyboard.type('/x')
    expect((await rows('#encode-result'))[0]).toEqual(['unreserved', 'a%20b'])
    expect((await rows('#decode-result'))[0]).toEqual(['default', 'c A'])
    expect(await rows('#url-parts')).toEqual([['segment', 'x', 'x']])
    await page.getByLabel('Read + as a space').uncheck()
  })

  test('encodes under each set, and marks only where they differ', async () => {
    const text = 'é😀 a/b%'
    await page.getByLabel('Text to encode').fill(text)
    const results = await rows('#encode-result')
    expect(results).toHaveLength(8)
    for (const [set, result] of results) expect(result).toBe(encode(text, { set }))
    expect(await marks('form', 'mark')).toEqual(['+', '%2F'])
    expect(await marks('path', 'mark.kept')).toEqual(['/'])
  })

  test('shows all of a long result', async () => {
    const text = 'a/'.repeat(5000)
    await page.getByLabel('Text to encode').fill(text)
    expect((await rows('#encode-result'))[0][1]).toBe(`${encode(text)}The first 500 are marked.`)
  })

  test.each([
    ['é 50%off', 'STRAY_PERCENT', 4, '%'],
    ['%C3%A9%E9x', 'INVALID_UTF8', 6, '%E9'],
  ])('marks the fault in %s', async (text, code, offset, marked) => {
    await page.getByLabel('Text to decode').fill(text)
    expect(await page.textContent('#decode-error p')).toMatch(new RegExp(`^${code} .* offset ${offset}$`))
    const pieces = await page.$eval('#decode-error samp', (node) =>
      [...node.childNodes].map((n) => n.textContent),
    )
    expect(pieces).toEqual([text.slice(0, offset), marked, text.slice(offset + marked.length)])
    await page.getByLabel('Text to decode').fill('%41')
    expect(await page.textContent('#decode-error')).toBe('')
  })

  test('shows no stale result beside half of a surrogate pair', async () => {
    for (const section of ['encode', 'url']) {
      await page.$eval(`#${section}-input`, (input) => {
        input.value = `a${String.fromCharCode(0xd83d)}`
        input.dispatchEvent(new Event('input', { bubbles: true }))
      })
      expect(await page.textContent(`#${section}-error`)).toMatch(/^LONE_SURROGATE .* offset 1/)
      expect(await page.isVisible(`#${section}-result`)).toBe(false)
    }
  })

  test('lists the parts of a URL', async () => {
    await page.fill('#url-input', ' https://u@h.example:8080/a+%C3%A9;p=1?q=a+b%2B&flag#end\n')
    expect(await rows('#url-parts')).toEqual([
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
    await page.fill('#url-input', 'javascript:void(0)')
    expect((await rows('#url-tools')).at(-1)).toEqual(['toHref', expect.stringMatching(/^UNSAFE_VALUE/)])
  })

  test('treats markup as text', async () => {
    const markup = '<img src=x><b>'
    await page.fill('#encode-input', markup)
    await page.fill('#decode-input', `${markup}%${encode(markup)}`)
    await page.fill('#url-input', `/${markup}?${encode(markup)}`)
    expect(await page.locator('img, b').count()).toBe(0)
    expect((await rows('#decode-result'))[0][1]).toBe(`${markup}%${markup}`)
    expect((await rows('#url-parts')).map((row) => row[2])).toEqual([markup, markup])
  })

  test('fits a narrow phone, whatever the input', async () => {
    for (const input of await page.locator('textarea').all()) await input.fill(`${'w'.repeat(300)}%`)
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320)
  })

  test('has sent nothing and logged nothing, and cannot send', async () => {
    expect(problems).toEqual([])
    expect(laterRequests).toEqual([])
    await expect(page.evaluate(() => fetch('/'))).rejects.toThrow('Failed to fetch')
  })
})
