import { once } from 'node:events'
import type { Transform } from 'node:stream'
import { promisify } from 'node:util'
import * as zlib from 'node:zlib'
import { ByteList } from '../../engine/byte-list.ts'
import { BROTLI, GZIP, type Packing } from './packing.ts'
import type { Output } from './types.ts'

const BLOCK_SIZE = 1024 * 1024
/** Deliberately too large. Unused pages take no real memory, but V8 counts them, and so frees written blocks sooner. */
const BLOCK_ROOM = 8 * BLOCK_SIZE
/** The default size of Node's thread pool, in which zlib runs. */
const BLOCKS_AT_ONCE = 4
/** The magic, the method "deflate", no flags, no time, and an unknown system. */
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255)
/** Brotli's default, 11, packs about 1 MB a second. */
const BROTLI_QUALITY = 5

export function packed(output: Output, kind: Packing): Output {
  const sizes = { chunkSize: BLOCK_SIZE, highWaterMark: BLOCK_SIZE }
  // Node 21, 22.0 and 22.1 have no crc32.
  if (kind === GZIP)
    return typeof zlib.crc32 === 'function' ? gzipped(output) : through(zlib.createGzip(sizes), output)
  if (kind === BROTLI) {
    const params = { [zlib.constants.BROTLI_PARAM_QUALITY]: BROTLI_QUALITY }
    return through(zlib.createBrotliCompress({ ...sizes, params }), output)
  }
  const params = { [Reflect.get(zlib.constants, 'ZSTD_c_checksumFlag')]: 1 }
  return through(Reflect.get(zlib, 'createZstdCompress')({ ...sizes, params }), output)
}

/**
 * Writes a single gzip member, since many readers stop after the first. Its blocks are packed in parallel: a sync flush
 * ends each on a whole byte, so they join into one stream. https://www.rfc-editor.org/rfc/rfc1952#section-2.3
 */
function gzipped(output: Output): Output {
  const deflate = promisify(zlib.deflateRaw)
  const pending: [source: ByteList, block: Promise<Buffer>][] = []
  const spare: ByteList[] = []
  let source = new ByteList()
  let header: Uint8Array | undefined = GZIP_HEADER
  let checksum = 0
  let length = 0

  function pack(finishFlush: number): void {
    const bytes = source.view()
    pending.push([source, deflate(bytes, { chunkSize: BLOCK_ROOM, finishFlush })])
    checksum = zlib.crc32(bytes, checksum)
    length += bytes.length
    source = spare.pop() ?? new ByteList()
    source.length = 0
  }
  async function writeUntil(left: number): Promise<void> {
    if (header) output.write(header)
    header = undefined
    for (const [used, block] of pending.splice(0, pending.length - left)) {
      output.write(await block)
      spare.push(used)
    }
  }

  return {
    write(bytes) {
      // Blocks of one size make the file the same however the input came.
      for (let at = 0; at < bytes.length; ) {
        if (source.length === BLOCK_SIZE) pack(zlib.constants.Z_SYNC_FLUSH)
        const part = bytes.subarray(at, at + BLOCK_SIZE - source.length)
        source.append(part)
        at += part.length
      }
    },
    ready: () => (pending.length > BLOCKS_AT_ONCE ? writeUntil(BLOCKS_AT_ONCE) : undefined),
    async commit() {
      pack(zlib.constants.Z_FINISH)
      await writeUntil(0)
      const trailer = Buffer.alloc(8)
      trailer.writeUInt32LE(checksum)
      trailer.writeUInt32LE(length % 2 ** 32, 4)
      output.write(trailer)
      await output.commit?.()
    },
  }
}

function through(packer: Transform, output: Output): Output {
  const done = (async () => {
    for await (const bytes of packer) output.write(bytes)
  })()
  // The failure is not lost: `ready` or `commit` reports it.
  done.catch(() => {})
  return {
    write: (bytes) => packer.write(Buffer.from(bytes)),
    ready: () =>
      packer.destroyed
        ? done
        : packer.writableNeedDrain
          ? Promise.race([done, once(packer, 'drain').catch(() => done)])
          : undefined,
    async commit() {
      packer.end()
      await done
      await output.commit?.()
    },
  }
}
