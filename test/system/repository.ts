// The working tree as a git repository, served on loopback. Yarn 4 takes no git URL without a host.
import { cpSync, readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { beforeAll, vi } from 'vitest'
import { freePort, HOST, launch } from './background.ts'
import { App, root } from './installed.ts'

const NOT_SOURCE = ['.git', 'node_modules', 'dist', 'build']

export class Repository {
  url = ''
  commit = ''

  /**
   * Serves it before the file's tests, and stops after them. With `isPrebuilt`, its build needs no compilers and only
   * copies the result into place.
   */
  constructor({ isPrebuilt = false } = {}) {
    const home = new App()
    const git = (...args) =>
      home.run('git', ['-C', 'source.git', '-c', 'user.name=test', '-c', 'user.email=', ...args]).trim()

    beforeAll(async () => {
      const filter = (path) => !NOT_SOURCE.includes(basename(path))
      cpSync(root, home.path('source.git'), { recursive: true, filter })
      if (isPrebuilt) {
        const { devDependencies: _, ...manifest } = JSON.parse(readFileSync(`${root}package.json`, 'utf8'))
        home.write('source.git/package.json', JSON.stringify(manifest))
        cpSync(`${root}dist`, home.path('source.git/prebuilt'), { recursive: true })
        const build = `import { cpSync } from 'node:fs'\ncpSync('prebuilt', 'dist', { recursive: true })`
        home.write('source.git/scripts/build.js', build)
      }
      git('init')
      git('add', '.')
      git('commit', '--no-gpg-sign', '--message', 'The working tree')
      this.commit = git('rev-parse', 'HEAD')

      const port = await freePort()
      const flags = [`--listen=${HOST}`, `--port=${port}`, `--base-path=${home.folder}`, '--export-all']
      const stop = await launch('git', ['daemon', ...flags], home.folder)
      this.url = `git://${HOST}:${port}/source.git`
      await vi.waitFor(() => git('ls-remote', this.url), 20_000)
      return stop
    })
  }
}
