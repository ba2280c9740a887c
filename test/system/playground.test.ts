import { type ChildProcess, execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { encode, encodeUrl } from 'percent-codec'
import { type Browser, chromium, type Page } from 'playwright-core'
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'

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

  /** Each row's heading, then the first result of each cell. */
  const rows = (selector) =>
    page.$$eval(`${selector} tbody tr:has(th)`, (lines) =>
      lines.map((line) =>
        [...line.cells].map(
          (cell, i) => (i ? cell.querySelector('samp, small') : cell.firstChild).textContent,
        ),
      ),
    )
  const marks = (set, kind) =>
    page
      .locator('#encode-result tr', { hasText: `set: '${set}'` })
      .locator(kind)
      .allTextContents()
  const button = (name, within = 'main') => page.locator(within).getByRole('button', { name }).first()
  const notices = (section) => page.textContent(`#${section}-notices`)
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.id)

  async function copy(control) {
    await control.press('Enter')
    await control.getByText('Copied').waitFor()
    return page.evaluate(() => navigator.clipboard.readText())
  }

  /** Unlike `fill`, it keeps a lone surrogate, and is quick with many lines. */
  const paste = (section, text) =>
    page.$eval(
      `#${section}-input`,
      (input, json) => {
        input.value = JSON.parse(json)
        input.dispatchEvent(new Event('input', { bubbles: true }))
      },
      JSON.stringify(text),
    )

  async function expectSmallPage() {
    expect(await page.locator('*').count()).toBeLessThan(4000)
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThan(25_000)
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320)
  }

  async function openPage() {
    const opened = await browser.newPage({
      viewport: { width: 320, height: 640 },
      permissions: ['clipboard-read', 'clipboard-write'],
    })
    opened.setDefaultTimeout(20_000)
    if (engine === 'js') await opened.addInitScript(() => delete globalThis.WebAssembly)
    return opened
  }

  beforeAll(async () => {
    page = await openPage()
    page.on('pageerror', (error) => problems.push(error.message))
    page.on('console', (message) => problems.push(message.text()))
    await page.goto(address)
    page.on('request', (request) => laterRequests.push(request.url()))
    return () => page.close()
  })

  beforeEach(() =>
    page.$$eval('section', (sections) => {
      for (const section of sections) {
        for (const control of section.querySelectorAll('textarea, input, select')) {
          if (control.matches('select')) control.selectedIndex = 0
          else if (control.matches('input')) control.checked = false
          else control.value = control.defaultValue
        }
        section.dispatchEvent(new Event('input'))
      }
    }),
  )

  test('names the engine', async () => {
    expect(await page.textContent('#engine')).toMatch(label)
  })

  test('opens with no fault, plain labels and a choice for a query value', async () => {
    expect(await page.locator('.error, .hint, .fault').count()).toBe(0)
    for (const table of ['#encode-result', '#decode-result', '#url-tools']) {
      const labels = (await rows(table)).map(([label]) => label)
      expect(labels.length).toBeGreaterThan(1)
      for (const label of labels) expect(label).toMatch(/^[A-Z][a-z]*( |$)/)
    }
    const recommended = page.locator('tr', { hasText: 'Recommended' })
    expect(await recommended.locator('th').textContent()).toMatch(/^A query value/)
    expect(await recommended.locator('samp').textContent()).toBe(
      encode(await page.inputValue('#encode-input')),
    )
  })

  test('works by keyboard alone, and Tab reaches a Copy for every result', async () => {
    const typed = { 'encode-input': 'a b', 'decode-input': 'c+%41', 'url-input': '/%78' }
    const copied = []
    await page.click('h1')
    for (let stops = 0; stops < 40 && (await focused()) !== 'Copy: For an href in HTML source'; stops++) {
      await page.keyboard.press('Tab')
      const name = await focused()
      if (name in typed) {
        await page.keyboard.press('ControlOrMeta+A')
        await page.keyboard.type(typed[name])
      }
      if (name === 'decode-plus') await page.keyboard.press('Space')
      if (name.startsWith('Copy:')) copied.push(await copy(page.locator(':focus')))
    }
    expect(copied).toEqual(await page.locator('td samp').allTextContents())
    expect([copied[0], copied[8], copied[10], copied[11]]).toEqual(['a%20b', 'c A', '%78', 'x'])
  })

  test('says so when the browser refuses to copy', async () => {
    await page.evaluate(() => {
      navigator.clipboard.writeText = () => {
        delete navigator.clipboard.writeText
        return Promise.reject(new DOMException('', 'NotAllowedError'))
      }
    })
    await button('Copy').click()
    expect(await page.textContent('#copy-status')).toMatch(/refused/)
    expect(await button('Copy').textContent()).toMatch(/refused/)
  })

  test('leaves notes and buttons out of a dragged selection', async () => {
    await paste('encode', 'a/'.repeat(5000))
    const cell = page.locator('#encode-result td').first()
    await cell.evaluate((node) => node.scrollIntoView({ block: 'center' }))
    const { x, y, width, height } = await cell.boundingBox()
    await page.mouse.move(x + 1, y + 12)
    await page.mouse.down()
    await page.mouse.move(x + width - 2, y + height - 2, { steps: 4 })
    await page.mouse.up()
    await page.keyboard.press('ControlOrMeta+C')
    const copied = await page.evaluate(() => navigator.clipboard.readText())
    expect(copied.trim()).toBe(await cell.locator('samp').textContent())
  })

  test('encodes under each set, and marks only where they differ', async () => {
    const text = 'é😀 a/b%'
    await page.getByLabel('Text to encode').fill(text)
    const results = await rows('#encode-result')
    expect(results).toHaveLength(8)
    const calls = await page.locator('#encode-result code').allTextContents()
    const sets = calls.map((call) => /'(.+)'/.exec(call)?.[1])
    expect(results.map(([, result]) => result)).toEqual(sets.map((set) => encode(text, { set })))
    expect(await marks('form', 'mark')).toEqual(['+', '%2F'])
    expect(await marks('path', 'mark.kept')).toEqual(['/'])
  })

  describe('with 200 KB', () => {
    const query = Array.from({ length: 23_500 }, (_, id) => `id=${id}`).join('&')

    test('of prose, shows the start and copies all', async () => {
      const text = 'Un été (1+1), ou deux? '.repeat(9000)
      await paste('encode', text)
      await page.press('#encode-input', 'x')
      await expectSmallPage()
      const whole = encode(await page.inputValue('#encode-input'))
      expect((await rows('#encode-result'))[0][1]).toBe(whole.slice(0, 400))
      expect(await copy(button('Copy'))).toBe(whole)
      await button('Show more').press('Enter')
      expect((await rows('#encode-result'))[0][1]).toBe(whole.slice(0, 4400))
      expect(await page.textContent(':focus')).toBe('Show more')
    })

    test('of query, shows the first fields and the fragment, and copies all', async () => {
      const url = `https://h.example/?${query}#end`
      await paste('url', url)
      await expectSmallPage()
      expect((await rows('#url-parts')).at(-1)).toEqual(['fragment', 'end', 'end'])
      expect(await copy(button('Copy: To send'))).toBe(encodeUrl(url))
      const parts = JSON.parse(await copy(button('Copy all as JSON')))
      expect(parts).toHaveLength(47_004)
      expect(parts.at(-2)).toEqual({ part: 'query value', written: '23499', decoded: '23499' })
      await button('Show 100 more').press('Enter')
      const values = (await rows('#url-parts')).filter(([part]) => part === 'query value')
      expect(values.map(([, id]) => Number(id))).toEqual([...Array(65).keys()])
      expect(await page.textContent(':focus')).toMatch(/^query name/)
    })

    test.each([
      ['line breaks', '\n'],
      ['controls', '\0'],
      ['emoji', 'a😀'],
    ])('of %s to decode, stays small and copies all', async (_, piece) => {
      const text = piece.repeat(200_000 / encode(piece).length)
      await paste('decode', encode(text))
      await expectSmallPage()
      expect((await rows('#decode-result'))[0][1]).not.toContain('U+D83D')
      expect(await copy(button('Copy: Decoded'))).toBe(text)
    })

    test.each([
      ['segments', '/a'.repeat(100_000)],
      ['matrix parameters', `/a${';b=1'.repeat(50_000)}`],
      ['one value', `/?a=${'%0A'.repeat(70_000)}`],
      ['faults', `/?${'%E9=%2&'.repeat(30_000)}`],
    ])('of %s in a URL, stays small', async (_, url) => {
      await paste('url', url)
      await expectSmallPage()
      expect(await copy(button('Copy: To send'))).toBe(encodeUrl(url))
    })
  })

  describe('inner links', () => {
    const inner = 'https://app.example/cb?next=%2Fa%26b'

    test.each([
      [`/?to=${encode(inner)}`, inner],
      [`/?to=${encode(encode(inner))}`, inner],
      [`/?${encode(inner)}`, inner],
      [`/go/${encode(inner)}`, inner],
      [`/go;to=${encode(inner)}`, inner],
      [`/#${encode(inner)}`, inner],
      [encode(inner), inner],
      ['/?state=a%3D%231%26b%3D2', '?a=%231&b=2'],
      ['/#token=a%26b&type=c', '?token=a%26b&type=c'],
      ['/#/route?q=a%26b', '/route?q=a%26b'],
      ['/#!/route?q=1', '!/route?q=1'],
      ['/?to=%2Finvoice%E2%80%AEfdp.exe', '/invoice%E2%80%AEfdp.exe'],
    ])('opens the one in %s', async (outer, opened) => {
      await page.fill('#url-input', outer)
      await button(/^Take this/, '#url-parts').press('Enter')
      expect(await page.inputValue('#url-input')).toBe(opened)
      expect(await focused()).toBe('url-input')
      await page.press('#url-back', 'Enter')
      expect(await page.inputValue('#url-input')).toBe(outer)
    })

    test('goes down two levels and back', async () => {
      const outer = `https://id.example/?redirect_uri=${encode(inner)}`
      await page.fill('#url-input', outer)
      await button('Take this link apart').click()
      expect(await rows('#url-parts')).toContainEqual(['query value', '%2Fa%26b', '/a&b'])
      await button('Take this link apart').click()
      expect(await rows('#url-parts')).toEqual([['segment', 'a&b', 'a&b']])
      await page.click('#url-back')
      await page.click('#url-back')
      expect(await page.inputValue('#url-input')).toBe(outer)
      expect(await page.isVisible('#url-back')).toBe(false)
    })

    test('opens one from Decode', async () => {
      await page.fill('#decode-input', encode(inner))
      await button('Take this link apart', '#decode-result').click()
      expect(await page.inputValue('#url-input')).toBe(inner)
    })

    test('offers none for words or Base64, and shows what was encoded twice', async () => {
      await page.fill('#url-input', '/?a=why%3F&b=YQ%3D%3D&c=YWI%3D&d=caf%25C3%25A9#top')
      expect(await button(/^Take this/, '#url-parts').count()).toBe(0)
      expect(await copy(button('query value, decoded 2 times'))).toBe('café')
      await page.fill('#decode-input', 'a%252520b')
      expect(await rows('#decode-result')).toContainEqual(['Decoded 3 times', 'a b'])
    })
  })

  describe('doubtful URLs', () => {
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
    ])('mends %j', async (text, mended) => {
      await page.fill('#url-input', text)
      await page.click('#url-notices button')
      expect(await page.inputValue('#url-input')).toBe(mended)
      expect(await notices('url')).toBe('')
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
    ])('warns of %s', async (text, warning) => {
      await page.fill('#url-input', text)
      expect(await notices('url')).toMatch(warning)
    })

    test('is quiet about sound ones', async () => {
      const sound = [
        'http://h:65535',
        'tel:911',
        'mailto:a@h.example',
        'file:///a',
        '//h.example',
        '../a',
        '?a',
        '',
      ]
      for (const text of sound) {
        await page.fill('#url-input', text)
        expect(await notices('url'), text).toBe('')
      }
    })

    test('flags each faulty part, not only the first', async () => {
      await page.fill('#url-input', '/%2/ok?a=%E9')
      const faulty = page.locator('#url-parts tr:has(.fault) td:nth-child(2) samp')
      expect(await faulty.allTextContents()).toEqual(['%2', '%E9'])
    })
  })

  test('lets no direction mark into any result, and copies the real one', async () => {
    const all = '\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069'
    for (const written of [all, encode(all), encode(encode(all))]) {
      await paste('encode', `${written}\ud83d${written}`)
      await paste('decode', `${written}%E9${written}`)
      await paste(
        'url',
        `x://${written}@${written}:${written}/${written};${written}?${written}=%2${written}#${written}`,
      )
      const shown = await page.textContent('main')
      expect(shown).toContain('U+202E')
      expect(shown).not.toMatch(/\p{Bidi_Control}/u)
    }
    await page.fill('#url-input', '/invoice%E2%80%AEfdp.exe')
    expect((await rows('#url-parts'))[0][2]).toBe('invoiceU+202Efdp.exe')
    expect(await copy(button('segment, decoded'))).toBe('invoice\u202efdp.exe')
  })

  test('offers windows-1252 and other charsets for what is not UTF-8', async () => {
    await page.fill('#decode-input', '5% caf%E9')
    expect((await rows('#decode-result'))[0]).toEqual(['If it is windows-1252', '5% café'])
    await page.fill('#decode-input', 'caf%E9%80')
    await button('Read as windows-1252').click()
    expect((await rows('#decode-result'))[0]).toEqual(['Decoded', 'café€'])
    expect(await notices('decode')).toBe('')

    await page.selectOption('#decode-charset', 'gbk')
    await page.fill('#decode-input', '%D6%A7%B8%B6')
    expect((await rows('#decode-result'))[0]).toEqual(['Decoded', '支付'])
    await page.fill('#decode-input', '%D6')
    expect(await notices('decode')).toMatch(/INVALID_CHARSET/)

    await page.fill('#url-input', '?q=caf%E9+x')
    await button('Read as windows-1252').click()
    expect((await rows('#url-parts'))[1]).toEqual(['query value', 'caf%E9+x', 'café x'])
  })

  test('obeys the controls that Back restores', async () => {
    const visit = await openPage()
    await visit.goto(address)
    await visit.check('#decode-plus')
    await visit.selectOption('#url-charset', 'windows-1252')
    await visit.goto(`${address}/dist/index.js`)
    await visit.goBack()
    await expect.poll(() => visit.textContent('#decode-result samp')).toBe('café crème at 50% off')
    expect(await visit.isChecked('#decode-plus')).toBe(true)
    expect(await visit.inputValue('#url-charset')).toBe('windows-1252')
    expect(await visit.textContent('#url-parts')).toContain('FranÃ§ois')
    await visit.close()
  })

  test.each([
    ['é 50%off', 'STRAY_PERCENT', 4, '%'],
    ['%C3%A9%E9x', 'INVALID_UTF8', 6, '%E9'],
  ])('marks the fault in %s', async (text, code, offset, marked) => {
    await page.getByLabel('Text to decode').fill(text)
    expect(await page.textContent('#decode-notices code')).toBe(`${code} at offset ${offset}`)
    const pieces = await page.$eval('#decode-notices samp', (node) =>
      [...node.childNodes].map((n) => n.textContent),
    )
    expect(pieces).toEqual([text.slice(0, offset), marked, text.slice(offset + marked.length)])
    await page.getByLabel('Text to decode').fill('%41')
    expect(await notices('decode')).toBe('')
  })

  test('shows no stale result beside half of a surrogate pair', async () => {
    for (const section of ['encode', 'url']) {
      await paste(section, 'a\ud83d')
      expect(await notices(section)).toMatch(/LONE_SURROGATE at offset 1/)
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
    expect((await rows('#url-tools')).at(-1)).toEqual([
      'For an href in HTML source',
      expect.stringMatching(/UNSAFE_VALUE/),
    ])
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
