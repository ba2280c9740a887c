// Input that breaks off: damaged archives, and files that shrink while they are read.
import { once } from 'node:events'
import { appendFileSync, existsSync, renameSync, truncateSync, writeFileSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { brotliCompressSync, constants, deflateRawSync, gunzipSync, gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { BROTLI, GZIP } from '../../src/cli/io/packing.ts'
import { unpack } from '../../src/cli/io/unpack.ts'
import { range } from '../support/helpers.ts'
import { failure, scratch } from './command.ts'

const lines = (count) =>
  range(0, count)
    .map((i) => `${(i * 2654435761) % 2 ** 32}\n`)
    .join('')
const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)))
const wholeLines = (bytes) => bytes.toString().replace(/[^\n]*$/, '')
const FLUSHED = { finishFlush: constants.Z_SYNC_FLUSH }

/** Each gives an archive, and the text that can be read from it. */
const DAMAGE = {
  'junk after it': (data) => [joined(gzipSync(data), 'junk'), data],
  'one byte after it': (data) => [joined(gzipSync(data), 'j'), data],
  'junk after zeros': (data) => [joined(gzipSync(data), [0, 0, 1]), data],
  'a wrong checksum': (data) => [joined(gzipSync(data).subarray(0, -8), Buffer.alloc(8)), data],
  'a bad block': (data) => [
    joined(gzipSync('').subarray(0, 10), deflateRawSync(data, FLUSHED), [7, 7]),
    data,
  ],
  'its second half missing'(data) {
    const packed = gzipSync(data)
    const half = packed.subarray(0, 10 + packed.length / 2)
    return [half, wholeLines(gunzipSync(half, FLUSHED))]
  },
}

// The long one takes several reads. Its end packs well, since what lies near the damage is unpacked a byte at a time.
describe.each([
  ['short', lines(3)],
  ['long', lines(60_000) + 'a\n'.repeat(150_000)],
])('a %s archive gives its records before the error', (length, data) => {
  test.each(Object.keys(DAMAGE))('with %s', (damage) => {
    const [archive, expected] = DAMAGE[damage](data)
    const { shell } = scratch({ a: archive, expected })
    const slowly = '(head -c -9 a; sleep 0.2; tail -c 9 a)'
    const others = length === 'short' ? ['"$@" show <a', `${slowly} | "$@" show`] : ['cat a | "$@" show']
    for (const command of ['"$@" show a', ...others]) {
      const result = shell(`${command} >out; echo $?; cmp out expected`)
      expect(result, command).toEqual(failure(0, '1\n', /^\S+: This is not a whole gzip file: .*\n$/))
    }
  })

  test('in Brotli too', () => {
    const options = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } }
    const flushed = brotliCompressSync(data, {
      ...options,
      finishFlush: constants.BROTLI_OPERATION_FLUSH,
    })
    const whole = brotliCompressSync(data, options)
    for (const archive of [flushed, joined(flushed, [0x0e, 0xff]), joined(whole, 'junk')]) {
      const { shell } = scratch({ 'a.br': archive, expected: data })
      expect(shell('"$@" show a.br >out; echo $?; cmp out expected')).toEqual(
        failure(0, '1\n', /not a whole Brotli/),
      )
    }
  })
})

test.each([
  [GZIP, joined(gzipSync(lines(100)), gzipSync('a\n'.repeat(300_000)), [0, 0])],
  [BROTLI, brotliCompressSync(lines(100) + 'a\n'.repeat(300_000))],
])('any damage gives the same data and error in any chunks: $name', async (kind, sound) => {
  async function outcome(archive, size, again?) {
    async function* chunks() {
      for (let at = 0; at < archive.length; at += size) yield archive.subarray(at, at + size)
    }
    let data = ''
    try {
      for await (const chunk of unpack(chunks(), kind, again)) data += chunk.toString('latin1')
    } catch ({ message }) {
      return `${data.length} bytes, then ${message}\n${data}`
    }
    return data
  }
  const place = fc.nat(sound.length - 1)
  const property = fc.asyncProperty(
    place,
    fc.nat(255),
    fc.integer({ min: 2, max: 2000 }),
    async (at, byte, size) => {
      const archive = Buffer.from(sound).fill(byte, at, at + 1)
      const slowest = await outcome(archive, 1)
      for (const again of [undefined, (length) => [archive.subarray(0, length)]])
        expect((await outcome(archive, size, again)) === slowest).toBe(true)
    },
  )
  await fc.assert(property, { numRuns: 25, seed: 9 })
})

test.each([
  ['decode --csv u', 'n,u\n1,%41\n2,%42\n3,%4', 'n,u\n1,A\n2,B\n'],
  ['show --csv u', 'n,u\n1,%41\n2,"%42\n', 'n,u\n1,A\n'],
  ['show --csv u --max-record 20', 'n,u\n1,%41\n2,%4', 'n,u\n1,A\n'],
  ['decode --csv 2', '1,%41\n2,%42\n', '1,A\n2,B\n'],
  ['extract --csv u --param q --to csv', 'u\nq=1\nq=2', 'q\n1\n'],
  ['decode --csv u', 'n,u', ''],
  ['decode --json u', '{"u":"%41"}\n{"u":"%4', '{"u":"A"}\n'],
  ['decode --log 1', '%41 b\n%4', 'A b\n'],
])('%s writes the whole records of %j, and no more', (flags, start, output) => {
  const result = scratch().run(flags.split(' '), gzipSync(start).subarray(0, -8))
  expect(result).toEqual(failure(1, output, /not a whole gzip file/))
})

describe.each(['1', '2'])('on %s threads, a file', (threads) => {
  const DATA = lines(400_000)

  /** The command waits for its reader, so the change comes while it is near the start of the file. */
  async function whileReading(change, contents = DATA) {
    const { start, path } = scratch({ a: contents })
    vi.stubEnv('PERCENT_CODEC_BLOCK_SIZE', '50000')
    onTestFinished(() => void vi.unstubAllEnvs())
    const child = start(['show', 'a', '--threads', threads])
    const exit = once(child, 'exit')
    await once(child.stdout, 'readable')
    change(path('a'))
    const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), exit])
    return { stdout, stderr, status }
  }

  test.each([
    [0, DATA],
    [3_000_001, DATA],
    [0, gzipSync(DATA)],
  ])('that is cut to %i bytes is an error, after whole lines', async (length, contents) => {
    const { stdout, ...rest } = await whileReading((path) => truncateSync(path, length), contents)
    expect(rest).toEqual({
      status: 1,
      stderr: `a: It was cut short while it was read, and now has ${length} bytes\n`,
    })
    expect([DATA.startsWith(stdout), stdout.at(-1)]).toEqual([true, '\n'])
  })

  test('that grows and is then rotated away is read to its end', async () => {
    const { stdout, ...rest } = await whileReading((path) => {
      appendFileSync(path, 'more\n')
      renameSync(path, `${path}.1`)
      writeFileSync(path, 'new\n')
    })
    expect({ ...rest, isWhole: stdout === `${DATA}more\n` }).toEqual({ status: 0, stderr: '', isWhole: true })
  })
})

test.runIf(existsSync('/proc/version'))('a file that never had the size that it claims is no error', () => {
  expect(scratch().run(['show', '/proc/version'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Linux'),
    stderr: '',
  })
})
