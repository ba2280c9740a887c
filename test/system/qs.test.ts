// percent-codec/qs as it is installed: under qs's own tests, and in the place of qs.
import { readFileSync } from 'node:fs'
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
  'A setter for an index on `Array.prototype`': ['a sparse array longer than arrayLimit', 'no hole was read'],
  'The modules under `qs/lib`': ['only the first duplicate goes through `utils.combine`'],
}

const TYPE_NAMES = [
  ...['IParseOptions', 'IParseBaseOptions', 'IStringifyOptions', 'IStringifyBaseOptions'],
  ...['defaultDecoder', 'defaultEncoder', 'ParsedQs', 'BooleanOptional'],
  ...['IParseOptions', 'IParseDynamicOptions', 'IStringifyOptions', 'IStringifyDynamicOptions'].flatMap(
    (name) => ['true', 'false', 'boolean | undefined'].map((dots) => `${name}<${dots}>`),
  ),
]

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

  test('the types take what those of qs do, and the other way round', () => {
    const uses = `
      declare const [reading, writing]: [theirs.IParseOptions<true>, theirs.IStringifyOptions<theirs.BooleanOptional>]
      const options: [qs.IParseOptions<true>, StringifyOptions, qs.IParseBaseOptions] = [reading, writing, reading]
      ${TYPE_NAMES.map((name, i) => `export const both${i} = (a: qs.${name}, b: theirs.${name}): [theirs.${name}, qs.${name}] => [a, b]`).join('\n')}
      export const pass = (read: qs.IParseOptions<boolean>, write: qs.IStringifyOptions<boolean>) => qs.stringify(qs.parse('', read), write)
      export const parts: [typeof qs.parse, typeof qs.stringify] = [parse, stringify]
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
    const parts = `import type { StringifyOptions } from 'percent-codec/qs'
      import parse from 'percent-codec/qs/lib/parse'
      import stringify from 'percent-codec/qs/lib/stringify.js'`
    app.run('cp', ['-r', `${root}node_modules/@types/qs`, 'their-types'])
    for (const [file, line] of Object.entries(imports)) {
      app.write(file, `${line}\n${parts}\nimport type theirs from './their-types/index.js'\n${uses}`)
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
  // qs itself stops at 1,000 fields, and the release that is asked for has no format WHATWG.
  const DEPENDENT = `const query = 'a=%21&'.repeat(1500)
    let written = 'refused'
    try { written = require('qs/lib/stringify')({ a: '~ ' }, { format: 'WHATWG' }) } catch {}
    module.exports = [require('qs').parse(query).a.length, require('qs/lib/parse.js')(query).a.length, written]`
  const USE = `import results from 'dependent'
    import { engine } from 'percent-codec'
    console.log(results.join(' '), engine().name)`
  const RELEASE = /qs@(npm:)?6\.13\.0(?!\))/
  let dependent: string

  const ours = (engine) => `1500 1500 a=%7E+ ${engine}\n`

  function expectOursIn(file) {
    for (const name of ENGINES) expect(app.run(process.execPath, [...onEngine(name), file])).toBe(ours(name))
  }

  beforeAll(() => {
    app.write(
      'dependent/package.json',
      '{ "name": "dependent", "version": "1.0.0", "dependencies": { "qs": "6.13.0" } }',
    )
    app.write('dependent/index.js', DEPENDENT)
    dependent = app.pack('./dependent')
    app.install(dependent)
    app.write('use.js', USE)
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

  describe.each(['npm', 'pnpm', 'Yarn 1', 'Yarn 4'] as const)('under %s', (manager) => {
    const project = new App()
    const node = (...args) =>
      manager === 'Yarn 4' ? project.manage(manager, 'node', ...args) : project.run(process.execPath, args)

    test("by the manual's recipe", () => {
      project.write('use.js', USE)
      project.manage(manager, 'add', app.tarball, dependent)
      expect(node('use.js')).toBe('1000 1000 refused wasm\n')

      for (const [, file, text] of manual.matchAll(/^```(?:jsonc|cjs)\n\/\/ (qs\/\S+)\n(.*?)^```/gms))
        project.write(file, text)
      const [, file, setting, check] = manual.match(`\\| ${manager} \\| \`(.*)\` \\| \`(.*)\` \\| \`(.*)\``)
      const listed = () => project.manage(manager, ...check.split(' ').slice(1))
      expect(listed()).toMatch(RELEASE)
      if (file === 'package.json') {
        const manifest = JSON.parse(readFileSync(project.path(file), 'utf8'))
        for (const [key, value] of Object.entries(JSON.parse(setting)))
          manifest[key] = { ...manifest[key], ...value }
        project.write(file, JSON.stringify(manifest))
      } else {
        project.write(file, setting)
      }
      project.manage(manager, 'install')
      expect(node('use.js')).toBe(ours('wasm'))
      expect(listed()).toMatch(/dependent/)
      expect(listed()).not.toMatch(RELEASE)
    })
  })
})
