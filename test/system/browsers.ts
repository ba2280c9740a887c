// Each browser opens one address with a fresh profile, and gives a function that closes it.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, writeFileSync } from 'node:fs'
import { chromium } from 'playwright-core'
import type { App } from './installed.ts'

/** A browser is many processes, so it gets a group of its own. */
async function launch(command: string, args: string[], home: string) {
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home }
  const child = spawn(command, args, { env, detached: true, stdio: 'ignore' })
  await once(child, 'spawn')
  const exited = once(child, 'exit')
  return async () => {
    process.kill(-child.pid, 'SIGTERM')
    await exited
  }
}

/** What Firefox would fetch unasked is off. Anything else goes to the test's own server as a proxy, which refuses it. */
const firefoxPreferences = (port: number) => ({
  'app.normandy.enabled': false,
  'app.update.enabled': false,
  'browser.newtabpage.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'network.proxy.allow_bypass': false,
  'network.proxy.failover_direct': false,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': port,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': port,
  'network.proxy.type': 1,
  'network.trr.mode': 5,
})

const find = (app: App, script: string) => app.run('sh', ['-c', script]).trim().split('\n')[0]

export const BROWSERS = {
  async Chromium(app: App, address: URL) {
    // Playwright switches the background networking off.
    const executablePath = process.env.CHROMIUM ?? find(app, 'command -v chromium')
    const browser = await chromium.launch({ executablePath, args: ['--disable-quic'] })
    await (await browser.newPage()).goto(address.href)
    return () => browser.close()
  },

  Firefox(app: App, address: URL) {
    const home = mkdtempSync(app.path('firefox-'))
    const lines = Object.entries(firefoxPreferences(Number(address.port))).map(
      ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
    )
    writeFileSync(`${home}/user.js`, lines.join(''))
    const args = ['--headless', '--no-remote', '--profile', home, address.href]
    return launch(process.env.FIREFOX ?? 'firefox-esr', args, home)
  },

  /** WebKitGTK's own small browser, which fetches nothing unasked, but needs a display. */
  WebKit(app: App, address: URL) {
    const program = process.env.MINIBROWSER ?? find(app, 'ls /usr/lib/*/webkit2gtk-*/MiniBrowser')
    return launch('xvfb-run', ['--auto-servernum', program, address.href], mkdtempSync(app.path('webkit-')))
  },
}
