// Each way to install that the README gives.
import { symlinkSync } from 'node:fs'
import { beforeAll, describe, expect, test } from 'vitest'
import { App, expectConformance, ON_WASM, root } from './installed.ts'
import { Repository } from './repository.ts'

const NPM_INSTALL = ['install', '--prefer-offline', '--no-audit', '--no-fund']

const repository = new Repository()

function expectWorking(app: App) {
  expectConformance(app.run(process.execPath, ['import.js']), ON_WASM)
  expect(app.run(app.path('node_modules/.bin/percent-codec'), ['encode', '--text', 'a b'])).toBe('a%20b\n')
}

function expectWorkingWithPlugAndPlay(app: App) {
  const yarn = (...args) => app.manage('Yarn 4', ...args)
  for (const script of ['import.js', 'require.cjs']) expectConformance(yarn('node', script), ON_WASM)
  expect(yarn('percent-codec', 'encode', '--text', 'a b')).toBe('a%20b\n')
}

describe('the tarball that npm pack makes in a clone', () => {
  const clone = new App()
  const [npm, strict, pnpm, classic, berry] = [new App(), new App(), new App(), new App(), new App()]
  let tarball = ''

  beforeAll(() => {
    clone.run('git', ['clone', '--quiet', repository.url, 'source'])
    symlinkSync(`${root}node_modules`, clone.path('source/node_modules'))
    tarball = clone.pack('./source')
  })

  test('leaves the clone as it was', () => {
    expect(clone.run('git', ['-C', 'source', 'diff'])).toBe('')
  })

  test('installs with npm, which warns of a script that it does not run', () => {
    expect(npm.manage('npm', ...NPM_INSTALL, tarball)).toMatch(/warn.*prepare/)
    expectWorking(npm)
  })

  test('is refused by npm with strict scripts, and installs once its script is denied', () => {
    const install = () => strict.manage('npm', ...NPM_INSTALL, '--strict-allow-scripts', tarball)
    expect(install).toThrow('allowScripts')
    strict.write(
      'package.json',
      JSON.stringify({ type: 'module', allowScripts: { [`file:${tarball}`]: false } }),
    )
    expect(install()).not.toMatch(/warn.*script/i)
    expectWorking(strict)
  })

  test('installs with pnpm', () => {
    pnpm.manage('pnpm', 'add', tarball)
    expectWorking(pnpm)
  })

  test('installs with Yarn 1', () => {
    classic.manage('Yarn 1', 'add', tarball)
    expectWorking(classic)
  })

  test('installs with Yarn 4', () => {
    berry.manage('Yarn 4', 'add', tarball)
    expectWorkingWithPlugAndPlay(berry)
  })

  describe.each([
    ['express@4.17.1', 'fastify@4.0.0', 'koa@2.14.0'],
    ['express@5.0.0-beta.1', 'fastify@3.29.5', 'koa@3.0.0-alpha.1'],
  ])('beside %s, %s and %s', (...frameworks) => {
    const project = new App()

    test('installs', () => {
      project.install('--save-exact', ...frameworks)
      project.install('--strict-peer-deps', tarball)
      expectWorking(project)
    })
  })
})

describe('a git URL', () => {
  const [npm, strict, pnpm, classic, berry] = [new App(), new App(), new App(), new App(), new App()]

  test('is built by npm', () => {
    npm.manage('npm', ...NPM_INSTALL, repository.url)
    expectWorking(npm)
  })

  test('is built by Yarn 1', () => {
    classic.manage('Yarn 1', 'add', repository.url)
    expectWorking(classic)
  })

  // These three leave the build to npm, as above, so they only have to show that it runs.
  const prebuilt = new Repository({ isPrebuilt: true })

  test('is refused by npm with strict scripts, and built once it is allowed', () => {
    const install = () => strict.manage('npm', ...NPM_INSTALL, '--strict-allow-scripts', prebuilt.url)
    expect(install).toThrow('allowScripts')
    strict.write('package.json', JSON.stringify({ type: 'module', allowScripts: { [prebuilt.url]: true } }))
    install()
    expectWorking(strict)
  })

  test('is refused by pnpm, and built once it is allowed', () => {
    const add = () => pnpm.manage('pnpm', 'add', prebuilt.url)
    expect(add).toThrow('allowBuilds')
    pnpm.write(
      'pnpm-workspace.yaml',
      `allowBuilds: { "percent-codec@git+${prebuilt.url}#${prebuilt.commit}": true }`,
    )
    add()
    expectWorking(pnpm)
  })

  test('is refused by Yarn 4, and built once it is allowed', () => {
    const add = () => berry.manage('Yarn 4', 'add', `percent-codec@${prebuilt.url}`)
    expect(add).toThrow('approvedGitRepositories')
    berry.write('.yarnrc.yml', `approvedGitRepositories: ["${prebuilt.url}"]`)
    add()
    expectWorkingWithPlugAndPlay(berry)
  })
})
