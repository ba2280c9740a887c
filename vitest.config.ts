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
 * Vite turns each use of an import into a look-up in an object of getters, which V8 keeps as a hash table. Once that
 * object has served as a prototype, V8 can inline them, and the TypeScript engine runs two to three times as fast.
 */
const quickImports = {
  name: 'quick-imports',
  transform(code: string, id: string) {
    if (!id.endsWith('.ts')) return
    return { code: `${foldLetters(code)}\nObject.create(__vite_ssr_exports__).anything`, map: null }
  },
}

/** The same tests against the source, once for each engine. */
function onEngine(engine: 'wasm' | 'js') {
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
      name: engine,
      include: ['test/**/*.test.ts'],
      exclude: ['test/system/**'],
      setupFiles: ['test/support/setup.ts'],
      // Node reads extra certificates at every start, and these tests start it often but use no TLS.
      env: { EXPECTED_ENGINE: engine, NODE_EXTRA_CA_CERTS: '' },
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
    // By default, Vitest leaves one core idle.
    maxWorkers: availableParallelism(),
    sequence: { sequencer: LongestFirst },
    projects: [
      onEngine('wasm'),
      onEngine('js'),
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
