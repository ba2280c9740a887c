// When `npm run build` builds and when it does not, in a project whose two compilers only copy files.
import { chmodSync, readFileSync } from 'node:fs'
import { beforeEach, expect, test } from 'vitest'
import { App, root } from './installed.ts'

const app = new App()
const shell = (script: string) => app.run('sh', ['-ec', script])

/** Gives what the build has printed, which must not be on standard output. */
function build(variables = {}) {
  const PATH = `${app.path('bin')}:${process.env.PATH}`
  const args = ['-c', '"$@" 2>log', 'sh', process.execPath, `${root}scripts/build.js`]
  expect(app.run('sh', args, { PATH, ...variables })).toBe('')
  return readFileSync(app.path('log'), 'utf8')
}

beforeEach(() => {
  shell('rm -rf src assembly build dist')
  app.write(
    'package.json',
    '{ "scripts": { "build:wasm": "mkdir -p build && cp assembly/a.ts build/kernels.wasm" } }',
  )
  app.write('bin/tsup', '#!/bin/sh -e\nrm -rf dist; cp -r src dist; echo "built$SKIP_TYPES"; . src/hook')
  chmodSync(app.path('bin/tsup'), 0o755)
  for (const name of ['src/deep/a.ts', 'src/hook', 'assembly/a.ts']) app.write(name, '')
  expect(build({ SKIP_TYPES: '1' })).toMatch(/^built$/m)
})

test('nothing is built twice', () => {
  shell('touch src/deep/a.ts; echo more >README.md')
  expect(build()).toBe('')
})

test.each([
  'echo 1 >src/deep/a.ts; touch -t 200001010000 src/deep/a.ts',
  'mv src/deep/a.ts src/deep/b.ts',
  'rm src/deep/a.ts',
  'echo 1 >assembly/a.ts',
  'echo 1 >>tsup.config.ts',
  'echo 1 >>package-lock.json',
  'echo 1 >dist/deep/a.ts',
  'rm build/kernels.wasm',
])('it builds again after %s', (change) => {
  shell(change)
  expect(build()).toContain('built')
})

test('it builds again after an edit during the build', () => {
  app.write('src/hook', 'echo 1 >src/deep/a.ts')
  build()
  expect(build()).toContain('built')
})

test('a build that has failed is never taken for fresh', () => {
  app.write('src/hook', 'exit 1')
  expect(build).toThrow('Command failed')
  expect(build).toThrow('Command failed')
})
