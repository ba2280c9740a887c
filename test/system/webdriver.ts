// Real keys and clicks in Firefox and WebKit, whose Debian builds Playwright cannot drive.
// https://www.w3.org/TR/webdriver2/
import { readFileSync } from 'node:fs'
import { connect } from 'node:net'
import { vi } from 'vitest'
import { freePort, launch } from './background.ts'
import { launchFirefox, webKitPath } from './browsers.ts'

/** Each command's path in WebDriver, and its name in Marionette, which is how Firefox speaks WebDriver. */
const COMMANDS = { url: 'Navigate', 'execute/sync': 'ExecuteScript', actions: 'PerformActions' }

type Send = (command: keyof typeof COMMANDS, parameters: object) => Promise<unknown>

const STARTING = { timeout: 120_000, interval: 200 }
const CONTROL = '\ue009'

function pageOf(send: Send, close: () => Promise<void>) {
  const evaluate = (script, ...args) =>
    send('execute/sync', { script: `return (${script})(...arguments)`, args })
  const act = (type: string, actions: object[]) => send('actions', { actions: [{ type, id: type, actions }] })
  const keys = (type: string, values: string[]) => values.map((value) => ({ type, value }))
  return {
    close,
    evaluate,
    goto: (url: string) => send('url', { url }),
    type: (key: string) => act('key', [...keys('keyDown', [key]), ...keys('keyUp', [key])]),
    control: (key: string) =>
      act('key', [...keys('keyDown', [CONTROL, key]), ...keys('keyUp', [key, CONTROL])]),
    async click(selector: string) {
      const origin = await evaluate((selector) => {
        const node = document.querySelector(selector)
        node.scrollIntoView({ block: 'center' })
        return node
      }, selector)
      await act('pointer', [
        { type: 'pointerMove', origin, x: 0, y: 0 },
        { type: 'pointerDown', button: 0 },
        { type: 'pointerUp', button: 0 },
      ])
    },
  }
}

export type DrivenPage = ReturnType<typeof pageOf>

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
  async Firefox(home: string, address: URL) {
    const close = await launchFirefox(home, address, '--marionette')
    const port = await vi.waitFor(
      () => JSON.parse(readFileSync(`${home}/MarionetteActivePort`, 'utf8')),
      STARTING,
    )
    const call = await marionette(port)
    await call('NewSession', {})
    return pageOf(async (command, parameters) => (await call(COMMANDS[command], parameters))?.value, close)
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
    return pageOf((command, parameters) => post(`session/${sessionId}/${command}`, parameters), close)
  },
}
