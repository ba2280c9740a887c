// percent-codec/qs as it is installed: under qs's own tests, and in the place of qs.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { App, root } from './installed.ts'

const manual = readFileSync(`${root}docs/qs.md`, 'utf8')
const ENGINES = ['wasm', 'js']
const onEngine = (name) => (name === 'js' ? ['--import=data:text/javascript,WebAssembly.Module=null'] : [])

const TEST_TOOLS = [
  ...['tape@5.11.0', 'es-value-fixtures@1.7.1', 'for-each@0.3.5', 'has-bigints@1.1.0', 'has-proto@1.2.0'],
  ...[
    'has-override-mistake@1.0.1',
    'has-property-descriptors@1.0.2',
    'has-symbols@1.1.0',
    'iconv-lite@0.5.2',
  ],
  ...['mock-property@1.1.2', 'object-inspect@1.14.0', 'safer-buffer@2.1.2'],
]

/** For each row of the manual's table, words from each assertion that fails because of it. */
const PINNED = {
  'A list of more than 20 items': ['appended values land at indices 21 and 22', 'the 22nd value is appended'],
  'A bad escape': ['next to a lone % is not decoded', 'next to an invalid one is not decoded'],
  'A raw `]=` in a value': [
    'literal brackets after the first `=`',
    'a literal `]=` after encoded brackets',
    'an encoded bracket that splits as the delimiter',
  ],
  'The modules under `qs/lib`': ['only the first duplicate goes through `utils.combine`'],
}

describe('by its own name', () => {
  const app = App.fromTarball()
  beforeAll(() => app.install(...TEST_TOOLS))

  test.each(ENGINES)("qs's own tests pass on %s, but for the listed differences", (name) => {
    const output = app.run(process.execPath, [
      ...onEngine(name),
      'qs-suite.cjs',
      `${root}node_modules/qs/test`,
    ])
    const { engine, assertions, failures } = JSON.parse(output)
    const pinned = Object.values(PINNED).flat()
    expect([engine, assertions]).toEqual([name, 1850])
    expect(failures.map((title) => pinned.find((words) => title.includes(words)) ?? title).sort()).toEqual(
      pinned.sort(),
    )
    for (const row of Object.keys(PINNED)) expect(manual).toContain(`\n| ${row}`)
  })

  test('require gives the shape of qs', () => {
    const shapeOf = (name) => {
      const code = `const qs = require('${name}')
        const kinds = (key, value) => (typeof value === 'function' ? 'function' : value)
        console.log(JSON.stringify([qs, qs.__esModule, Object.getOwnPropertyDescriptor(qs, 'parse')], kinds))`
      return app.run(process.execPath, ['--input-type=commonjs', '--eval', code])
    }
    expect(shapeOf('percent-codec/qs')).toBe(shapeOf(`${root}node_modules/qs`))
  })

  test('the types take what those of qs do', () => {
    const uses = `
      declare const [reading, writing]: [theirs.IParseOptions<true>, theirs.IStringifyOptions<theirs.BooleanOptional>]
      const options: [qs.IParseOptions<true>, qs.IStringifyOptions, qs.IParseBaseOptions] = [reading, writing, reading]
      export const parsed: theirs.ParsedQs = qs.parse('a', { depth: false, delimiter: /;/, comma: undefined })
      export const back: qs.ParsedQs = parsed
      export const loose: Record<string, unknown> = qs.parse({ a: 'b' }, options[0])
      export const fallbacks = (d: theirs.defaultDecoder, e: theirs.defaultEncoder): [qs.defaultDecoder, qs.defaultEncoder] => [d, e]
      export const standIn: Pick<typeof theirs, 'parse' | 'stringify'> = qs
      qs.parse('a', { decoder: (text, decode, charset, type) => (type === 'key' ? decode(text, decode, charset) : 1) })
      qs.stringify(1, { encoder: (text: string) => text, filter: (_, date: Date) => date, format: qs.formats.WHATWG })
      // @ts-expect-error
      export const typed: qs.ParsedQs = qs.parse('a', { decoder: Number })
      // @ts-expect-error
      qs.stringify({}, { arrayFormat: 'other' })`
    const imports = {
      'default.mts': "import qs from 'percent-codec/qs'",
      'namespace.mts': "import * as qs from 'percent-codec/qs'",
      'default.cts': "import qs from 'percent-codec/qs'",
      'required.cts': "import qs = require('percent-codec/qs')",
    }
    app.run('cp', ['-r', `${root}node_modules/@types/qs`, 'their-types'])
    for (const [file, line] of Object.entries(imports)) {
      app.write(file, `${line}\nimport type theirs from './their-types/index.js'\n${uses}`)
    }
    const flags = [
      '--noEmit',
      '--strict',
      '--exactOptionalPropertyTypes',
      '--module',
      'nodenext',
      '--lib',
      'es2022',
    ]
    expect(app.run(`${root}node_modules/.bin/tsc`, [...flags, ...Object.keys(imports)])).toBe('')
  })
})

describe('beneath a dependency that requires qs', () => {
  const app = App.fromTarball()
  // qs itself stops at 1,000 fields.
  const USE = `import read from 'dependent'
    import { engine } from 'percent-codec'
    console.log(read('a=%21&'.repeat(1500)).a.length, engine().name)`

  function expectOursIn(file) {
    for (const name of ENGINES)
      expect(app.run(process.execPath, [...onEngine(name), file])).toBe(`1500 ${name}\n`)
  }

  beforeAll(() => {
    mkdirSync(app.path('dependent'))
    app.write(
      'dependent/package.json',
      '{ "name": "dependent", "version": "1.0.0", "dependencies": { "qs": "6.13.0" } }',
    )
    app.write(
      'dependent/index.js',
      "const qs = require('qs'); module.exports = (query) => qs.parse(query, {})",
    )
    app.install(app.path(app.run('npm', ['pack', './dependent', '--silent']).trim()))
    app.write('use.js', USE)
    expect(app.run(process.execPath, ['use.js'])).toBe('1000 wasm\n')
  })

  const settingOf = (bundler) => JSON.parse(manual.match(`\\| ${bundler} \\| \`(.*)\``)[1])

  test("by esbuild's alias, in a bundle that has nothing of Node", async () => {
    await app.bundle({
      entryPoints: ['use.js'],
      outfile: 'esbuild.js',
      platform: 'browser',
      ...settingOf('esbuild'),
    })
    expectOursIn('esbuild.js')
  })

  test("by Vite's alias", () => {
    app.buildWithVite({
      ...settingOf('Vite'),
      build: { lib: { entry: 'use.js', formats: ['es'], fileName: 'vite' } },
    })
    expectOursIn('dist/vite.js')
  })

  test("by npm's overrides", () => {
    const manifest = JSON.parse(readFileSync(app.path('package.json'), 'utf8'))
    for (const [, file, text] of manual.matchAll(/^```(?:jsonc|cjs)\n\/\/ (\S+)\n(.*?)^```/gms)) {
      mkdirSync(dirname(app.path(file)), { recursive: true })
      writeFileSync(app.path(file), text)
    }
    const shown = JSON.parse(readFileSync(app.path('package.json'), 'utf8'))
    const dependencies = { ...manifest.dependencies, ...shown.dependencies }
    app.write('package.json', JSON.stringify({ ...manifest, ...shown, dependencies }))
    app.install()
    expectOursIn('use.js')
  })
})
