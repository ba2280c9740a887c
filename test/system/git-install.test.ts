import { cpSync } from 'node:fs'
import { basename } from 'node:path'
import { expect, test } from 'vitest'
import { App, expectConformance, ON_WASM, root } from './installed.ts'

const app = new App()

test('an install from a git URL builds the package', () => {
  const built = ['.git', 'node_modules', 'dist', 'build']
  cpSync(root, app.path('source'), { recursive: true, filter: (path) => !built.includes(basename(path)) })
  const git = (...args) =>
    app.run('git', ['-C', 'source', '-c', 'user.name=test', '-c', 'user.email=', ...args])
  git('init')
  git('add', '.')
  git('commit', '--no-gpg-sign', '--message', 'The working tree')

  app.install(`git+file://${app.path('source')}`)
  expectConformance(app.run(process.execPath, ['import.js']), ON_WASM)
  expect(app.run(app.path('node_modules/.bin/percent-codec'), ['encode', '--text', 'a b'])).toBe('a%20b\n')
})
