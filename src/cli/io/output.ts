import { type BigIntStats, fstatSync, openSync, statSync, writeSync } from 'node:fs'
import { asBuffer } from '../../records/buffer.ts'
import { UsageError } from '../errors.ts'
import { openDraft } from './draft.ts'
import { isDescriptor, pastLinks } from './links.ts'
import { obstacleTo, packingByName } from './packing.ts'
import { describe, isTerminal, printable } from './terminal.ts'
import type { Output } from './types.ts'

export const STDOUT = 1

/** Where the output is to go. Finding that out changes nothing. */
export interface Destination {
  /** The file that is there now, if any. */
  old: BigIntStats | undefined
  /** The output goes to a temporary file, which replaces the target on `commit`. */
  isDrafted: boolean
  open(): Output | Promise<Output>
}

/** A file, or without a path standard output. */
export function destinationAt(path: string | undefined): Destination {
  if (!path) return { old: fstatSync(STDOUT, { bigint: true }), isDrafted: false, open: standardOutput }
  const refuse = (error: unknown): never => {
    throw new UsageError(`Cannot write ${path}: ${describe(error)}`)
  }
  try {
    const old = statSync(path, { bigint: true, throwIfNoEntry: false })
    const isDrafted = !old || (old.isFile() && !isDescriptor(pastLinks(path)))
    return { old, isDrafted, open: () => fileOutput(path, isDrafted).catch(refuse) }
  } catch (error) {
    return refuse(error)
  }
}

function standardOutput(): Output {
  if (!isTerminal('stdout')) return { write: (bytes) => writeAll(STDOUT, bytes) }
  return { write: (bytes) => process.stdout.write(printable(asBuffer(bytes).toString())) }
}

async function fileOutput(path: string, isDrafted: boolean): Promise<Output> {
  const kind = packingByName(path)
  const obstacle = kind && (await obstacleTo(kind))
  if (obstacle) throw new Error(`${obstacle}; pipe the output through ${kind.packer}`)
  const { fd, commit } = isDrafted
    ? await openDraft(pastLinks(path))
    : { fd: openSync(path, 'a'), commit: undefined }
  const output: Output = { write: (bytes) => writeAll(fd, bytes), commit }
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
