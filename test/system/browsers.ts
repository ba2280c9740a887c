// Each browser opens one address with a fresh profile, and gives a function that closes it.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, writeFileSync } from 'node:fs'
import { chromium } from 'playwright-core'
import { launch } from './background.ts'
import type { App } from './installed.ts'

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
  // A driver's port, if one is asked for, is any that is free.
  'marionette.port': 0,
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

const find = (script: string) =>
  execFileSync('sh', ['-c', script], { encoding: 'utf8' }).trim().split('\n')[0]

/** Playwright switches the background networking off. */
export const launchChromium = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? find('command -v chromium'),
    args: ['--disable-gpu', '--disable-quic'],
  })

/** WebKitGTK's own small browser, which fetches nothing unasked, but needs a display. */
export const webKitPath = () => process.env.MINIBROWSER ?? find('ls /usr/lib/*/webkit2gtk-*/MiniBrowser')

export function launchFirefox(home: string, address: URL, ...flags: string[]) {
  const lines = Object.entries(firefoxPreferences(Number(address.port))).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  )
  writeFileSync(`${home}/user.js`, lines.join(''))
  const args = ['--headless', '--no-remote', '--profile', home, ...flags, address.href]
  return launch(process.env.FIREFOX ?? 'firefox-esr', args, home)
}

export const BROWSERS = {
  async Chromium(_: App, address: URL) {
    const browser = await launchChromium()
    await (await browser.newPage()).goto(address.href)
    return () => browser.close()
  },

  Firefox: (app: App, address: URL) => launchFirefox(mkdtempSync(app.path('firefox-')), address),

  WebKit: (app: App, address: URL) =>
    launch('xvfb-run', ['--auto-servernum', webKitPath(), address.href], mkdtempSync(app.path('webkit-'))),
}
