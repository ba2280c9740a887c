import { once } from 'node:events'
import type { Transform } from 'node:stream'
import { promisify } from 'node:util'
import * as zlib from 'node:zlib'
import { ByteList } from '../../engine/byte-list.ts'
import { BROTLI, GZIP, type Packing } from './packing.ts'
import type { Output } from './types.ts'

const GZIP_MEMBER = 1024 * 1024
/** Pages that stay unused cost nothing, but they count, so V8 collects the written members sooner. */
const GZIP_ROOM = 8 * GZIP_MEMBER
/** As many as the runtime has threads for such work. */
const MEMBERS_AT_ONCE = 4
/** Brotli's default, 11, packs about 1 MB a second. */
const BROTLI_QUALITY = 5

export function packed(output: Output, kind: Packing): Output {
  if (kind === GZIP) return inMembers(output)
  const options = { chunkSize: GZIP_MEMBER, highWaterMark: GZIP_MEMBER }
  const params = { [zlib.constants.BROTLI_PARAM_QUALITY]: BROTLI_QUALITY }
  return through(
    kind === BROTLI
      ? zlib.createBrotliCompress({ ...options, params })
      : Reflect.get(zlib, 'createZstdCompress')(options),
    output,
  )
}

/** A gzip file may be a series of members, which can be packed side by side: https://www.rfc-editor.org/rfc/rfc1952#section-2.2 */
function inMembers(output: Output): Output {
  const gzip = promisify(zlib.gzip)
  const pending: [source: ByteList, member: Promise<Buffer>][] = []
  const spare: ByteList[] = []
  let source = new ByteList()

  function pack(): void {
    pending.push([source, gzip(source.view(), { chunkSize: GZIP_ROOM })])
    source = spare.pop() ?? new ByteList()
    source.length = 0
  }
  async function writeUntil(left: number): Promise<void> {
    for (const [used, member] of pending.splice(0, pending.length - left)) {
      output.write(await member)
      spare.push(used)
    }
  }

  return {
    write(bytes) {
      // Members of one size make the file the same however the input came.
      for (let at = 0; at < bytes.length; ) {
        if (source.length === GZIP_MEMBER) pack()
        const part = bytes.subarray(at, at + GZIP_MEMBER - source.length)
        source.append(part)
        at += part.length
      }
    },
    ready: () => (pending.length > MEMBERS_AT_ONCE ? writeUntil(MEMBERS_AT_ONCE) : undefined),
    async commit() {
      pack()
      await writeUntil(0)
      await output.commit?.()
    },
  }
}

function through(packer: Transform, output: Output): Output {
  const done = (async () => {
    for await (const bytes of packer) output.write(bytes)
  })()
  // A failure is met at the next wait.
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
