// The command with what the system has: zstd on the Nodes that know it, and access rights.
import { existsSync, readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { describe, expect, test } from 'vitest'
import { scratch } from '../cli/command.ts'

const nodeAt = (major) =>
  fileURLToPath(new URL(`runtimes/node_modules/node${major}-linux-${process.arch}/bin/node`, import.meta.url))
const TEXT = Array.from({ length: 60_000 }, (_, i) => `line ${i * i}\n`).join('')

describe.each(['wasm', 'js'])('on the %s engine', (engine) => {
  /** In the script, `pc` is the command on that Node. */
  function setUp(major) {
    const { shell, path } = scratch({ text: TEXT })
    const flags = engine === 'js' ? `--import 'data:text/javascript,delete globalThis.WebAssembly'` : ''
    const run = (script) =>
      shell(`set -e; cli="$2"; pc() { '${nodeAt(major)}' ${flags} "$cli" "$@"; }; ${script}`)
    expect(run('pc --version').stdout).toContain(`${engine} engine`)
    return { run, path }
  }

  test.each([22, 24, 26])('Node %i reads and writes .zst, every frame and only whole', (major) => {
    const { run } = setUp(major)
    const result = run(`
      pc encode text -o a.zst; zstd -dc a.zst | cmp - <(pc encode text)
      pzstd -q text -o b.zst; cat a.zst b.zst a.zst >three
      pc decode <three | cmp - <(cat text text text)
      cat three | pc decode | cmp - <(cat text text text)`)
    expect(result).toMatchObject({ status: 0, stderr: '' })
    for (const damage of ['head -c -2 a.zst', 'cat a.zst text']) {
      expect(run(`${damage} >bad.zst; pc show bad.zst`)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining('not a whole zstd file'),
      })
    }
  })

  test('Node 20 says how to pipe it', () => {
    const { run, path } = setUp(20)
    expect(run('zstd -q text; pc show text.zst')).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('through zstd -dc'),
    })
    expect(run('pc show text -o a.zst')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('through zstd'),
    })
    expect(existsSync(path('a.zst'))).toBe(false)
  })

  test.each([
    ['by renaming', '', true],
    ['where there is no cp', 'PATH=/nowhere', false],
  ])('--output keeps the owner, group and ACL %s', (_, setting, isRenamed) => {
    const { run, path } = setUp(24)
    const { stdout, stderr } = run(`
      echo 'a%20b' | tee with >without; [ "$EUID" != 0 ] || chown 1234:5678 with without
      chmod 640 with without; setfacl -m u:4321:rw with; setfacl -d -m u:9999:rw .
      before=$(getfacl with without); inode=$(stat -c %i with)
      for file in with without; do ${setting} pc decode $file -o $file; done
      [ "$before" = "$(getfacl with without)" ] && echo same
      [ "$inode" = "$(stat -c %i with)" ] || echo renamed
      ls -A`)
    expect(stdout + stderr).toBe(`same\n${isRenamed ? 'renamed\n' : ''}text\nwith\nwithout\n`)
    expect(readFileSync(path('with'), 'utf8')).toBe('a b\n')
  })
})
