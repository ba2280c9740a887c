import { openSync, statSync, writeSync } from 'node:fs'
import { asBuffer } from '../../records/buffer.ts'
import { UsageError } from '../errors.ts'
import { openDraft } from './draft.ts'
import { obstacleTo, packingByName } from './packing.ts'
import { describe, isTerminal, printable } from './terminal.ts'
import type { Output } from './types.ts'

export const STDOUT = 1
/** Names for a file that is open already, and may have been opened to append to. */
const DESCRIPTOR = /^\/(?:dev\/(?:std|fd\/)|proc\/)/

export function standardOutput(): Output {
  if (!isTerminal('stdout')) return { write: (bytes) => writeAll(STDOUT, bytes) }
  return { write: (bytes) => process.stdout.write(printable(asBuffer(bytes).toString())) }
}

/** A file that appears, or replaces the old one, only on `commit`. */
export async function fileOutput(path: string): Promise<Output> {
  const kind = packingByName(path)
  const obstacle = kind && (await obstacleTo(kind))
  if (obstacle)
    throw new UsageError(`Cannot write ${path}: ${obstacle}; pipe the output through ${kind.packer}`)
  let output: Output
  try {
    const old = statSync(path, { throwIfNoEntry: false })
    const isDevice = old && (!old.isFile() || DESCRIPTOR.test(path))
    const { fd, commit } = isDevice
      ? { fd: openSync(path, 'a'), commit: undefined }
      : await openDraft(path, old)
    output = { write: (bytes) => writeAll(fd, bytes), commit }
  } catch (error) {
    throw new UsageError(`Cannot write ${path}: ${describe(error)}`)
  }
  return kind ? (await import('./pack.ts')).packed(output, kind) : output
}

export function writeAll(fd: number, bytes: Uint8Array): void {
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
