// The playground as its tests use it, in any browser.
import { expect, vi } from 'vitest'
import type { Driver } from '../webdriver.ts'

type Section = 'encode' | 'decode' | 'url'

const WAITING = { timeout: 20_000, interval: 10 }

/** Notes errors, requests and what is copied. Only Chromium lets a test read the clipboard itself. */
function watch() {
  window.problems = []
  window.addEventListener('error', ({ message }) => window.problems.push(message))
  window.addEventListener('unhandledrejection', ({ reason }) => window.problems.push(`${reason}`))
  window.addEventListener('securitypolicyviolation', (event) =>
    window.problems.push(event.effectiveDirective),
  )
  performance.clearResourceTimings()
  const write = navigator.clipboard.writeText.bind(navigator.clipboard)
  navigator.clipboard.writeText = async (text) => {
    window.copied = await write(text).then(() => text)
  }
}

export class Page {
  driver: Driver
  address: string

  /** Runs a function in the page. As JSON, a lone surrogate gets through every driver. */
  async run(script, ...args) {
    const call = `(${script})(...${JSON.stringify(args)})`
    return JSON.parse(
      await this.driver.evaluate(`Promise.resolve(${call}).then((x) => JSON.stringify([x]))`),
    )[0]
  }

  async open() {
    await this.driver.goto(this.address)
    await this.adopt()
  }

  /** Waits for a page that has been loaded anew, and watches it. */
  async adopt() {
    await vi.waitUntil(() => this.count('#url-share tbody tr'), WAITING)
    await this.run(watch)
  }

  /** It is quicker than `open`, but leaves the URL box's history. */
  reset = () =>
    this.run(() => {
      for (const control of document.querySelectorAll('textarea, input, select')) {
        if (control.matches('select')) control.selectedIndex = 0
        else if (control.matches('input')) control.checked = false
        else control.value = control.defaultValue
        control.dispatchEvent(new Event('change'))
      }
      for (const section of document.querySelectorAll('section')) section.dispatchEvent(new Event('input'))
    })

  takeProblems = () =>
    this.run(() => {
      const requests = performance.getEntriesByType('resource').map(({ name }) => name)
      performance.clearResourceTimings()
      return [...window.problems.splice(0), ...requests]
    })

  eventually = (read: () => unknown) => expect.poll(read, WAITING)

  all = (selector: string, property = 'textContent') =>
    this.run(
      (selector, property) => [...document.querySelectorAll(selector)].map((node) => node[property]),
      selector,
      property,
    )
  text = async (selector: string) => (await this.all(selector))[0]
  value = async (selector: string) => (await this.all(selector, 'value'))[0]
  count = async (selector: string) => (await this.all(selector, 'tagName')).length
  isVisible = async (selector: string) => (await this.all(selector, 'offsetHeight'))[0] > 0
  notices = (section: Section) => this.text(`#${section}-notices`)
  focused = () => this.run(() => document.activeElement.ariaLabel ?? document.activeElement.id)
  overflow = () => this.run(() => document.documentElement.scrollWidth - document.documentElement.clientWidth)

  /** Each row's heading, then the first result of each cell. */
  rows = (selector: string) =>
    this.run(
      (selector) =>
        [...document.querySelectorAll(`${selector} tbody tr:has(th)`)].map((line) =>
          [...line.cells].map(
            (cell, i) => (i ? cell.querySelector('samp, small') : cell.firstChild).textContent,
          ),
        ),
      selector,
    )

  paste = (section: Section, text: string) => this.set(`#${section}-input`, text)
  choose = (section: Section, charset: string) => this.set(`#${section}-charset`, charset)

  private set = (selector: string, value: string) =>
    this.run(
      (selector, value) => {
        const control = document.querySelector(selector)
        control.value = value
        for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }))
      },
      selector,
      value,
    )

  /** Scrolls to the first match that has this in its name, and gives its place. */
  locate = (selector: string, name = '') =>
    this.run(
      async (selector, name) => {
        // WebKit scrolls to what has taken the focus only with the next frame, which is over when another starts.
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame)
        const nodes = [...document.querySelectorAll(selector)]
        const node = nodes.find((node) => (node.ariaLabel ?? node.textContent).includes(name))
        if (!node?.offsetHeight) throw new Error(`No ${selector} "${name}" is shown`)
        node.scrollIntoView({ block: 'center' })
        const { left, top, right, bottom } = node.getBoundingClientRect()
        return [left, top, right, bottom].map(Math.round)
      },
      selector,
      name,
    )

  async click(selector: string, name?: string) {
    const [left, top, right, bottom] = await this.locate(selector, name)
    await this.driver.drag({ x: (left + right) >> 1, y: (top + bottom) >> 1 })
  }

  press = (name: string, within = 'main') => this.click(`${within} button`, name)

  /** What the button that was just pressed has copied. */
  async copied() {
    await this.eventually(() => this.text('#copy-status')).toBe('Copied')
    return this.run(() => {
      document.querySelector('#copy-status').textContent = ''
      return window.copied
    })
  }

  async copy(name: string) {
    await this.press(name)
    return this.copied()
  }

  /** With real keys, from the real clipboard. */
  async pasteCopied(section: Section) {
    await this.click(`#${section}-input`)
    await this.driver.press('Control+a')
    await this.driver.press('Control+v')
  }
}
