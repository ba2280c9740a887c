// Many files on real workers. With these tiny blocks, a worker has room for 32,000 bytes of output.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { brotliCompressSync, gzipSync } from 'node:zlib'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { range } from '../support/helpers.ts'
import { scratch } from './command.ts'

/**
 * Is loaded into each thread. A worker notes each input that it opens in `.opened`. The main thread waits for the first
 * of those, and then dawdles, or it would take back all that it has lent.
 */
const hook = (atOpen) => `
  const fs = require('node:fs')
  const threads = require('node:worker_threads')
  const { openSync } = fs
  const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms)
  const { postMessage } = threads.Worker.prototype
  let hasLent = false
  threads.Worker.prototype.postMessage = function (task) {
    hasLent ||= 'path' in task
    postMessage.call(this, task)
  }
  const { writeSync } = fs
  fs.writeSync = (fd, ...rest) => {
    while (hasLent && !fs.existsSync('.opened')) sleep(10)
    if (hasLent) sleep(2)
    return writeSync(fd, ...rest)
  }
  fs.openSync = (path, ...rest) => {
    if (!threads.isMainThread && String(path).startsWith('in/')) {
      fs.appendFileSync('.opened', path + '\\n')
      ${atOpen}
    }
    return openSync(path, ...rest)
  }
`

function withFiles(contents, extension = '', atOpen = '') {
  const files = Object.fromEntries(contents.map((bytes, i) => [`in/${100 + i}${extension}`, bytes]))
  const folder = scratch({ ...files, '.hook.cjs': hook(atOpen) })
  vi.stubEnv('PERCENT_CODEC_BLOCK_SIZE', '2000')
  vi.stubEnv('NODE_OPTIONS', '--require ./.hook.cjs')
  onTestFinished(() => void vi.unstubAllEnvs())
  const opened = () =>
    existsSync(folder.path('.opened')) ? readFileSync(folder.path('.opened'), 'utf8').trim().split('\n') : []
  return { ...folder, opened }
}

const each = (make, count = 24) => range(0, count).map(make)
const lines = (file, count = 300) => each((i) => `/é%41?q=${file}.${i}`, count).join('\n')
const table = (file, header = 'id,url') => `\ufeff${header}\r\n${lines(file).replace(/^/gm, '1,')}\r\n`
const long = (file) => gzipSync(lines(file, 40_000))
/** Files of one size go to the threads in rotation, so of two neighbours a worker gets one. */
const withFaults = (make, spoil) => each((i) => (i === 13 || i === 14 ? spoil(make(i), i) : make(i)))

describe('the output, the errors and the status are those of one thread', () => {
  // biome-ignore format: a table
  test.each([
    ['lines without a last break', 'decode', 0, each((i) => lines(i))],
    ['a bad escape', 'decode', 1, withFaults(lines, (all) => `${all}\n5%\n`)],
    ['whole files', 'encode --whole', 0, each((i) => lines(i))],
    ['another encoding', 'encode --encoding latin1', 0, each((i) => Buffer.from(lines(i), 'latin1'))],
    ['empty files first', 'decode --csv url', 0, each((i) => (i < 3 ? '' : table(i)))],
    ['a header that differs', 'decode --csv url', 1, withFaults(table, (_, i) => table(i, 'ID,url'))],
    ['a column that is missing', 'extract --csv url --param q', 1, withFaults(table, (_, i) => table(i, 'a,b'))],
    ['a heading', 'extract --csv url --param q --to csv', 0, each((i) => table(i))],
    ['a parameter that none has', 'extract --param none', 0, each((i) => lines(i))],
    ['a greeting in a log', 'parse', 1, withFaults((i) => lines(i).replace(/.+/g, '- GET $&'), () => 'Started\n'.repeat(900))],
    ['a field that none has', 'decode --json v', 1, each(() => '{"u":"%41"}\n'.repeat(400))],
    ['a field that few have', 'decode --json v', 0, withFaults(() => '{"u":"a"}\n'.repeat(400), () => '{"v":""}')],
    ['archives', 'parse', 0, each((i) => gzipSync(lines(i)))],
    ['archives whose output does not fit', 'decode', 0, each(long, 5)],
    ['an archive that is cut short', 'decode', 1, each((i) => long(i).subarray(0, i % 3 === 1 ? -99 : undefined), 5)],
    ['a table that is cut short', 'decode --csv url', 1, withFaults((i) => gzipSync(table(i)), (all) => all.subarray(0, 200))],
    ['Brotli', 'decode', 0, each((i) => brotliCompressSync(lines(i))), '.br'],
    ['large files among them', 'decode', 0, each((i) => lines(i, i % 12 === 7 ? 20_000 : 300))],
  ])('%s', (_, flags, status, contents, extension = '') => {
    const { run, opened } = withFiles(contents, extension)
    const args = [...flags.split(' '), 'in', '--threads']
    const alone = run([...args, '1'])
    expect([alone.status, opened()]).toEqual([status, []])
    const { stdout, ...rest } = run([...args, '3'])
    expect(opened()).not.toEqual([])
    expect({ ...rest, isSame: stdout === alone.stdout }).toEqual({ status, stderr: alone.stderr, isSame: true })
  })
})

test("the output holds the workers' own results", () => {
  const { run, path } = withFiles(
    each((i) => lines(i)),
    '',
    `path = 'other'`,
  )
  writeFileSync(path('other'), 'from%20a%20worker')
  expect(run(['decode', 'in', '--threads', '2']).stdout).toContain('\nfrom a worker\n')
})

test('a file that cannot be read is reported in its turn', () => {
  const { run } = withFiles(
    each((i) => lines(i)),
    '',
    'fs.rmSync(path)',
  )
  const { stdout, ...rest } = run(['encode', 'in', '--threads', '2'])
  expect(rest).toEqual({ status: 1, stderr: 'in/101: Cannot read it: no such file or directory\n' })
  expect(stdout).toBe(run(['encode', 'in/100']).stdout)
})

test('a worker that dies ends the run', () => {
  const { run } = withFiles(
    each((i) => lines(i)),
    '',
    'process.exit(3)',
  )
  expect(run(['encode', 'in', '--threads', '2'])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^in\/101: A worker.*--threads 1/),
  })
})

test('no file is read before a pipe that precedes it has ended', () => {
  const { shell } = withFiles(each((i) => lines(i)))
  const script = '(sleep 1; for file in in/*; do echo new > $file; done) | "$@" decode - in --threads 2'
  expect(shell(script)).toEqual({ status: 0, stdout: 'new\n'.repeat(24), stderr: '' })
})

test('a slow reader holds a worker back once its room is full', async () => {
  const contents = each(long, 5)
  const { start, opened } = withFiles(contents)
  const child = start(['encode', 'in', '--threads', '2'])
  await vi.waitFor(() => expect(opened()).not.toEqual([]), 60_000)
  await sleep(1000)
  expect(opened()).toHaveLength(1)
  const expected = each((i) => lines(i, 40_000).replace(/.+/g, encodeURIComponent), 5).join('\n')
  expect((await text(child.stdout)) === expected).toBe(true)
})
