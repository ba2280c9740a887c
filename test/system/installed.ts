// A scratch app with the package installed in it, as a user would have it.
import { execFileSync } from 'node:child_process'
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { afterAll, beforeAll, expect } from 'vitest'

export const root = fileURLToPath(new URL('../../', import.meta.url))

export class App {
  folder = ''
  tarball = ''

  /** Makes the folder before the file's tests, and removes it after them. */
  constructor() {
    beforeAll(() => {
      this.folder = realpathSync(mkdtempSync(join(tmpdir(), 'percent-codec-')))
      cpSync(join(root, 'test/system/app'), this.folder, { recursive: true })
      this.write('package.json', '{ "private": true, "type": "module" }')
    })
    afterAll(() => rmSync(this.folder, { recursive: true, force: true }))
  }

  /** An app that has installed the tarball of what is now in dist/. */
  static fromTarball(): App {
    const app = new App()
    beforeAll(() => {
      app.tarball = app.path(
        app.run('npm', ['pack', root, '--ignore-scripts', '--silent']).trim().split('\n').at(-1),
      )
      app.install(app.tarball)
    })
    return app
  }

  path = (name: string) => join(this.folder, name)

  write(name: string, text: string) {
    writeFileSync(this.path(name), text)
  }

  install(...specifiers: string[]) {
    this.run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', ...specifiers])
  }

  /** Returns a command's stdout, or throws with all of its output. */
  run(command: string, args: string[], variables = {}): string {
    // Under `npm run`, these would point a nested npm at the repository.
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^npm_(package|config_(local_)?prefix)/.test(name),
    )
    const env = { ...Object.fromEntries(inherited), NO_COLOR: '1', ...variables }
    try {
      return execFileSync(command, args, { cwd: this.folder, env, encoding: 'utf8', stdio: 'pipe' })
    } catch (error) {
      throw new Error(`${error.message}\n${error.stdout}`)
    }
  }

  bundle(options) {
    return build({ absWorkingDir: this.folder, bundle: true, format: 'esm', logLevel: 'silent', ...options })
  }

  buildWithVite(config) {
    this.write('vite.config.js', `export default ${JSON.stringify(config)}`)
    this.run(`${root}node_modules/.bin/vite`, ['build'])
  }
}

export const ON_WASM = { name: 'wasm' }
export const onJs = (reason: RegExp) => ({ name: 'js', reason: expect.stringMatching(reason) })

/** Checks the report of app/conformance.js, which may come as a line of JSON. */
export function expectConformance(output, engine, more = {}) {
  const { checks, ...report } = typeof output === 'string' ? JSON.parse(output) : output
  expect(report).toEqual({ engine, failures: [], ...more })
  expect(checks).toBeGreaterThan(3000)
}
