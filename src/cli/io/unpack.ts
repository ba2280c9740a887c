import type { Transform } from 'node:stream'
import * as zlib from 'node:zlib'
import { CHUNK_SIZE } from '../../records/filter.ts'
import { InputError } from '../errors.ts'
import { BROTLI, GZIP, type Packing, ZSTD } from './packing.ts'
import { Spare } from './salvage.ts'

type Unpacker = (options: zlib.ZlibOptions) => Transform & zlib.Zlib
type UnpackerAtOnce = (packed: Buffer, options: zlib.ZlibOptions) => { buffer: Buffer; engine: zlib.Zlib }

const FRAME = 0xfd2fb528
const SKIPPABLE_FRAME = 0x184d2a5
/** The largest window that `zstd --long` can ask for. By default one over 128 MiB is refused. */
const WINDOW_LOG = process.arch.includes('64') ? 31 : 30
/** What unpacks to more than this is not held whole. */
const MOST_AT_ONCE = 16 * CHUNK_SIZE
/** An unpacker counts a byte as read before it has judged it, but never more than these. */
const READ_AHEAD = 64

function toolsFor(kind: Packing): { create: Unpacker; atOnce: UnpackerAtOnce; params?: object } {
  const name = kind === GZIP ? 'Gunzip' : kind === BROTLI ? 'BrotliDecompress' : 'ZstdDecompress'
  return {
    create: Reflect.get(zlib, `create${name}`),
    atOnce: Reflect.get(zlib, `${name[0].toLowerCase()}${name.slice(1)}Sync`),
    params: kind === ZSTD ? { [Reflect.get(zlib.constants, 'ZSTD_d_windowLogMax')]: WINDOW_LOG } : undefined,
  }
}

/**
 * Unpacks a small file without a stream, which would take longer to set up than to run. Gives nothing if the file
 * is in any way irregular: `unpack` then says why, after the data that comes before the fault.
 */
export async function unpackAtOnce(packed: Buffer, kind: Packing): Promise<Buffer | undefined> {
  const { atOnce, params } = toolsFor(kind)
  const options = { params, info: true, maxOutputLength: MOST_AT_ONCE, chunkSize: roomFor(packed, kind) }
  try {
    if (kind === ZSTD) for await (const _ of zstdFrames([packed].values()));
    const { buffer, engine } = atOnce(packed, options)
    return engine.bytesWritten === packed.length ? buffer : undefined
  } catch {
    return undefined
  }
}

/** A gzip member ends in its unpacked length. One buffer of that size plus a byte saves joining chunks. */
function roomFor(packed: Buffer, kind: Packing): number | undefined {
  if (kind !== GZIP || packed.length < 4) return undefined
  const length = packed.readUInt32LE(packed.length - 4)
  return Math.min(Math.max(length + 1, zlib.constants.Z_DEFAULT_CHUNK), MOST_AT_ONCE)
}

/**
 * Unpacks a stream. It refuses data that is damaged or cut short, and trailing data that the runtime would silently
 * ignore, but first gives all that precedes the fault. `again` reads the start of the data anew, where that can be done.
 */
export async function* unpack(
  packed: AsyncGenerator<Buffer>,
  kind: Packing,
  again?: (length: number) => Iterable<Buffer>,
): AsyncGenerator<Buffer> {
  const { create, params } = toolsFor(kind)
  const options = { params, chunkSize: CHUNK_SIZE }
  const unpacker = create(options)
  const write = (chunk: Buffer) => new Promise((resolve) => unpacker.write(chunk, resolve))
  // The loop that reads it also destroys it, once its data has ended.
  const hasFailed = () => unpacker.destroyed && !unpacker.readableEnded
  let spare: Spare | undefined
  /** The chunk that is being unpacked, and the length of those before it. */
  let current: Buffer | undefined
  let passed = 0
  let given = 0

  /** zstd gets one block at a time, so a fault costs it no other, and it needs no spare. */
  async function feedBlocks(): Promise<void> {
    let writing: Promise<unknown> | undefined
    try {
      for await (const block of zstdFrames(packed)) {
        await writing
        writing = write(block)
      }
    } finally {
      await writing
    }
  }

  async function feedChunks(): Promise<void> {
    let following: Promise<void> | undefined
    spare = new Spare(create(options))
    for await (const chunk of packed) {
      const hasEnded = unpacker.bytesWritten < passed
      if (!hasEnded) {
        current = chunk
        await write(chunk)
        if (hasFailed()) return
        current = undefined
        // What cannot be read again, the spare must unpack as it comes.
        await following
        if (!again) following = spare.write(chunk)
      }
      const unread = chunk.subarray(Math.max(unpacker.bytesWritten - passed, 0))
      // Zeros may pad a gzip file.
      if (unread.some((byte) => byte !== 0 || kind !== GZIP)) throw new Error('more data follows its end')
      passed += chunk.length
    }
  }

  let fault: Error | undefined
  const feeding = (kind === ZSTD ? feedBlocks() : feedChunks())
    .catch((error) => {
      if (!hasFailed()) fault = error
    })
    .finally(() => unpacker.end())
  try {
    for await (const chunk of unpacker) {
      given += chunk.length
      yield chunk
    }
    await feeding
  } catch (error) {
    fault ??= error as Error
    if (spare && current) {
      for (const chunk of again?.(passed) ?? []) await spare.write(chunk)
      yield* await spare.salvage(current, Math.max(unpacker.bytesWritten - passed - READ_AHEAD, 0), given)
    } else {
      // The loop has stopped at the error, and left what was waiting for it.
      for (let rest = unpacker.read(); rest; rest = unpacker.read()) yield rest
    }
  } finally {
    // An open pipe would keep the process alive after an error. A read may be waiting, so this is not awaited.
    packed.return(undefined)
  }
  if (!fault) return
  const isFromReading = fault instanceof InputError || 'syscall' in fault
  throw isFromReading ? fault : new InputError(`This is not a whole ${kind.name} file: ${fault.message}`)
}

/**
 * Splits the data so that no chunk spans two frames. Some releases of Node drop what follows a frame in the same chunk,
 * and take a frame that is cut short for whole. https://www.rfc-editor.org/rfc/rfc8878#section-3.1
 */
async function* zstdFrames(source: AsyncIterator<Buffer> | Iterator<Buffer>): AsyncGenerator<Buffer> {
  let held: Buffer = Buffer.alloc(0)
  async function has(count: number): Promise<boolean> {
    while (held.length < count) {
      const { done, value } = await source.next()
      if (done) return false
      held = Buffer.concat([held, value])
    }
    return true
  }
  async function take(count: number): Promise<Buffer> {
    if (!(await has(count))) throw new Error('unexpected end of file')
    const taken = held.subarray(0, count)
    held = held.subarray(count)
    return taken
  }

  while (await has(1)) {
    const start = await take(5)
    if (start.readUInt32LE() >>> 4 === SKIPPABLE_FRAME) {
      const length = Buffer.concat([start, await take(3)]).readUInt32LE(4)
      for (let left = length; left > 0; left -= CHUNK_SIZE) await take(Math.min(left, CHUNK_SIZE))
      continue
    }
    if (start.readUInt32LE() !== FRAME) throw new Error('it holds data that is no frame')
    const flags = start[4]
    const isOneSegment = (flags >> 5) & 1
    yield Buffer.concat([
      start,
      await take(1 - isOneSegment + [0, 1, 2, 4][flags & 3] + [isOneSegment, 2, 4, 8][flags >> 6]),
    ])
    for (let isLast = false; !isLast; ) {
      const head = await take(3)
      const block = head.readUIntLE(0, 3)
      const isOneByte = ((block >> 1) & 3) === 1
      isLast = (block & 1) === 1
      const length = isOneByte ? 1 : block >> 3
      // A block that is stored as it is can be read in part.
      if (!(await has(length))) yield Buffer.concat([head, held])
      yield Buffer.concat([head, await take(length)])
    }
    const hasChecksum = flags & 4
    if (hasChecksum) yield await take(4)
  }
}
