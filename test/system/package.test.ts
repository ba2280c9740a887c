// What the tarball holds, and what each of its entries brings into an app.
import { readdirSync, readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import ts from 'typescript'
import { beforeAll, describe, expect, test } from 'vitest'
import { App, root } from './installed.ts'

const app = App.fromTarball()

// The drop-ins import their frameworks.
beforeAll(() => {
  for (const name of ['express', 'fastify', 'koa', '@fastify/formbody']) app.link(name)
})

const manifest = JSON.parse(readFileSync(`${root}package.json`, 'utf8'))
const ENTRIES = Object.keys(manifest.exports)
  .filter((path) => path !== './package.json')
  .map((path) => `percent-codec${path.slice(1).replace('*', 'parse')}`)
/** How a Wasm binary starts, in base 64. */
const WASM_MAGIC = '0061736d'

const read = (path) => readFileSync(app.path(`node_modules/percent-codec/${path}`), 'utf8')
const evaluate = (code, type = 'module') =>
  app.run(process.execPath, [`--input-type=${type}`, '--eval', code]).trim()

describe('the tarball', () => {
  test('satisfies publint', () => {
    expect(app.run(`${root}node_modules/.bin/publint`, ['--strict', app.tarball])).toContain('All good')
  })

  test('has the right types for every kind of resolution', () => {
    expect(app.run(`${root}node_modules/.bin/attw`, [app.tarball])).toContain('No problems found')
  })

  test('holds only what users need', () => {
    const files = app
      .run('tar', ['-tzf', app.tarball])
      .trim()
      .replaceAll(/^package\//gm, '')
      .split('\n')
    const builtOrManual = /^(dist\/(.*\.(c?js|d\.c?ts)|(workerd|cli)\/\w+\.wasm)|docs\/[\w-]+\.(md|svg))$/
    expect(files.filter((file) => !builtOrManual.test(file)).sort()).toEqual([
      'CHANGELOG.md',
      'LICENSE',
      'README.md',
      'THIRD-PARTY-NOTICES.md',
      'dist/licenses/@exodus/bytes/LICENSE',
      'dist/licenses/assemblyscript/LICENSE',
      'dist/licenses/assemblyscript/NOTICE',
      'package.json',
    ])
    expect(read('dist/licenses/assemblyscript/LICENSE')).toContain('Apache License')
    expect(read('dist/licenses/@exodus/bytes/LICENSE')).toContain('MIT License')
  })

  test('installs no framework, and nothing but its dependencies', () => {
    const installed = Object.keys(JSON.parse(readFileSync(app.path('package-lock.json'), 'utf8')).packages)
    const expected = ['percent-codec', ...Object.keys(manifest.dependencies)]
    expect(installed.filter(Boolean).sort()).toEqual(expected.map((name) => `node_modules/${name}`).sort())
  })

  test('installs the command', () => {
    expect(app.run(app.path('node_modules/.bin/percent-codec'), ['encode', '--text', 'a b'])).toBe('a%20b\n')
  })
})

describe('the types', () => {
  test.each(['d.ts', 'd.cts'])('in %s files, every export has a doc comment', (extension) => {
    const dist = app.path('node_modules/percent-codec/dist')
    const files = readdirSync(dist).filter((file) => new RegExp(`^[a-z]+\\.${extension}$`).test(file))
    const program = ts.createProgram(
      files.map((file) => `${dist}/${file}`),
      { module: ts.ModuleKind.NodeNext, noLib: true, types: [] },
    )
    const checker = program.getTypeChecker()
    const exported = files.flatMap((file) =>
      checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(`${dist}/${file}`))),
    )
    const undocumented = exported.filter((symbol) => {
      const declared = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
      // The querystring entry passes on some of Node's own types.
      const isOurs = declared.declarations[0].getSourceFile().fileName.startsWith(dist)
      return isOurs && declared.getDocumentationComment(checker).length === 0
    })
    expect(exported.length).toBeGreaterThan(50)
    expect(undocumented.map((symbol) => symbol.name)).toEqual([])
  })

  test.each([
    ['a browser app', ['--lib', 'es2022,dom']],
    ['a Node app', ['--lib', 'es2022', '--types', 'node', '--typeRoots', `${root}node_modules/@types`]],
  ])('compile in %s that checks its libraries', (_, flags) => {
    const code = `import { decode, parseForm } from 'percent-codec'
      export * from 'percent-codec/arrow'
      export const value: string | string[] = parseForm(decode('a')).a
      // @ts-expect-error
      decode('a', { invalid: 'ignore' })`
    app.write('typed.mts', code)
    app.write('typed.cts', code)
    const options = ['--noEmit', '--strict', '--module', 'nodenext', ...flags]
    expect(app.run(`${root}node_modules/.bin/tsc`, [...options, 'typed.mts', 'typed.cts'])).toBe('')
  })

  test.each(['nodenext', 'commonjs'])(
    'make the Fastify entry a plugin however it is imported, under %s',
    (module) => {
      const code = `import Fastify from 'fastify'
      import type { FastifyFormbodyOptions as StockOptions } from '@fastify/formbody'
      import byDefault, { formbody, querystringParser, type FastifyFormbodyOptions } from 'percent-codec/fastify'
      declare const options: FastifyFormbodyOptions, stock: StockOptions
      const app = Fastify({ routerOptions: { querystringParser } }).register(byDefault, options).register(formbody, stock)
      Fastify({ querystringParser })`
      const required = `import plugin = require('percent-codec/fastify')
      const own: plugin.FastifyFormbodyOptions = { bodyLimit: 1 }
      app.register(plugin, own).register(plugin.formbody).register(plugin.default)
      // @ts-expect-error
      app.register(plugin, { bodyLimit: '1' })`
      app.write('plugin.mts', code)
      app.write('plugin.cts', `${code}\n${required}`)
      const flags = [
        '--noEmit',
        '--strict',
        '--exactOptionalPropertyTypes',
        '--esModuleInterop',
        '--skipLibCheck',
      ]
      const files = module === 'nodenext' ? ['plugin.mts', 'plugin.cts'] : ['plugin.cts']
      expect(
        app.run(`${root}node_modules/.bin/tsc`, [
          ...flags,
          '--target',
          'es2022',
          '--module',
          module,
          ...files,
        ]),
      ).toBe('')
    },
  )
})

describe.each([
  ['import', 'module', (entry) => `await import('${entry}')`],
  ['require', 'commonjs', (entry) => `require('${entry}')`],
])('by %s', (_, type, load) => {
  test('the pure entry has the exports of the main one', () => {
    const names = (entry) => evaluate(`console.log(Object.keys(${load(entry)}).sort().join())`, type)
    expect(names('percent-codec/pure')).toBe(names('percent-codec'))
  })

  test('nothing is compiled at load, and then all entries share one instance', () => {
    const code = `let instances = 0
      WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
        construct: (Instance, args) => (instances++, new Instance(...args)),
      })
      ${ENTRIES.map(load).join(';')}
      console.log(instances)
      const long = 'é '.repeat(1000)
      ;(${load('percent-codec')}).encode(long)
      ;(${load('percent-codec/node')}).createEncodeStream().end(long)
      ;(${load('percent-codec/querystring')}).escape(long)
      ;(${load('percent-codec/express')}).queryParser()(long)
      ;(${load('percent-codec/fastify')}).querystringParser(long)
      console.log(instances)`
    expect(evaluate(code, type)).toBe('0\n1')
  })

  test('the charset tables load on first need, and never for UTF-8', () => {
    const tables = `node_modules/percent-codec/dist/tables.${type === 'module' ? 'js' : 'cjs'}`
    const code = `${ENTRIES.filter((entry) => !entry.endsWith('charset'))
      .map(load)
      .join(';')}
      const { readForm } = ${load('percent-codec')}
      const read = (label) => readForm(new Request('http://localhost/', {
        method: 'POST', body: 'a=%C3%A9', headers: { 'content-type': 'application/x-www-form-urlencoded' + label },
      })).then(({ a }) => a, ({ message }) => message)
      Promise.all(['', ';charset=UTF-8', ';charset=gbk'].map(read)).then((results) => console.log(...results))`
    expect(evaluate(code, type)).toBe('é é 茅')
    app.run('mv', [tables, 'hidden'])
    try {
      expect(evaluate(code, type)).toMatch(/^é é Cannot find module .*tables/)
    } finally {
      app.run('mv', ['hidden', tables])
    }
  })
})

test('require gives what the replaced modules give: a plugin function, and one mutable object', () => {
  const code = `const plugin = require('percent-codec/fastify'), qs = require('percent-codec/querystring')
    qs.escape = () => 'x'
    console.log(plugin === plugin.formbody, plugin === plugin.default, qs.stringify({ a: 'b' }))`
  expect(evaluate(code, 'commonjs')).toBe('true true x=x')
})

describe('in a browser bundle', () => {
  /** The code that a page loads at once. Bundling for a browser fails on any `node:` import. */
  async function withEsbuild(contents, options = {}) {
    app.write('entry.js', contents)
    const { outputFiles } = await app.bundle({
      entryPoints: ['entry.js'],
      outdir: 'out',
      minify: true,
      write: false,
      ...options,
    })
    return outputFiles.map((file) => file.text).join('')
  }

  function withVite(contents) {
    app.write('entry.js', contents)
    app.buildWithVite({
      build: {
        outDir: 'out',
        rolldownOptions: { input: 'entry.js', output: { entryFileNames: 'entry.js' } },
      },
    })
    return readFileSync(app.path('out/entry.js'), 'utf8')
  }

  const using = (names, entry = 'percent-codec') =>
    `import { ${names} } from '${entry}'; console.log(${names})`

  describe.each([
    ['esbuild', withEsbuild],
    ['Vite', withVite],
  ])('made by %s', (bundler, bundle) => {
    test('encode and decode add at most 18 KB gzipped, Wasm included', async () => {
      const code = await bundle(using('encode, decode'))
      const pure = await bundle(using('encode, decode', 'percent-codec/pure'))
      console.log(
        `${bundler}: ${gzipSync(code).length} bytes gzipped, or ${gzipSync(pure).length} from the pure entry`,
      )
      expect(code).toContain(WASM_MAGIC)
      expect(gzipSync(code).length).toBeLessThanOrEqual(18_000)
    })

    test('what is not imported is left out', async () => {
      expect(await bundle(using('encode, decode'))).not.toMatch(/TOO_MANY_FIELDS|TransformStream|shift_jis/i)
      const code = await bundle(using('splitUrl'))
      expect(code).not.toMatch(new RegExp(`${WASM_MAGIC}|WebAssembly`))
      expect(gzipSync(code).length).toBeLessThan(2000)
    })

    test('encode brings no code of redact, and redact none of the records', async () => {
      const kernelsIn = (code) => code.split(WASM_MAGIC).length - 1
      const signs = ['redactText', 'editUrl', 'REDACTED', '*passw*', 'fbclid']
      const [encoding, both] = [
        await bundle(using('encode')),
        await bundle(using('encode, redact, editQuery')),
      ]
      expect(signs.filter((sign) => encoding.includes(sign))).toEqual([])
      expect(signs.filter((sign) => both.includes(sign))).toEqual(signs)
      expect([kernelsIn(encoding), kernelsIn(both)]).toEqual([1, 2])
    })
  })

  test('readForm leaves the charset tables to a later download', () => {
    expect(withVite(using('readForm'))).not.toMatch(/shift_jis/i)
    expect(withVite(using('charset', 'percent-codec/charset'))).toMatch(/shift_jis/i)
  })

  test('a bundle holds the charset tables once, with their notice', async () => {
    const code = await withEsbuild(
      `${using('charset', 'percent-codec/charset')};${using('readForm', 'percent-codec/pure')}`,
    )
    expect(code.match(/csshiftjis/g)).toHaveLength(1)
    expect(code).toContain('@exodus/bytes (MIT)')
  })

  test.each(["export * from 'ENTRY'", "console.log(require('ENTRY'))"])(
    '%s has Wasm only for the main entry',
    async (code) => {
      const bundle = (entry) =>
        withEsbuild(code.replace('ENTRY', entry), { treeShaking: false, ignoreAnnotations: true })
      const signs = [WASM_MAGIC, 'WebAssembly', '.Instance(', '@assemblyscript/loader (Apache-2.0)']
      const [main, pure] = [await bundle('percent-codec'), await bundle('percent-codec/pure')]
      expect(signs.filter((sign) => main.includes(sign))).toEqual(signs)
      expect(signs.filter((sign) => pure.includes(sign))).toEqual([])
    },
  )
})
