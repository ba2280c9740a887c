import { readFile } from 'node:fs/promises'
import { availableParallelism } from 'node:os'
import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'
import { BaseSequencer, type TestSpecification } from 'vitest/node'
import { foldLetters } from './tsup.config.ts'

const local = (path: string) => fileURLToPath(new URL(path, import.meta.url))

const embedBinary = {
  name: 'embed-binary',
  enforce: 'pre' as const,
  async load(id: string) {
    const [file, encoding] = id.split('?')
    if (file.endsWith('.wasm')) return `export default '${await readFile(file, encoding as BufferEncoding)}'`
  },
}

/**
 * Vite turns each use of an import into a call of a getter, in an object that V8 keeps as a hash table. With plain values,
 * and once that object has served as a prototype, V8 can inline them, and the TypeScript engine runs several times as fast.
 */
const quickImports = {
  name: 'quick-imports',
  transform(code: string, id: string) {
    if (!/\/(src|assembly)\/.*\.ts$/.test(id)) return
    const hasVariables = code.includes('export let') || id.endsWith('callbacks.plain.ts')
    const settle = `for (const [name, value] of Object.entries(__vite_ssr_exports__))
      Object.defineProperty(__vite_ssr_exports__, name, { value })`
    const ending = `${hasVariables ? '' : settle}\nObject.create(__vite_ssr_exports__).anything`
    return { code: `${foldLetters(code)}\n${ending}`, map: null }
  },
}

/** These files mock modules or change built-ins, so each gets a process of its own. The others load the source only once. */
const APART = [
  'test/engine/{invariants,vector}.test.ts',
  'test/faults/prototype.test.ts',
  'test/servers/{charset-loading,express4}.test.ts',
]

/** The same tests against the source, once for each engine. */
function onEngine(engine: 'wasm' | 'js', isolate: boolean) {
  return {
    plugins: [embedBinary, quickImports],
    resolve: {
      extensions: ['.plain.ts', '.ts', '.mjs', '.js', '.json'],
      alias: [
        {
          find: '#binary',
          replacement: local(`src/engine/core/binary/${engine === 'wasm' ? 'embedded' : 'none'}.ts`),
        },
        { find: '#records-binary', replacement: local('src/engine/core/binary/records-embedded.ts') },
        { find: /^percent-codec$/, replacement: local('src/index.ts') },
        { find: 'percent-codec/node', replacement: local('src/node/index.ts') },
        { find: 'percent-codec/charset', replacement: local('src/charset.ts') },
        { find: 'percent-codec/qs', replacement: local('src/adapters/qs/index.ts') },
        {
          find: /^percent-codec\/(arrow|querystring|express|fastify|koa)$/,
          replacement: local('src/adapters/$1.ts'),
        },
      ],
    },
    test: {
      name: isolate ? `${engine}-apart` : engine,
      isolate,
      include: isolate ? APART : ['test/**/*.test.ts'],
      exclude: isolate ? [] : ['test/system/**', ...APART],
      unstubGlobals: true,
      restoreMocks: true,
      setupFiles: ['test/support/setup.ts'],
      // Node reads extra certificates at every start, and these tests start it often but use no TLS.
      env: { EXPECTED_ENGINE: engine, NODE_EXTRA_CA_CERTS: '' },
      // Every core is busy, so collecting garbage seldom and on one thread is quickest.
      execArgv: ['--min-semi-space-size=32', '--max-semi-space-size=32', '--single-threaded-gc'],
      testTimeout: 120_000,
    },
  }
}

/** These files take minutes. If one started late, the other cores would idle until it ended. */
const isLong = ({ moduleId }: TestSpecification) => /system\/(install|runtimes)\.test\.ts$/.test(moduleId)

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    return [...files.filter(isLong), ...(await super.sort(files.filter((file) => !isLong(file))))]
  }
}

export default defineConfig({
  test: {
    // By default, Vitest leaves one core idle. One more worker fills the time that others wait for a process or a port.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: LongestFirst },
    projects: [
      ...[false, true].flatMap((isolate) => [onEngine('wasm', isolate), onEngine('js', isolate)]),
      // Needs other programs (runtimes, browsers, languages), and tests the built package.
      {
        test: {
          name: 'system',
          include: ['test/system/**/*.test.ts'],
          globalSetup: 'test/system/pack.ts',
          testTimeout: 300_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
})
