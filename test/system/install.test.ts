// Each way to install that the README gives.
import { cpSync } from 'node:fs'
import { basename } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { App, expectConformance, ON_WASM, root } from './installed.ts'

const STRICT_INSTALL = ['install', '--strict-allow-scripts', '--prefer-offline', '--no-audit', '--no-fund']

function expectWorking(app: App) {
  expectConformance(app.run(process.execPath, ['import.js']), ON_WASM)
  expect(app.run(app.path('node_modules/.bin/percent-codec'), ['encode', '--text', 'a b'])).toBe('a%20b\n')
}

describe('the tarball', () => {
  const app = new App()
  beforeAll(() => {
    app.tarball = app.pack(root, '--ignore-scripts')
  })

  test('needs no script, so npm 11 has nothing to warn of', () => {
    expect(app.manage('npm', ...STRICT_INSTALL, app.tarball)).not.toMatch(/warn.*script/i)
    expectWorking(app)
  })

  describe.each([
    ['express@4.17.1', 'fastify@4.0.0', 'koa@2.14.0'],
    ['express@5.0.0-beta.1', 'fastify@3.29.5', 'koa@3.0.0-alpha.1'],
  ])('beside %s, %s and %s', (...hosts) => {
    const project = new App()

    test('installs', () => {
      project.install('--save-exact', ...hosts)
      project.install('--strict-peer-deps', app.tarball)
      expectWorking(project)
    })
  })
})

describe('a git URL', () => {
  const app = new App()
  const url = () => `git+file://${app.path('source')}`

  beforeAll(() => {
    const built = ['.git', 'node_modules', 'dist', 'build']
    cpSync(root, app.path('source'), { recursive: true, filter: (path) => !built.includes(basename(path)) })
    const git = (...args) =>
      app.run('git', ['-C', 'source', '-c', 'user.name=test', '-c', 'user.email=', ...args])
    git('init')
    git('add', '.')
    git('commit', '--no-gpg-sign', '--message', 'The working tree')
  })

  test('is built by npm install', () => {
    app.manage('npm', ...STRICT_INSTALL, url())
    expectWorking(app)
  })

  describe('is built by npm pack', () => {
    const [pnpm, classic, berry] = [new App(), new App(), new App()]
    beforeAll(() => {
      app.tarball = app.pack(url())
    })

    test('for pnpm', () => {
      pnpm.manage('pnpm', 'add', app.tarball)
      expectWorking(pnpm)
    })

    test('for Yarn 1', () => {
      classic.manage('Yarn 1', 'add', app.tarball)
      expectWorking(classic)
    })

    test("for Yarn 4, with Plug'n'Play", () => {
      const yarn = (...args) => berry.manage('Yarn 4', ...args)
      yarn('add', app.tarball)
      for (const script of ['import.js', 'require.cjs']) expectConformance(yarn('node', script), ON_WASM)
      expect(yarn('percent-codec', 'encode', '--text', 'a b')).toBe('a%20b\n')
    })
  })
})
