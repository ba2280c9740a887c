import { closeSync, createReadStream, fstatSync, openSync, readSync, type Stats, statSync } from 'node:fs'
import type { Readable } from 'node:stream'
import { UsageError } from '../errors.ts'
import { CHUNK_SIZE, type Filter } from '../filters/filter.ts'
import { describe } from './terminal.ts'

/** What input is fed to: a filter, or something in front of one. */
export type Sink = Pick<Filter, 'write' | 'end' | 'space' | 'reread'>

/** Where bytes come from. */
export interface Input {
  name: string
  /** Its length as stored, when that is known. */
  size?: number
  /** Writes all of it. `onRead` counts the bytes as stored. */
  feed(sink: Sink, onRead: (count: number) => void): Promise<void>
}

const STDIN = 0
/** Signals are handled only between turns of the event loop. */
const CHUNKS_PER_TURN = 16

/** A file, or standard input for `-`. It is checked now, so that a wrong name stops the run before any output. */
export function fileInput(path: string, output: Stats | undefined): Input {
  const name = path === '-' ? '<stdin>' : path
  let stats: Stats
  try {
    stats = path === '-' ? fstatSync(STDIN) : statSync(path)
  } catch (error) {
    throw new UsageError(
      `Cannot read ${name}: ${describe(error)}; to convert the argument itself, use --text`,
    )
  }
  if (stats.isDirectory()) throw new UsageError(`Cannot read ${name}: it is a folder`)
  if (stats.isFile() && stats.ino === output?.ino && stats.dev === output.dev) {
    throw new UsageError(`${name} is also the standard output; to change a file in place, use --output`)
  }
  const feed = /\.gz$/i.test(path) ? feedGzip : stats.isFile() ? feedFile : feedPipe
  return {
    name,
    size: stats.isFile() ? stats.size : undefined,
    feed: (sink, onRead) => feed(path, sink, onRead),
  }
}

export function textInput(text: string): Input {
  return { name: '<text>', feed: async (sink) => sink.write(Buffer.from(text)) }
}

/** Blocking reads are quicker than those of the thread pool, and a file never keeps them waiting for long. */
async function feedFile(path: string, sink: Sink, onRead: (count: number) => void): Promise<void> {
  const fd = path === '-' ? STDIN : openSync(path, 'r')
  if (fd !== STDIN) sink.reread = (from, to) => readSpan(path, from, to)
  for (let chunks = 1; ; chunks++) {
    const space = sink.space()
    const count = readSync(fd, space)
    if (count === 0) break
    onRead(count)
    sink.write(space.subarray(0, count))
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

async function feedPipe(path: string, sink: Sink, onRead: (count: number) => void): Promise<void> {
  const stream: Readable = path === '-' ? process.stdin : createReadStream(path)
  for await (const chunk of stream) {
    onRead(chunk.length)
    sink.write(chunk)
  }
}

async function feedGzip(path: string, sink: Sink, onRead: (count: number) => void): Promise<void> {
  const [{ createGunzip }, { pipeline }] = await Promise.all([import('node:zlib'), import('node:stream')])
  const file = createReadStream(path, { highWaterMark: CHUNK_SIZE })
  // Errors reach the loop, since they destroy the last stream.
  const unpacked = pipeline(file, createGunzip({ chunkSize: CHUNK_SIZE }), () => {})
  file.on('data', (chunk) => onRead(chunk.length))
  for await (const chunk of unpacked) sink.write(chunk)
}
