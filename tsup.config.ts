import { appendFile, copyFile, cp, readFile, rm } from 'node:fs/promises'
import { defineConfig, type Options } from 'tsup'

const BINARY = 'build/kernels.wasm'

type Plugin = NonNullable<Options['esbuildPlugins']>[number]

/** The builds differ in one module: where the Wasm binary comes from. */
export function binary(source: 'embedded' | 'imported' | 'none'): Plugin {
  return {
    name: 'binary',
    setup(build) {
      build.onResolve({ filter: /^#binary$/ }, () =>
        build.resolve(`./src/engine/core/binary/${source}.ts`, { kind: 'import-statement', resolveDir: '.' }),
      )
      build.onResolve({ filter: /\.wasm$/ }, () => ({ path: './kernels.wasm', external: true }))
      build.onResolve({ filter: /\.wasm\?base64$/ }, () => ({ path: BINARY, namespace: 'embedded' }))
      build.onLoad({ filter: /./, namespace: 'embedded' }, async () => ({
        contents: await readFile(BINARY),
        loader: 'base64',
      }))
    },
  }
}

/**
 * Bundles only what `instantiateSync` needs, from the loader's ES module. Its UMD build is larger and,
 * on a page that has an AMD `define`, would register itself there and export nothing.
 */
const leanLoader: Plugin = {
  name: 'lean-loader',
  setup(build) {
    build.onLoad({ filter: /@assemblyscript.loader.umd/ }, async () => {
      const source = await readFile('node_modules/@assemblyscript/loader/index.js', 'utf8')
      const body = source.replace(/^export default [^;]*;|^export /gm, '')
      return { contents: `${body}\nexports.instantiateSync = instantiateSync` }
    })
  },
}

/** Gives the bundled loader its licence notice, and lets an app's bundler drop it when it is not used. */
const markLoader: NonNullable<Options['plugins']>[number] = {
  name: 'mark-loader',
  renderChunk(code) {
    const marked = code.replace(/__commonJS\(\{\n.*@assemblyscript\/loader/, '/* @__PURE__ */ $&')
    const notice =
      '/*! Holds @assemblyscript/loader (Apache-2.0): see THIRD-PARTY-NOTICES.md in percent-codec */'
    return marked === code ? undefined : { code: `${marked}${notice}\n` }
  },
}

const libraries = {
  index: 'src/index.ts',
  node: 'src/node/index.ts',
  charset: 'src/charset.ts',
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
  plugins: [markLoader],
}

async function finish() {
  // `require` gives the default export itself, as it does for the modules that these replace.
  await appendFile('dist/fastify.cjs', 'module.exports = Object.assign(exports.default, exports);\n')
  const withHiddenDefault = 'Object.defineProperty(exports.default, "default", { value: exports.default })'
  await appendFile('dist/querystring.cjs', `module.exports = ${withHiddenDefault};\n`)
  await appendFile('dist/qs.cjs', `module.exports = ${withHiddenDefault};\n`)
  for (const name of ['LICENSE', 'NOTICE']) {
    await cp(`node_modules/assemblyscript/${name}`, `dist/licenses/assemblyscript/${name}`)
  }
}

export default defineConfig(async () => {
  await rm('dist', { recursive: true, force: true })
  return [
    {
      ...common,
      entry: libraries,
      dts: !process.env.SKIP_TYPES,
      esbuildPlugins: [binary('embedded'), leanLoader],
      onSuccess: finish,
    },
    // The command has a core of its own, since it starts sooner from fewer files.
    {
      ...common,
      entry: { cli: 'src/cli/main.ts' },
      format: 'esm',
      esbuildPlugins: [binary('embedded'), leanLoader],
    },
    { ...common, entry: { index: libraries.index }, outDir: 'dist/pure', esbuildPlugins: [binary('none')] },
    {
      ...common,
      entry: { index: libraries.index },
      outDir: 'dist/workerd',
      format: 'esm',
      esbuildPlugins: [binary('imported'), leanLoader],
      onSuccess: () => copyFile(BINARY, 'dist/workerd/kernels.wasm'),
    },
  ] satisfies Options[]
})
