// Real keys and clicks in three browsers. Playwright cannot drive Debian's Firefox and WebKit, so they get WebDriver:
// https://www.w3.org/TR/webdriver2/
import { readFileSync } from 'node:fs'
import { connect } from 'node:net'
import { vi } from 'vitest'
import { freePort, launch } from './background.ts'
import { launchChromium, launchFirefox, webKitPath } from './browsers.ts'

type Point = { x: number; y: number }

export interface Driver {
  goto(url: string): Promise<unknown>
  back(): Promise<unknown>
  /** Awaits the expression in the page. */
  evaluate(expression: string): Promise<string>
  /** Presses a key, or several at once as in `Control+a`. */
  press(keys: string): Promise<unknown>
  /** Presses the mouse's button at one point of the viewport, moves through any others, and lets go. */
  drag(from: Point, ...path: Point[]): Promise<unknown>
  close(): Promise<unknown>
}

/** Each command's path in WebDriver, and its name in Marionette, which is how Firefox speaks WebDriver. */
const COMMANDS = {
  url: 'Navigate',
  back: 'Back',
  'execute/sync': 'ExecuteScript',
  actions: 'PerformActions',
}

type Send = (command: keyof typeof COMMANDS, parameters: object) => Promise<unknown>

const STARTING = { timeout: 120_000, interval: 200 }
const KEYS = { Control: '\ue009', Enter: '\ue006', Space: ' ', Tab: '\ue004' }
/** A phone's screen. Firefox and WebKit keep their windows somewhat wider. */
const SCREEN = { width: 320, height: 640 }

function driverOf(send: Send, close: Driver['close']): Driver {
  const act = (type: string, actions: object[]) => send('actions', { actions: [{ type, id: type, actions }] })
  const moveTo = (point: Point) => ({ type: 'pointerMove', duration: 0, ...point })
  return {
    close,
    goto: (url) => send('url', { url }),
    back: () => send('back', {}),
    evaluate: (expression) =>
      send('execute/sync', { script: `return ${expression}`, args: [] }) as Promise<string>,
    press(keys) {
      const values = keys.split('+').map((key) => KEYS[key] ?? key)
      const each = (type: string) => values.map((value) => ({ type, value }))
      return act('key', [...each('keyDown'), ...each('keyUp').reverse()])
    },
    drag: (from, ...path) =>
      act('pointer', [
        moveTo(from),
        { type: 'pointerDown', button: 0 },
        ...path.map(moveTo),
        { type: 'pointerUp', button: 0 },
      ]),
  }
}

/** `setUp` runs in each page before its own scripts. */
async function driveChromium(setUp?: () => void): Promise<Driver> {
  const browser = await launchChromium()
  const page = await browser.newPage({ viewport: SCREEN })
  if (setUp) await page.addInitScript(setUp)
  return {
    close: () => browser.close(),
    goto: (url) => page.goto(url),
    back: () => page.goBack(),
    evaluate: (expression) => page.evaluate(expression),
    press: (keys) => page.keyboard.press(keys),
    async drag(from, ...path) {
      await page.mouse.move(from.x, from.y)
      await page.mouse.down()
      for (const { x, y } of path) await page.mouse.move(x, y)
      await page.mouse.up()
    },
  }
}

/** https://firefox-source-docs.mozilla.org/remote/marionette/Protocol.html */
async function marionette(port: number) {
  const socket = connect(port, '127.0.0.1').setEncoding('latin1')
  const chunks = socket[Symbol.asyncIterator]()
  let id = 0

  /** A message is its length in bytes, a colon and JSON. Only one is ever on its way. */
  async function receive() {
    let text = ''
    while (true) {
      const { value, done } = await chunks.next()
      if (done) throw new Error('Firefox closed the connection')
      text += value
      const json = text.slice(text.indexOf(':') + 1)
      if (json.length === Number.parseInt(text, 10)) return JSON.parse(Buffer.from(json, 'latin1').toString())
    }
  }

  await receive()
  return async (name: string, parameters: object) => {
    const json = JSON.stringify([0, ++id, `WebDriver:${name}`, parameters])
    socket.write(`${Buffer.byteLength(json)}:${json}`)
    const [, , error, result] = await receive()
    if (error) throw new Error(`${error.error}: ${error.message}`)
    return result
  }
}

/** Each starts a browser with its profile in the folder `home`. */
export const DRIVERS = {
  Chromium: () => driveChromium(),

  'Chromium without Wasm': () => driveChromium(() => Reflect.deleteProperty(globalThis, 'WebAssembly')),

  async Firefox(home: string, address: URL) {
    const close = await launchFirefox(home, address, '--marionette')
    const port = await vi.waitFor(
      () => JSON.parse(readFileSync(`${home}/MarionetteActivePort`, 'utf8')),
      STARTING,
    )
    const call = await marionette(port)
    await call('NewSession', {})
    await call('SetWindowRect', SCREEN)
    return driverOf(async (command, parameters) => (await call(COMMANDS[command], parameters))?.value, close)
  },

  async WebKit(home: string) {
    const port = await freePort()
    const close = await launch('xvfb-run', ['--auto-servernum', 'WebKitWebDriver', `--port=${port}`], home)
    async function post(path: string, body: object) {
      const response = await fetch(`http://127.0.0.1:${port}/${path}`, {
        method: 'POST',
        body: JSON.stringify(body),
      })
      const { value } = await response.json()
      if (!response.ok) throw new Error(`${value.error}: ${value.message}`)
      return value
    }
    await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/status`), STARTING)
    const alwaysMatch = { 'webkitgtk:browserOptions': { binary: webKitPath(), args: ['--automation'] } }
    const { sessionId } = await post('session', { capabilities: { alwaysMatch } })
    await post(`session/${sessionId}/window/rect`, SCREEN)
    return driverOf((command, parameters) => post(`session/${sessionId}/${command}`, parameters), close)
  },
}
