// The command with what the system has: zstd on the Nodes that know it, other readers of gzip, mounts and access rights.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { describe, expect, test } from 'vitest'
import { scratch } from '../cli/command.ts'
import { binaryIn } from './installed.ts'

const nodeAt = (major) =>
  fileURLToPath(new URL(`runtimes/node_modules/node${major}-linux-${process.arch}/bin/node`, import.meta.url))
const canMount = spawnSync('unshare', ['-rm', 'mount', '--bind', '.', '.']).status === 0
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

  test.each([22, 24, 26])('Node %i gives .zst a checksum, and reads zstd --long', (major) => {
    const { run } = setUp(major)
    const result = run(`
      pc encode text -o a.zst; zstd -l a.zst | grep -o XXH64
      for log in 27 28 31; do cat text | zstd --long=$log | pc show | cmp - text; done
      echo a | zstd --long=31 >long.zst; pc show long.zst`)
    expect(result).toEqual({ status: 0, stdout: 'XXH64\na\n', stderr: '' })
  })

  test.each([22, 24, 26])('Node %i reads every frame of a small .zst file, and only whole', (major) => {
    const { run } = setUp(major)
    expect(run('echo a | zstd >a.zst; cat a.zst a.zst >b.zst; pc show a.zst b.zst').stdout).toBe('a\na\na\n')
    for (const damage of ['head -c -2 a.zst', 'head -c -5 b.zst', '(cat a.zst; echo more text)']) {
      expect(run(`${damage} >bad.zst; pc show bad.zst`)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining('not a whole zstd file'),
      })
    }
  })

  test.each([20, 22, 24, 26])('gzip and Python read all of the .gz that Node %i writes', (major) => {
    const python = 'import sys, zlib; sys.stdout.buffer.write(zlib.decompress(sys.stdin.buffer.read(), 31))'
    const result = setUp(major).run(`
      cat text text text >three; pc show three -o a.gz
      gzip -dc a.gz >out; cmp out three
      python3 -c '${python}' <a.gz | cmp - three`)
    expect(result).toEqual({ status: 0, stdout: '', stderr: '' })
  })

  // Some containers allow no mounts, not even in a namespace of their own.
  test.runIf(canMount).each([
    ['writable', 'rw'],
    ['read-only', 'ro'],
  ])('--output writes to a file that is mounted in a %s folder', (_, mode) => {
    const { stdout, stderr } = setUp(24).run(`
      mkdir box tmp; echo 'a%20b' >outside; touch box/inside; export -f pc; export cli TMPDIR=$PWD/tmp
      unshare -rm bash -ec '
        mount --bind -o ${mode} box box; mount --bind outside box/inside
        pc decode box/inside -o box/inside'
      cat outside; ls -A box tmp`)
    expect(stdout + stderr).toBe('a b\nbox:\ninside\n\ntmp:\n')
  })

  test('bad data ends the run while a terminal that was named is still open', () => {
    const { status, stdout } = setUp(24).run(`
      export -f pc; export cli SHELL=/bin/bash; mkfifo keys; exec 3<>keys; echo 5% >&3
      timeout 60 script -qec 'pc decode /dev/tty' /dev/null <keys`)
    expect({ status, stdout }).toEqual({ status: 1, stdout: expect.stringContaining('/dev/tty:1:2: ') })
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

  test.each([22, 24, 26])('Node %i gives what zstdcat and zcat give of a damaged archive', (major) => {
    const { run } = setUp(major)
    run('cat text text text | zstd >a.zst; zstd -q --no-check --fast=1000 text -o raw.zst; gzip <text >a.gz')
    for (const [damage, unpack] of [
      ['head -c $(($(wc -c <a.zst) / 2)) a.zst', 'zstd -dc'],
      ['head -c 5000 raw.zst', 'zstd -dc'],
      ['(cat a.zst; echo junk)', 'zstd -dc'],
      ['(head -c -4 a.zst; echo sum)', 'cat text text text'],
      ['head -c 99999 a.gz', 'zcat'],
      ['(cat a.gz; echo junk)', 'zcat'],
    ]) {
      const { stdout, stderr } = run(`set +e; ${damage} >bad
        (${unpack} <bad 2>/dev/null; echo -n x) | head -n -1 >expected; [ -s expected ] || echo empty
        pc show bad | cmp - expected; echo $?; cat bad | pc show | cmp - expected; echo $?`)
      expect({ stdout, stderr }, damage).toEqual({
        stdout: '1\n1\n',
        stderr: expect.stringMatching(/^(?:\S+: This is not a whole .*\n){2}$/),
      })
    }
  })

  test.each([20, 22, 24, 26])('Node %i converts a large file under ulimit -v', (major) => {
    const result = setUp(major).run(`
      for i in $(seq 80); do cat text; done >large; ulimit -v 3000000; pc show large | cmp - large`)
    expect(result).toEqual({ status: 0, stdout: '', stderr: '' })
  })

  test.each([
    ['and ACL', '', 'getfacl'],
    ['where there is no cp', 'PATH=/nowhere', 'stat -c %u:%g:%a'],
  ])('--output renames, and keeps the owner, group, mode %s', (_, setting, show) => {
    const { run, path } = setUp(24)
    const { stdout, stderr } = run(`
      echo 'a%20b' | tee with >without; [ "$EUID" != 0 ] || chown 1234:5678 with without
      chmod 640 with without; setfacl -m u:4321:rw with; setfacl -d -m u:9999:rw .
      before=$(${show} with without); inode=$(stat -c %i with)
      for file in with without; do ${setting} pc decode $file -o $file; done
      [ "$before" = "$(${show} with without)" ] && echo same
      [ "$inode" = "$(stat -c %i with)" ] || echo renamed
      ls -A`)
    expect(stdout + stderr).toBe('same\nrenamed\ntext\nwith\nwithout\n')
    expect(readFileSync(path('with'), 'utf8')).toBe('a b\n')
  })
})

describe.each([
  ['Bun', '@oven', 'bin/bun', ''],
  ['Deno', '@deno', 'deno', 'run -A'],
])('%s', (_, scope, program, flags) => {
  const command = () => `'${binaryIn(scope, program)}' ${flags} "$2"`

  test('reads a named pipe and a small .gz file, and writes one', () => {
    const script = `echo c d | gzip >in.gz; ${command()} encode <(echo a b) in.gz -o out.gz && zcat out.gz`
    expect(scratch().shell(script)).toEqual({ status: 0, stdout: 'a%20b\nc%20d\n', stderr: '' })
  })

  test('reads a folder, and what precedes the damage in an archive', () => {
    const script = `mkdir d; echo 0 >d/a; ln -s a d/b; (seq 200000 | gzip; echo junk) >d/c
      ${command()} show d >out; echo $?; seq 0 200000 | cmp - out`
    expect(scratch().shell(script)).toEqual({
      status: 0,
      stdout: '1\n',
      stderr: expect.stringMatching(/^d.c: .*gzip/),
    })
  })

  test.each([
    ['', 'a b\n'],
    ['-o out', ''],
  ])('ends at bad data while a named pipe is still open: decode %s', (output, written) => {
    const script = `mkfifo pipe; exec 3<>pipe; printf 'a%%20b\\n5%%\\n' >&3
      timeout 60 ${command()} decode pipe ${output}; echo $?; ls -A`
    expect(scratch().shell(script)).toMatchObject({
      stdout: `${written}1\npipe\n`,
      stderr: expect.stringMatching(/^pipe:2:2: /),
    })
  })
})
