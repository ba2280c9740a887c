// The built command on worker threads. The fuzzer tries the edges of blocks; these tests need real workers.
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { range } from '../support/helpers.ts'
import { scratch } from './command.ts'

/**
 * Is loaded into each thread. A worker notes the position of each read in `.reads`. Until one has, the main thread
 * dawdles, or it would be done before a worker has started.
 */
const hook = ({ atStart = '', atRead = '' }) => `
  const fs = require('node:fs')
  const threads = require('node:worker_threads')
  const { readSync } = fs
  const note = (position) => fs.appendFileSync('.reads', position + '\\n')
  const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms)
  let reads = 0
  fs.readSync = (fd, into, ...rest) => {
    const count = readSync(fd, into, ...rest)
    const position = rest[2]
    if (typeof position !== 'number' || position < 1) return count
    if (threads.isMainThread) {
      if (!fs.existsSync('.reads')) sleep(10)
      return count
    }
    note(position)
    reads++
    ${atRead}
    return count
  }
  ${atStart}
`

function withWorkers(input: string, behaviour = {}, blockSize = 500) {
  const folder = scratch({ in: input, old: 'old', '.hook.cjs': hook(behaviour) })
  vi.stubEnv('PERCENT_CODEC_BLOCK_SIZE', `${blockSize}`)
  vi.stubEnv('NODE_OPTIONS', '--require ./.hook.cjs')
  onTestFinished(() => void vi.unstubAllEnvs())
  const reads = () =>
    existsSync(folder.path('.reads'))
      ? readFileSync(folder.path('.reads'), 'utf8').trim().split('\n').map(Number)
      : []
  function expectOldFile() {
    expect(readFileSync(folder.path('old'), 'utf8')).toBe('old')
    expect(readdirSync(folder.cwd)).toEqual(['.hook.cjs', '.reads', 'in', 'old'])
  }
  return { ...folder, reads, expectOldFile }
}

// The main thread reads the first 256 KiB by itself, so each input is longer.
const repeated = (count, row) => range(0, count).map(row).join('')
const lines = (count, space = ' ') => repeated(count, (i) => `line${space}${i}\n`)

const TABLE = `Report\nid,url\n${repeated(25_000, (i) => (i % 7 ? `${i},/%41?q=${i}\n` : `"${i}\n1,%41\n",/%42\n`))}`
const JSON_SERIES = repeated(
  25_000,
  (i) => `{"id":${i},"a":[${i % 7 ? '' : '\n{"u":"%41"}\n'}],"u":"/%41?q=${i}"}\n`,
)
const LOG = repeated(25_000, (i) =>
  i % 50 ? `/%41?q=${i} /%42?q=b\n` : `#Fields: ${i % 100 ? 'a u' : 'u a'}\n`,
)

describe('the output, the errors and the status are those of one thread', () => {
  test.each([
    ['encode', 0, lines(50_000)],
    ['encode -z', 0, lines(50_000).replaceAll('\n', '\0')],
    ['decode', 1, `${lines(50_000, '%20')}é 5%\n${lines(1000)}%\n`],
    ['decode --csv url', 0, TABLE],
    ['decode --csv url', 1, `${TABLE}1,"open\n${lines(100)}`],
    ['extract --csv url --field id --param q --to csv', 0, TABLE],
    ['show --json u', 0, JSON_SERIES],
    ['decode --json u --json ulr', 1, JSON_SERIES],
    ['decode --json u', 1, `${JSON_SERIES}{"u":"a"]\n${JSON_SERIES}`],
    ['stringify --nested', 0, JSON_SERIES],
    ['decode --log u --charset gbk', 0, LOG],
    ['parse --log u', 0, LOG],
    ['parse --log u --param none', 0, LOG],
  ])('%s, with status %i', (flags, status, input) => {
    const { run, reads } = withWorkers(input)
    const args = [...flags.split(' '), 'in', '--threads']
    const alone = run([...args, '1'])
    expect([alone.status, reads()]).toEqual([status, []])
    const { stdout, ...rest } = run([...args, '3'])
    expect(reads()).not.toEqual([])
    expect({ ...rest, isSame: stdout === alone.stdout }).toEqual({
      status,
      stderr: alone.stderr,
      isSame: true,
    })
  })
})

test("the output holds the workers' own results", () => {
  const atRead = `for (let i = 0; i < count; i++) if (into[i] === 0x6c) into[i] = 0x4c`
  const { stdout } = withWorkers(lines(50_000), { atRead }).run(['encode', 'in', '--threads', '2'])
  expect(stdout).toContain('Line%20')
  expect(stdout.toLowerCase() === lines(50_000, '%20')).toBe(true)
})

test('a worker finds the #Fields line that is in force, though each block has another', () => {
  const log = repeated(
    15_000,
    (i) => `#Fields: ${i % 2 ? `u a${i}` : `a${i} u`}\n${'/?q=1 /?q=2\n'.repeat(4)}`,
  )
  const atRead = `for (let i = 0; i < count; i++) if (into[i] === 0x71) into[i] = 0x51`
  const { run } = withWorkers(log, { atRead }, 5000)
  const { stdout } = run(['parse', '--log', 'u', 'in', '--threads', '2'])
  expect(stdout).toContain('{"Q":')
  expect(stdout.toLowerCase() === repeated(15_000, (i) => `{"q":"${2 - (i % 2)}"}\n`.repeat(4))).toBe(true)
})

test.each(['"$@" encode small', 'cat in | "$@" encode', '"$@" encode in --whole'])(
  '%s starts no worker',
  (script) => {
    const { shell, reads } = withWorkers(lines(50_000), {
      atStart: 'threads.Worker = class { constructor() { note(1) } }',
    })
    expect(shell(`head -100 in > small; ${script} --threads 2`).status).toBe(0)
    expect(reads()).toEqual([])
  },
)

test.each([
  ['is refused', `threads.Worker = class { constructor() { note(1); throw new Error('No threads') } }`],
  ['fails as it loads', `if (!threads.isMainThread) { note(1); throw new Error('No memory') }`],
])('a worker that %s leaves the work to the main thread', (_, atStart) => {
  const { run, reads } = withWorkers(lines(50_000), { atStart })
  const { stdout, ...rest } = run(['encode', 'in', '--threads', '2'])
  expect(rest).toEqual({ status: 0, stderr: '' })
  expect(stdout === lines(50_000, '%20')).toBe(true)
  expect(reads()).toEqual([1])
})

test.runIf(process.platform === 'linux').each([2e6, 3e6, 6e6, 12e6, 22e6])(
  'under ulimit -v %i, no more threads start than fit',
  (limit) => {
    const { shell, reads } = withWorkers(lines(50_000), {
      atStart: `require('node:os').availableParallelism = () => 8`,
    })
    const { stdout, ...rest } = shell(`ulimit -v ${limit}; "$@" encode in`)
    expect({ ...rest, isRight: stdout === lines(50_000, '%20') }).toEqual({
      status: 0,
      stderr: '',
      isRight: true,
    })
    // Where Wasm takes no address space, this limit has room for them.
    if (limit === 22e6 && process.env.EXPECTED_ENGINE === 'js') expect(reads()).not.toEqual([])
  },
)

describe('the run ends, and spares the old output file,', () => {
  const ARGS = ['encode', 'in', '-o', 'old', '--threads', '2']

  test.each([
    ['exits', 'process.exit(3)'],
    ['throws', `threads.parentPort.postMessage = () => { throw new Error('Lost') }`],
  ])('when a worker %s', (_, death) => {
    const { run, expectOldFile } = withWorkers(lines(50_000), { atRead: `if (reads === 3) ${death}` })
    expect(run(ARGS)).toEqual({ status: 1, stdout: '', stderr: expect.stringMatching(/worker.*--threads 1/) })
    expectOldFile()
  })

  test('when the disk takes no more', () => {
    const input = lines(200_000)
    const { shell, reads, expectOldFile } = withWorkers(input)
    const { status, stderr } = shell(`ulimit -f 900; "$@" ${ARGS.join(' ')}`)
    expect([status, stderr]).toEqual([1, expect.stringContaining('Cannot write')])
    expect(reads().at(-1)).toBeLessThan(input.length / 2)
    expectOldFile()
  })

  test('at Ctrl-C, while a worker is still busy', async () => {
    const { start, reads, expectOldFile } = withWorkers(lines(50_000), { atRead: 'sleep(1e9)' })
    const child = start(ARGS)
    await vi.waitFor(() => expect(reads()).not.toEqual([]), 60_000)
    child.kill('SIGINT')
    expect(await once(child, 'exit')).toEqual([null, 'SIGINT'])
    expectOldFile()
  })
})

describe('a reader', () => {
  const input = lines(400_000)

  /** Reads the output until a worker has joined in, and then no more. */
  async function startedAndPaused() {
    const { start, reads } = withWorkers(input, {}, 2000)
    const child = start(['encode', 'in', '--threads', '2'])
    let taken = ''
    await vi.waitFor(() => {
      taken += child.stdout.read() ?? ''
      expect(reads()).not.toEqual([])
    }, 60_000)
    return { child, reads, taken }
  }

  test('that closes the pipe ends the run quietly', async () => {
    const { child, reads } = await startedAndPaused()
    child.stdout.destroy()
    expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [0, null]])
    expect(reads().at(-1)).toBeLessThan(input.length / 2)
  })

  test('that is slow holds the workers back, so that nothing piles up in memory', async () => {
    const { child, reads, taken } = await startedAndPaused()
    for (let before = 0; reads().length > before; await sleep(500)) before = reads().length
    // The pipe itself holds some.
    expect(reads().at(-1) - taken.length).toBeLessThan(1 << 20)
    expect(taken + (await text(child.stdout)) === lines(400_000, '%20')).toBe(true)
  })
})
