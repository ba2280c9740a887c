import { closeSync, createReadStream, fstatSync, openSync, read, type Stats, statSync } from 'node:fs'
import { promisify } from 'node:util'
import { UsageError } from '../errors.ts'
import { CHUNK_SIZE } from '../filters/filter.ts'
import { describe } from './terminal.ts'

/** Where bytes come from. */
export interface Input {
  name: string
  /** Its length as stored, when that is known. */
  size?: number
  /** Each chunk is overwritten by the next. `onRead` counts the bytes as stored. */
  chunks(onRead: (count: number) => void): AsyncIterable<Uint8Array> | Iterable<Uint8Array>
}

const STDIN = 0
const readAsync = promisify(read)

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
  return {
    name,
    size: stats.isFile() ? stats.size : undefined,
    chunks: (onRead) => (/\.gz$/i.test(path) ? readGzip(path, onRead) : readPlain(path, onRead)),
  }
}

export function textInput(text: string): Input {
  return { name: '<text>', chunks: () => [Buffer.from(text)] }
}

async function* readPlain(path: string, onRead: (count: number) => void): AsyncGenerator<Uint8Array> {
  const fd = path === '-' ? STDIN : openSync(path, 'r')
  const buffer = Buffer.allocUnsafeSlow(CHUNK_SIZE)
  try {
    for (;;) {
      const { bytesRead } = await readAsync(fd, buffer, 0, buffer.length, null)
      if (bytesRead === 0) return
      onRead(bytesRead)
      yield buffer.subarray(0, bytesRead)
    }
  } catch (error) {
    // A parent process may have left standard input non-blocking, and only a stream can wait on that.
    if (fd !== STDIN || (error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error
    for await (const chunk of process.stdin) {
      onRead(chunk.length)
      yield chunk
    }
  } finally {
    if (fd !== STDIN) closeSync(fd)
  }
}

async function* readGzip(path: string, onRead: (count: number) => void): AsyncGenerator<Uint8Array> {
  const [{ createGunzip }, { pipeline }] = await Promise.all([import('node:zlib'), import('node:stream')])
  const file = createReadStream(path, { highWaterMark: CHUNK_SIZE })
  const unpacked = pipeline(file, createGunzip({ chunkSize: CHUNK_SIZE }), () => {})
  file.on('data', (chunk) => onRead(chunk.length))
  yield* unpacked
}
