import {
  type BigIntStats,
  closeSync,
  createReadStream,
  fstatSync,
  openSync,
  readSync,
  statSync,
} from 'node:fs'
import { LF } from '../../engine/ascii.ts'
import { CHUNK_SIZE } from '../../records/filter.ts'
import { accepts, type Job } from '../../records/job.ts'
import { InputError, UsageError } from '../errors.ts'
import { MAGIC_LENGTH, obstacleTo, type Packing, packingByMagic, packingByName } from './packing.ts'
import { describe } from './terminal.ts'
import type { Input, Ready, Sink } from './types.ts'

const STDIN = 0
/** Signals are handled only between turns of the event loop. */
const CHUNKS_PER_TURN = 16
/** After this long without input, a pipe counts as live. */
const PAUSE_MS = 250

/**
 * A file, or standard input for `-`. It is checked now, so that a wrong name stops the run before any output.
 * Where text is expected, compressed data is known by its first bytes too.
 */
export function fileInput(path: string, output: BigIntStats | undefined, job: Job): Input {
  const isText = !(job.options.whole || job.options.binary)
  const name = path === '-' ? '<stdin>' : path
  let stats: BigIntStats
  try {
    // A file's id on Windows has more bits than a number can hold.
    stats = path === '-' ? fstatSync(STDIN, { bigint: true }) : statSync(path, { bigint: true })
  } catch (error) {
    const hint = accepts(job, 'text') ? '; to convert the argument itself, use --text' : ''
    throw new UsageError(`Cannot read ${name}: ${describe(error)}${hint}`)
  }
  if (stats.isDirectory()) throw new UsageError(`Cannot read ${name}: it is a folder`)
  if (stats.isFile() && stats.ino === output?.ino && stats.dev === output.dev) {
    throw new UsageError(`${name} is also the standard output; to change a file in place, use --output`)
  }

  async function feed(sink: Sink, onRead: (count: number) => void, ready: Ready): Promise<void> {
    let space = () => sink.space()
    const source = stats.isFile() ? readFile(path, () => space()) : readPipe(path, sink)
    let head = Buffer.alloc(0)
    while (isText && head.length < MAGIC_LENGTH && !head.includes(LF)) {
      const { done, value } = await source.next()
      if (done) break
      head = Buffer.concat([head, value])
    }
    const named = packingByName(path)
    const kind = packingByMagic(head) ?? (named?.isBuiltIn ? named : undefined)
    async function* stored(): AsyncGenerator<Buffer> {
      onRead(head.length)
      yield head
      for await (const chunk of source) {
        onRead(chunk.length)
        yield chunk
      }
    }
    if (kind) space = () => Buffer.allocUnsafe(CHUNK_SIZE)
    else if (path !== '-' && stats.isFile()) sink.reread = (from, to) => readSpan(path, from, to)
    try {
      for await (const chunk of kind ? await unpacked(stored(), kind) : stored()) {
        sink.write(chunk)
        await ready()
      }
    } finally {
      // An open pipe would keep the process alive after an error.
      if (path === '-' && !stats.isFile()) process.stdin.destroy()
    }
  }

  return { name, size: stats.isFile() ? Number(stats.size) : undefined, feed }
}

export function textInput(text: string): Input {
  return { name: '<text>', feed: async (sink) => sink.write(Buffer.from(text)) }
}

async function unpacked(chunks: AsyncIterable<Buffer>, kind: Packing): Promise<AsyncIterable<Buffer>> {
  const obstacle = await obstacleTo(kind)
  if (obstacle) throw new InputError(`${obstacle}; pipe the file in through ${kind.unpacker}`)
  return (await import('./unpack.ts')).unpack(chunks, kind)
}

/** Blocking reads are quicker than those of the thread pool, and a file never keeps them waiting for long. */
async function* readFile(path: string, nextSpace: () => Buffer): AsyncGenerator<Buffer> {
  const fd = path === '-' ? STDIN : openSync(path, 'r')
  for (let chunks = 1; ; chunks++) {
    const space = nextSpace()
    const count = readSync(fd, space)
    if (count === 0) break
    yield space.subarray(0, count)
    if (chunks % CHUNKS_PER_TURN === 0) await new Promise(setImmediate)
  }
  if (fd !== STDIN) closeSync(fd)
}

function* readSpan(path: string, from: number, to: number): Generator<Buffer> {
  const fd = openSync(path, 'r')
  const buffer = Buffer.allocUnsafe(CHUNK_SIZE)
  for (let count = 1; count > 0 && from < to; from += count) {
    count = readSync(fd, buffer, 0, Math.min(buffer.length, to - from), from)
    yield buffer.subarray(0, count)
  }
  closeSync(fd)
}

/** Tells the sink when nothing has come for a while. */
async function* readPipe(path: string, sink: Sink): AsyncGenerator<Buffer> {
  const stream = path === '-' ? process.stdin : createReadStream(path)
  let isWaiting = false
  const timer = setTimeout(() => {
    try {
      if (isWaiting) sink.pause()
    } catch (error) {
      stream.destroy(error as Error)
    }
  }, PAUSE_MS)
  try {
    for await (const chunk of stream) {
      isWaiting = false
      yield chunk
      isWaiting = true
      timer.refresh()
    }
  } finally {
    clearTimeout(timer)
  }
}
