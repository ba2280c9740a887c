// A scratch app with the package installed in it, as a user would have it.
import { execFileSync } from 'node:child_process'
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { afterAll, beforeAll, expect, inject } from 'vitest'
import { ON_NODE, PORTABLE } from './app/conformance.js'

export const root = fileURLToPath(new URL('../../', import.meta.url))

/** A path among the packages of runtimes/package.json. */
export function tool(path: string): string {
  const full = `${root}test/system/runtimes/node_modules/${path}`
  if (!existsSync(full)) throw new Error(`${path} is missing. Run: npm ci --prefix test/system/runtimes`)
  return full
}

/** The release of a package that this repository's lock file pins. */
export const lockedVersion = (name: string): string =>
  JSON.parse(readFileSync(`${root}node_modules/${name}/package.json`, 'utf8')).version

/** npm installs the one package of a scope that suits this machine. */
export const binaryIn = (scope, path) => tool(`${scope}/${readdirSync(tool(scope))[0]}/${path}`)

const MANAGERS = {
  npm: 'npm/bin/npm-cli.js',
  pnpm: 'pnpm/bin/pnpm.mjs',
  'Yarn 1': 'yarn/bin/yarn.js',
  'Yarn 4': '@yarnpkg/cli-dist/bin/yarn.js',
}

export class App {
  folder = ''
  tarball = inject('tarball')
  private registry = ''

  /** Makes the folder before the file's tests, and removes it after them. */
  constructor() {
    beforeAll(() => {
      this.folder = realpathSync(mkdtempSync(join(tmpdir(), 'percent-codec-')))
      cpSync(join(root, 'test/system/app'), this.folder, { recursive: true })
      this.write('package.json', '{ "private": true, "type": "module" }')
      this.writeEntries('portable', Object.keys(PORTABLE))
      this.writeEntries('on-node', Object.keys({ ...PORTABLE, ...ON_NODE }))
    })
    afterAll(() => rmSync(this.folder, { recursive: true, force: true }))
  }

  /** An app that has installed the tarball that pack.ts made. */
  static fromTarball(): App {
    const app = new App()
    beforeAll(() => app.install(app.tarball))
    return app
  }

  path = (name: string) => join(this.folder, name)

  write(name: string, text: string) {
    mkdirSync(dirname(this.path(name)), { recursive: true })
    writeFileSync(this.path(name), text)
  }

  /** Writes a module of each kind that gives these entries by name. */
  writeEntries(file: string, names: string[]) {
    const lines = (line) => names.map((name) => line(name, `'percent-codec/${name}'`)).join('\n')
    this.write(
      `${file}.js`,
      lines((name, entry) => `export * as ${name} from ${entry}`),
    )
    this.write(
      `${file}.cjs`,
      lines((name, entry) => `exports.${name} = require(${entry})`),
    )
  }

  /** Gives the path of the tarball that `npm pack --json` makes. */
  pack(specifier: string): string {
    const [{ filename }] = JSON.parse(this.run('npm', ['pack', '--json', '--prefer-offline', specifier]))
    return this.path(filename)
  }

  /** Gives the folder of a package's files alone: without its dependencies, and whichever processor it is for. */
  unpack(specifier: string): string {
    const folder = mkdtempSync(this.path('unpacked-'))
    this.run('tar', ['-xzf', this.pack(specifier), '-C', folder, '--strip-components=1'])
    return folder
  }

  /** Lends the app a package of this repository's, which stays out of the app's lock file. */
  link(name: string, target = `${root}node_modules/${name}`) {
    mkdirSync(dirname(this.path(`node_modules/${name}`)), { recursive: true })
    symlinkSync(target, this.path(`node_modules/${name}`))
  }

  install(...specifiers: string[]) {
    this.run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', ...specifiers])
  }

  /** Runs a package manager with npm's registry and a cache inside the app, and gives all that it prints. */
  manage(manager: keyof typeof MANAGERS, ...args: string[]): string {
    this.registry ||= this.run('npm', ['config', 'get', 'registry']).trim()
    const cache = this.path('.cache')
    const variables = {
      npm: {},
      pnpm: {
        PNPM_CONFIG_UPDATE_NOTIFIER: 'false',
        PNPM_CONFIG_STORE_DIR: cache,
        PNPM_CONFIG_FROZEN_LOCKFILE: 'false',
      },
      'Yarn 1': {
        YARN_REGISTRY: this.registry,
        YARN_DISABLE_SELF_UPDATE_CHECK: 'true',
        YARN_CACHE_FOLDER: cache,
      },
      'Yarn 4': {
        YARN_NPM_REGISTRY_SERVER: this.registry,
        YARN_ENABLE_TELEMETRY: '0',
        YARN_ENABLE_IMMUTABLE_INSTALLS: 'false',
        YARN_GLOBAL_FOLDER: cache,
      },
    }
    const command = [process.execPath, tool(MANAGERS[manager]), ...args]
    return this.run('sh', ['-c', '"$@" 2>&1', 'sh', ...command], variables[manager])
  }

  /** Returns a command's stdout, or throws with all of its output. */
  run(command: string, args: string[], variables = {}): string {
    // Under `npm run`, these would point a nested npm at the repository.
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^npm_(package|config_(local_)?prefix)/.test(name),
    )
    const env = { ...Object.fromEntries(inherited), NO_COLOR: '1', ...variables }
    try {
      return execFileSync(command, args, { cwd: this.folder, env, encoding: 'utf8', stdio: 'pipe' })
    } catch (error) {
      throw new Error(`${error.message}\n${error.stdout}`)
    }
  }

  bundle(options) {
    return build({ absWorkingDir: this.folder, bundle: true, format: 'esm', logLevel: 'silent', ...options })
  }

  buildWithVite(config) {
    this.write('vite.config.js', `export default ${JSON.stringify(config)}`)
    this.run(`${root}node_modules/.bin/vite`, ['build'])
  }
}

export const ON_WASM = { name: 'wasm' }
export const onJs = (reason: RegExp) => ({ name: 'js', reason: expect.stringMatching(reason) })

/** Checks the report of app/conformance.js, which may come as a line of JSON. */
export function expectConformance(output, engine, more = {}) {
  const { checks, ...report } = typeof output === 'string' ? JSON.parse(output) : output
  expect(report).toEqual({ engine, failures: [], ...more })
  expect(checks).toBeGreaterThan(3000)
}
