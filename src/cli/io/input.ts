import { createReadStream, fstatSync, open } from 'node:fs'
import type { Readable } from 'node:stream'
import { promisify } from 'node:util'
import { LF } from '../../engine/ascii.ts'
import { CHUNK_SIZE } from '../../records/filter.ts'
import { InputError } from '../errors.ts'
import { OpenFile, type Path } from './open-file.ts'
import {
  MAGIC_LENGTH,
  obstacleTo,
  type Packing,
  packingByExtension,
  packingByMagic,
  packingByName,
  packingOfFile,
} from './packing.ts'
import { Source } from './source.ts'
import type { Input, Ready, Sink, StoredFile } from './types.ts'

/** In Bun and Deno a socket cannot read from a descriptor, so a named pipe is read as a file is. */
export const CAN_CANCEL_READS = !process.versions.bun && !process.versions.deno
/** After this long without input, the sink is told that the pipe has paused. */
const PAUSE_MS = 250

export function nameOf(path: Path): string {
  return path === '-' ? '<stdin>' : `${path}`
}

/** A file, or standard input for `-`. `replaced` is the output's name for it, if it has one. */
export function fileInput(stored: StoredFile, replaced?: string): Input {
  const { path, size, isText } = stored
  const input: Input = { name: nameOf(path), size, isReplaced: replaced !== undefined, feed }
  if (size !== undefined && path !== '-') input.stored = stored
  if (replaced) input.packing = (isText ? packingOfFile(replaced) : undefined) ?? readableByName(stored)

  async function feed(sink: Sink, onRead: (count: number) => void, ready: Ready): Promise<void> {
    let space = () => sink.space()
    const file = size === undefined ? undefined : new OpenFile(path)
    const pipe = file ? undefined : await openPipe(`${path}`)
    const source = new Source(file?.chunks(() => space()) ?? readPipe(pipe as Readable, sink), onRead)
    // Standard input may have been opened anywhere in its file, so it is read only in order.
    const seekable = path === '-' ? undefined : file
    async function unpacked(kind: Packing): Promise<Buffer[] | AsyncIterable<Buffer>> {
      const { unpack, unpackAtOnce } = await unpackerOf(kind)
      input.packing = kind
      source.keepHead()
      const isSmall = !pipe && (await source.endsBefore((head) => head.length >= CHUNK_SIZE))
      const whole = isSmall && (await unpackAtOnce(source.head, kind))
      space = () => Buffer.allocUnsafe(CHUNK_SIZE)
      return whole ? [whole] : unpack(source.all(), kind, seekable?.start.bind(seekable))
    }

    try {
      if (isText) await source.endsBefore((head) => head.length >= MAGIC_LENGTH || head.includes(LF))
      const { head } = source
      const kind = packingByMagic(head) ?? readableByName(stored)
      if (!kind && seekable && sink.spread) {
        const { length } = head
        sink.write(head)
        return await sink.spread(seekable, length, onRead, ready)
      }
      for await (const chunk of kind ? await unpacked(kind) : source.all()) {
        sink.write(chunk)
        await ready()
      }
    } finally {
      file?.close()
      // An open pipe would keep the process alive after an error.
      pipe?.destroy()
    }
  }

  return input
}

export function textInput(text: string): Input {
  return { name: '<text>', feed: async (sink) => sink.write(Buffer.from(text)) }
}

function readableByName({ path, mayBeLink }: StoredFile): Packing | undefined {
  const kind = path === '-' ? undefined : (mayBeLink ? packingByName : packingByExtension)(`${path}`)
  return kind?.isBuiltIn ? kind : undefined
}

async function unpackerOf(kind: Packing): Promise<typeof import('./unpack.ts')> {
  const obstacle = await obstacleTo(kind)
  if (obstacle) throw new InputError(`${obstacle}; pipe the file in through ${kind.unpacker}`)
  return import('./unpack.ts')
}

/**
 * A read that waits in the thread pool cannot be called off, and the process cannot end before it does. So a pipe
 * and a terminal get the kind of stream that Node gives them as standard input.
 */
async function openPipe(path: string): Promise<Readable> {
  if (path === '-') return process.stdin
  if (!CAN_CANCEL_READS) return createReadStream(path)
  const fd = await promisify(open)(path, 'r')
  if (fstatSync(fd).isFIFO()) return new (await import('node:net')).Socket({ fd, writable: false })
  const { isatty, ReadStream } = await import('node:tty')
  return isatty(fd) ? new ReadStream(fd) : createReadStream(path, { fd })
}

/** Tells the sink when nothing has come for a while. */
async function* readPipe(stream: Readable, sink: Sink): AsyncGenerator<Buffer> {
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
