import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { encode, encodeUrl } from 'percent-codec'
import { type Browser, chromium, type Page } from 'playwright-core'
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { chromiumPath } from './browsers.ts'
import { DRIVERS, type DrivenPage } from './webdriver.ts'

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
    executablePath: chromiumPath(),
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
    const sets = calls.map((call) => /set: '(.+)'/.exec(call)?.[1])
    const prefixOf = (set) => (set === 'header-param' ? "UTF-8''" : '')
    expect(results.map(([, result]) => result)).toEqual(
      sets.map((set) => prefixOf(set) + encode(text, { set })),
    )
    expect(await copy(button('Copy: A file name'))).toBe("UTF-8''%C3%A9%F0%9F%98%80%20a%2Fb%25")
    expect(await marks('form', 'mark')).toEqual(['+', '%2F'])
    expect(await marks('path', 'mark.kept')).toEqual(['/'])
  })

  test('encodes the empty text, and warns of dots that no encoding makes safe in a path', async () => {
    await page.fill('#encode-input', '')
    expect((await rows('#encode-result')).at(-1)[1]).toBe("UTF-8''")
    await page.fill('#encode-input', '..')
    expect(await notices('encode')).toMatch(/another folder/)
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

  describe('splits before it decodes', () => {
    const form = 'company=R%26D&sum=1%2B1'
    const fields = async () =>
      (await rows('#url-parts')).filter(([part]) => /^query/.test(part)).map((row) => row[2])
    const FIELDS = ['company', 'R&D', 'sum', '1+1']

    test.each([form, ` ${form}\n`, `?${form}`, `/a?${form}`, `https://h.example/a?${form}#b`, encode(form)])(
      '%j in Decode',
      async (text) => {
        for (const plus of [false, true]) {
          await page.setChecked('#decode-plus', plus)
          await page.fill('#decode-input', text)
          expect(/take it apart/.test(await notices('decode'))).toBe(text.includes('='))
          await button(/^Take this/, '#decode-result').click()
          expect(await fields()).toEqual(FIELDS)
        }
      },
    )

    test('a form in the URL box, where "/", "?" and "#" are data', async () => {
      await page.fill('#url-input', `${form}&to=/a?b#c&flag`)
      expect(await fields()).toEqual([...FIELDS, 'to', '/a?b#c', 'flag'])
      expect(await notices('url')).toMatch(/fields of a form/)
      expect(await page.isVisible('#url-tools')).toBe(false)
    })

    test.each([`https://h.example/track/${form}`, `/#${form}`])('the fields within %s', async (text) => {
      await page.fill('#url-input', text)
      await button('Take this query apart', '#url-parts').click()
      expect(await fields()).toEqual(FIELDS)
    })
  })

  test('Back loses neither a link that was pasted since, nor its charset', async () => {
    await page.fill('#url-input', '/?to=%2Fa')
    await button('Take this link apart').click()
    await page.fill('#url-input', '/%D6%D0')
    await page.selectOption('#url-charset', 'gbk')
    await page.click('#url-back')
    expect(await page.inputValue('#url-input')).toBe('/?to=%2Fa')
    expect(await page.inputValue('#url-charset')).toBe('utf-8')
    await button('Forward to the next URL').click()
    expect(await rows('#url-parts')).toEqual([['segment', '%D6%D0', '中']])
  })

  test.each([
    ['mailto:a+b@h.example?subject=1+1', '1+1'],
    ['SMS:+15550100?body=1+1', '1+1'],
    ['app://open?q=1+1', '1 1'],
  ])('reads the + in %s as its scheme does', async (text, value) => {
    await page.fill('#url-input', text)
    expect((await rows('#url-parts')).at(-1)).toEqual(['query value', '1+1', value])
  })

  test('decodes every layer, or says that it stopped', async () => {
    for (const [section, start] of [
      ['decode', ''],
      ['url', '?a='],
    ]) {
      const results = page.locator(`#${section}-result`)
      await page.fill(`#${section}-input`, `${start}%${'25'.repeat(19)}41`)
      expect(await results.textContent()).toMatch(/ecoded 20 times[^%]*ACopy/)
      expect(await results.textContent()).not.toMatch(/escapes remain/)
      await paste(section, `${start}%${'25'.repeat(100_000)}41`)
      expect(await results.textContent()).toMatch(/stops after 20 times, and escapes remain/)
    }
  })

  describe.each([
    ['decode', '#decode-result'],
    ['url', '#url-parts'],
  ])('a charset in the %s box', (section, table) => {
    const readings = async () => (await rows(table)).map((row) => row.at(-1))

    test('that was a guess gives way to UTF-8', async () => {
      await page.fill(`#${section}-input`, 'caf%E9')
      await button('Read as windows-1252').click()
      await page.fill(`#${section}-input`, 'th%E9')
      expect((await readings())[0]).toBe('thé')
      await page.fill(`#${section}-input`, 'caf%C3%A9')
      expect((await readings())[0]).toBe('café')
      expect(await page.inputValue(`#${section}-charset`)).toBe('utf-8')
    })

    test.each(['caf%C3%A9', 'caf%25C3%25A9'])('that was chosen stays, with a notice for %s', async (text) => {
      await page.selectOption(`#${section}-charset`, 'windows-1252')
      await page.fill(`#${section}-input`, text)
      expect(await page.textContent(table)).toContain('cafÃ©')
      expect(await notices(section)).toMatch(/read as windows-1252, but it looks like UTF-8/)
      await button('Read as utf-8').click()
      expect(await page.textContent(table)).toContain('café')
      expect(await notices(section)).toBe('')
    })
  })

  test('takes a link apart in the charset that it was read in', async () => {
    await page.fill('#decode-input', '/?q=caf%E9')
    await button('Read as windows-1252').click()
    await button('Take this link apart', '#decode-result').click()
    expect((await rows('#url-parts')).at(-1)[2]).toBe('café')

    await page.selectOption('#decode-charset', 'utf-8')
    await page.selectOption('#url-charset', 'gbk')
    await page.fill('#decode-input', '/?q=th%C3%A9')
    await button('Take this link apart', '#decode-result').click()
    expect((await rows('#url-parts')).at(-1)[2]).toBe('thé')
  })

  test('reads a UTF-8 path beside a query in another charset', async () => {
    await page.fill('#url-input', '/th%C3%A9?q=caf%E9')
    await button('Read as windows-1252').click()
    expect(await copy(button('segment, as UTF-8'))).toBe('thé')
    expect((await rows('#url-parts')).at(-1)[2]).toBe('café')
  })

  test('gives a finger 44 pixels of every control on a phone', async () => {
    await page.fill('#decode-input', `/caf%E9${'a'.repeat(500)}`)
    await button('Take this link apart').click()
    const heights = await page
      .locator('button:visible, select, label.choice')
      .evaluateAll((controls) => controls.map((control) => control.getBoundingClientRect().height))
    expect(Math.min(...heights)).toBe(44)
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

describe.each(Object.keys(DRIVERS))('in %s', (name) => {
  let page: DrivenPage

  beforeAll(async () => {
    const home = mkdtempSync(join(tmpdir(), 'playground-'))
    page = await DRIVERS[name](home, new URL(address))
    return async () => {
      await page.close()
      rmSync(home, { recursive: true, force: true, maxRetries: 5 })
    }
  })

  const read = (selector, property = 'textContent') =>
    page.evaluate((selector, property) => document.querySelector(selector)[property], selector, property)
  const eventually = (selector, property?) => expect.poll(() => read(selector, property), { timeout: 60_000 })

  beforeEach(async () => {
    await page.goto(`${address}/examples/playground/`)
    await eventually('#engine').toBe('WebAssembly SIMD')
  })

  async function copy(label) {
    await page.click(`[aria-label^="${label}"]`)
    await eventually('#copy-status').toBe('Copied')
  }

  async function pasteInto(section) {
    await page.click(`#${section}-input`)
    await page.control('a')
    await page.control('v')
  }

  test('copies a result, which then pastes', async () => {
    await copy('Copy: Decoded')
    await pasteInto('encode')
    await eventually('#encode-result samp').toBe('caf%C3%A9%2Bcr%C3%A8me%20at%2050%25%20off')
  })

  test.each([
    ['prose', 'Un été (1+1), ou deux? '.repeat(4400)],
    ['a query', `/?${Array.from({ length: 16_000 }, (_, id) => `id=${id}`).join('&')}`],
  ])('copies and pastes 200 KB of %s, whole', async (_, text) => {
    expect(encode(text).length).toBeGreaterThan(190_000)
    await page.evaluate((text) => {
      const input = document.querySelector('#encode-input')
      input.value = text
      input.dispatchEvent(new Event('input', { bubbles: true }))
    }, text)
    await copy('Copy: A query value')
    await pasteInto('decode')
    await eventually('#decode-input', 'value').toBe(encode(text))
    await copy('Copy: Decoded')
    await pasteInto('url')
    await eventually('#url-input', 'value').toBe(text)
    await page.type('x')
    await eventually('#url-input', 'value').toBe(`${text}x`)
    expect(await read('#url-tools samp')).toBe(encodeUrl(text).slice(0, 400))
    expect(await page.evaluate(() => document.querySelectorAll('*').length)).toBeLessThan(4000)
  })
})
