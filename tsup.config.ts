import { appendFile, cp, mkdir, readFile, rm, writeFile } from 'node:fs/promises'
import { basename, posix } from 'node:path'
import { runInThisContext } from 'node:vm'
import { defineConfig, type Options } from 'tsup'

type Plugin = NonNullable<Options['esbuildPlugins']>[number]
type ChunkPlugin = NonNullable<Options['plugins']>[number]

/** Puts the number of each `letters('…')` in its place, as assembly/inline.mjs does for asc. */
export function foldLetters(source: string): string {
  const word = (literal: string) =>
    Buffer.from(runInThisContext(literal).padEnd(4, '\0'), 'latin1').readInt32LE()
  return source.replace(/\bletters\(('(?:\\.|[^'])+'|"[^"]+")\)/g, (_, literal) => `${word(literal)}`)
}

/** The builds differ in one module: where the Wasm binary comes from. Portable code gets the plain primitives. */
export function binary(source: 'embedded' | 'imported' | 'none', records: string = source): Plugin {
  return {
    name: 'binary',
    setup(build) {
      build.initialOptions.resolveExtensions = ['.plain.ts', '.ts', '.js', '.json']
      const resolve = (name: string) =>
        build.resolve(`./src/engine/core/binary/${name}.ts`, { kind: 'import-statement', resolveDir: '.' })
      build.onResolve({ filter: /^#binary$/ }, () => resolve(source))
      build.onResolve({ filter: /^#records-binary$/ }, () => resolve(`records-${records}`))
      build.onResolve({ filter: /\.wasm$/ }, async ({ path }) => {
        const name = basename(path)
        await cp(`build/${name}`, `${build.initialOptions.outdir}/${name}`)
        return { path: `./${name}`, external: true }
      })
      build.onResolve({ filter: /\.wasm\?/ }, ({ path }) => ({
        path: `build/${basename(path)}`,
        namespace: 'embedded',
      }))
      build.onLoad({ filter: /(?:assembly.portable|engine.plain).*\.ts$/ }, async ({ path }) => ({
        contents: foldLetters(await readFile(path, 'utf8')),
        loader: 'ts',
      }))
      build.onLoad({ filter: /./, namespace: 'embedded' }, async ({ path }) => {
        const [file, encoding] = path.split('?')
        return { contents: await readFile(file, encoding as BufferEncoding), loader: 'text' }
      })
    },
  }
}

/** Bundles only what `instantiateSync` needs from the loader, so that loading it has no side effect. */
const leanLoader: Plugin = {
  name: 'lean-loader',
  setup(build) {
    build.onLoad({ filter: /@assemblyscript.loader.index/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8')
      const body = source
        .replace(/^export default [^;]*;|^export /gm, '')
        // Some runtimes cannot make a UTF-16 decoder.
        .replace(/new TextDecoder\(.*?\)/, 'null')
        // It gives Object a `hasOwn`, which every runtime with Wasm SIMD has.
        .replace(/^Object\.hasOwn = .*?^};/ms, '')
        // Its imports for aborting and tracing: the kernels do neither.
        .replaceAll('= preInstantiate(imports)', '= {}')
        // Its helpers for strings, arrays and classes: the kernels pass only numbers.
        .replaceAll('= postInstantiate(extended, instance)', '= instance.exports')
      return { contents: `${body}\nexport { instantiateSync }` }
    })
  },
}

/** Gives the bundled loader its licence notice. */
const markLoader: ChunkPlugin = {
  name: 'mark-loader',
  renderChunk(code) {
    const notice =
      '/*! Holds @assemblyscript/loader (Apache-2.0): see THIRD-PARTY-NOTICES.md in percent-codec */'
    return code.includes('function instantiateSync') ? { code: `${code}${notice}\n` } : undefined
  },
}

/** esbuild would spread the tables' JSON over 20,000 lines. As one string it is half the size, and parsed only on need. */
const compactJson: Plugin = {
  name: 'compact-json',
  setup(build) {
    build.onLoad({ filter: /encodings\.json$/ }, async ({ path }) => {
      const json = JSON.stringify(JSON.parse(await readFile(path, 'utf8')))
      return { contents: `module.exports = JSON.parse(${JSON.stringify(json)})` }
    })
  },
}

/** Gives the bundled charset tables their licence notice. */
const markTables: ChunkPlugin = {
  name: 'mark-tables',
  renderChunk(code) {
    const notice = '/*! Holds @exodus/bytes (MIT): see THIRD-PARTY-NOTICES.md in percent-codec */'
    return code.includes('node_modules/@exodus/bytes') ? { code: `${notice}\n${code}` } : undefined
  },
}

/** Leaves the charset tables to a file of their own, which has the build's extension unless one is given. */
const tablesIn = (name: string, extension?: string): Plugin => ({
  name: 'tables',
  setup(build) {
    const { outdir = 'dist', outExtension } = build.initialOptions
    const file = posix.relative(outdir, `${name}${extension ?? outExtension?.['.js']}`)
    const path = file.startsWith('.') ? file : `./${file}`
    build.onResolve({ filter: /\/legacy\/tables\.ts$/ }, () => ({ path, external: true, sideEffects: false }))
  },
})

/** Every build of the library takes them from one file, so an app's bundle holds them once. */
const sharedTables = tablesIn('dist/tables')

/**
 * The command starts soonest as one file that loads the rest by `require`, and only on need: an `import` of one of Node's
 * modules also loads all that it would leave until later. So it is built as CommonJS, and this makes that an ES module.
 */
const COMMAND_BANNER = `import { createRequire } from "node:module";
const ownUrl = import.meta.url, require = createRequire(ownUrl);`

/** Jest has no `import()`, so the CommonJS build loads late by `require`. */
const lateRequire: ChunkPlugin = {
  name: 'late-require',
  renderChunk(code) {
    if (this.format !== 'cjs') return
    return { code: code.replace(/\bimport(\("[^"]+"\))/g, 'Promise.resolve().then(() => require$1)') }
  },
}

/** Each is built for `import`, for `require` and for workerd, and needs those three `exports` in package.json. */
const libraries = {
  index: 'src/index.ts',
  node: 'src/node/index.ts',
  charset: 'src/charset.ts',
  arrow: 'src/adapters/arrow.ts',
  querystring: 'src/adapters/querystring.ts',
  qs: 'src/adapters/qs/index.ts',
  express: 'src/adapters/express.ts',
  fastify: 'src/adapters/fastify.ts',
  koa: 'src/adapters/koa.ts',
}

// With splitting, every entry of a build shares one copy of the core.
const common: Options = {
  target: 'es2022',
  format: ['esm', 'cjs'],
  splitting: true,
  // Rollup then writes the CommonJS. Without it, each `?.` and `??` becomes a call to a slow helper.
  treeshake: true,
  removeNodeProtocol: false,
  silent: true,
  // Inlines the constants of the memory map, which bundling would otherwise turn into variables.
  minifySyntax: true,
  plugins: [markLoader, markTables, lateRequire],
}

const command: Options = { ...common, format: 'cjs', splitting: false, treeshake: false }

/** The generated types know only named exports, but `require` gives the plugin itself. */
const FASTIFY_PLUGIN_TYPES = `import entry = require('./fastify.cjs');
declare const plugin: typeof entry.formbody & typeof entry;
declare namespace plugin {
  type FastifyFormbodyOptions = entry.FastifyFormbodyOptions;
}
export = plugin;
`

/** Packages import parts of qs, such as `qs/lib/parse`, and a bundler's alias turns those into paths of this one. */
async function writeQsModules() {
  for (const folder of ['dist/qs-lib', 'dist/workerd/qs-lib']) await mkdir(folder, { recursive: true })
  for (const name of ['formats', 'parse', 'stringify']) {
    const esm = `export { ${name} as default } from '../qs.js';\n`
    await writeFile(`dist/qs-lib/${name}.js`, esm)
    await writeFile(`dist/qs-lib/${name}.d.ts`, esm)
    await writeFile(`dist/workerd/qs-lib/${name}.js`, esm)
    await writeFile(`dist/qs-lib/${name}.cjs`, `module.exports = require('../qs.cjs').${name};\n`)
    await writeFile(`dist/qs-lib/${name}.d.cts`, `import { ${name} } from '../qs.cjs';\nexport = ${name};\n`)
  }
}

async function finish() {
  await writeQsModules()
  // `require` gives the default export itself, as it does for the modules that these replace.
  await appendFile('dist/fastify.cjs', 'module.exports = Object.assign(exports.default, exports);\n')
  const withHiddenDefault = 'Object.defineProperty(exports.default, "default", { value: exports.default })'
  await appendFile('dist/querystring.cjs', `module.exports = ${withHiddenDefault};\n`)
  await appendFile('dist/qs.cjs', `module.exports = ${withHiddenDefault};\n`)
  await writeFile('dist/fastify-plugin.d.cts', FASTIFY_PLUGIN_TYPES)
  for (const path of ['assemblyscript/LICENSE', 'assemblyscript/NOTICE', '@exodus/bytes/LICENSE']) {
    await cp(`node_modules/${path}`, `dist/licenses/${path}`)
  }
}

export default defineConfig(async () => {
  await rm('dist', { recursive: true, force: true })
  return [
    {
      ...common,
      entry: libraries,
      // Checking is left to `tsc`, which halves the time.
      dts: !process.env.SKIP_TYPES && { compilerOptions: { noCheck: true } },
      esbuildPlugins: [binary('embedded'), leanLoader, sharedTables],
      onSuccess: finish,
    },
    // @exodus/bytes is an ES module only, and trusts whatever Buffer, TextEncoder and TextDecoder it finds.
    // Shown no globals, it runs its own portable code, which gives the same results everywhere.
    {
      ...common,
      entry: { tables: 'src/codec/legacy/tables.ts' },
      platform: 'neutral',
      define: { globalThis: '{}' },
      // It compares constructors, and in Next's edge runtime the global one is a proxy of the real one.
      banner: { js: 'const Uint8Array = new globalThis.Uint8Array().constructor;' },
      esbuildPlugins: [compactJson],
    },
    {
      ...command,
      entry: { cli: 'src/cli/main.ts' },
      outExtension: () => ({ js: '.js' }),
      banner: { js: COMMAND_BANNER },
      define: { 'import.meta.url': 'ownUrl' },
      external: ['./cli/records.cjs'],
      esbuildPlugins: [binary('embedded', 'beside'), leanLoader, tablesIn('dist/cli/tables', '.cjs')],
    },
    // In the command, the tables may use Node's own conversions, which are up to nine times as fast.
    {
      ...command,
      entry: { tables: 'src/codec/legacy/tables.ts', records: 'src/engine/plain/records.ts' },
      outDir: 'dist/cli',
      esbuildPlugins: [binary('none'), compactJson],
      onSuccess: () => cp('build/records.wasm', 'dist/cli/records.wasm'),
    },
    {
      ...common,
      entry: { index: libraries.index },
      outDir: 'dist/pure',
      esbuildPlugins: [binary('none'), sharedTables],
    },
    {
      ...common,
      entry: libraries,
      outDir: 'dist/workerd',
      format: 'esm',
      esbuildPlugins: [binary('imported'), leanLoader, sharedTables],
    },
  ] satisfies Options[]
})
