// The import graph, as docs/architecture.md draws it.
import { readdirSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { expect, test } from 'vitest'

/** A file may import from its own layer and from those before it. Folders in one string share a layer. */
const LAYERS = {
  'assembly/portable': ['bytes', 'values', 'formats', 'actions', 'run calls'],
  src: ['engine', 'codec', 'form url charset', 'http records', 'node index', 'adapters cli'],
}

const sourcesIn = (root) =>
  readdirSync(root, { recursive: true })
    .filter((name) => /(?<!\.d)\.ts$/.test(name))
    .map((name) => posix.join(root, name.replaceAll('\\', '/')))

const importsOf = (file) =>
  [...readFileSync(file, 'utf8').matchAll(/(?:from |import\()'(\.[^']+)'/g)].map(([, path]) =>
    posix.join(posix.dirname(file), path),
  )

test.each(Object.entries(LAYERS))('no import within %s points upward', (root, layers) => {
  const layerOf = (path) =>
    layers.findIndex((layer) => layer.split(' ').includes(path.slice(root.length + 1).split(/[./]/)[0]))
  for (const file of sourcesIn(root)) {
    expect(layerOf(file), file).toBeGreaterThanOrEqual(0)
    const upward = importsOf(file).filter((path) => path.startsWith(root) && layerOf(path) > layerOf(file))
    expect(upward, file).toEqual([])
  }
})

test('only src/engine knows an address', () => {
  for (const file of sourcesIn('src').filter((path) => !path.startsWith('src/engine/')))
    expect(importsOf(file).join(' '), file).not.toMatch(/assembly\/|engine\/core\//)
})

test('a format calls no transform', () => {
  for (const file of sourcesIn('assembly/portable/formats'))
    expect(readFileSync(file, 'utf8'), file).not.toMatch(/\b(?:convert|map|(?:en|de)codeValue)\(/)
})

test('no module of the kernels has a variable', () => {
  for (const file of sourcesIn('assembly'))
    expect(readFileSync(file, 'utf8'), file).not.toMatch(/^(?:export )?(?:let|var) /m)
})
