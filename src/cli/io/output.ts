import {
  closeSync,
  fchmodSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeSync,
} from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { ByteList } from '../byte-list.ts'
import { UsageError } from '../errors.ts'
import { describe, isTerminal, printable } from './terminal.ts'

/** Where bytes go. Writing blocks, so a slow reader slows the whole run and nothing piles up. */
export interface Output {
  write(bytes: Buffer): void
  /** Called when all went well. */
  commit?(): void
}

export const STDOUT = 1
/** Names for a file that is open already, and may have been opened to append to. */
const DESCRIPTOR = /^\/(?:dev\/(?:std|fd\/)|proc\/)/
const GZIP_MEMBER = 4 * 1024 * 1024

export function standardOutput(): Output {
  if (!isTerminal('stdout')) return { write: (bytes) => writeAll(STDOUT, bytes) }
  return { write: (bytes) => process.stdout.write(printable(bytes.toString())) }
}

/** A file that appears, or replaces the old one, only on `commit`. */
export async function fileOutput(path: string): Promise<Output> {
  let output: Output
  try {
    output = openFile(path)
  } catch (error) {
    throw new UsageError(`Cannot write ${path}: ${describe(error)}`)
  }
  return /\.gz$/i.test(path) ? gzipped(output) : output
}

function openFile(path: string): Output {
  const old = statSync(path, { throwIfNoEntry: false })
  if (old && (!old.isFile() || DESCRIPTOR.test(path))) {
    const device = openSync(path, 'a')
    return { write: (bytes) => writeAll(device, bytes) }
  }

  const target = old ? realpathSync(path) : path
  const draft = join(
    dirname(target),
    `.${basename(target).slice(0, 60)}.${Math.random().toString(36).slice(2)}`,
  )
  const discard = () => rmSync(draft, { force: true })
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => {
      discard()
      process.kill(process.pid, signal)
    })
  }
  const fd = openSync(draft, 'wx', old?.mode)
  process.once('exit', discard)
  if (old) fchmodSync(fd, old.mode & 0o777)
  return {
    write: (bytes) => writeAll(fd, bytes),
    commit() {
      closeSync(fd)
      renameSync(draft, target)
    },
  }
}

/** A gzip file may be a series of members, so each is packed by itself: https://www.rfc-editor.org/rfc/rfc1952#section-2.2 */
async function gzipped(output: Output): Promise<Output> {
  const { gzipSync } = await import('node:zlib')
  const member = new ByteList()
  function flush(): void {
    output.write(gzipSync(member.view()))
    member.length = 0
  }
  return {
    write(bytes) {
      if (member.length >= GZIP_MEMBER) flush()
      member.append(bytes)
    },
    commit() {
      flush()
      output.commit?.()
    },
  }
}

export function writeAll(fd: number, bytes: Buffer): void {
  for (let at = 0; at < bytes.length; ) {
    try {
      at += writeSync(fd, bytes, at)
    } catch (error) {
      // Another process that shares the pipe has made it non-blocking, and it is full: sleep a moment.
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 0.2)
    }
  }
}
