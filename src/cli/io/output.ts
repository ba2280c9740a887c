import { type BigIntStats, existsSync, fstatSync, openSync, statSync, writeSync } from 'node:fs'
import { sep } from 'node:path'
import { asBuffer } from '../../records/buffer.ts'
import { UsageError } from '../errors.ts'
import { openDraft } from './draft.ts'
import { isDescriptor, pastLinks } from './links.ts'
import { obstacleTo, packingByName, packingOfFile } from './packing.ts'
import { describe, isTerminal, printable } from './terminal.ts'
import type { Input, Output } from './types.ts'

export const STDOUT = 1

/** Where the output is to go. Finding that out changes nothing. */
export interface Destination {
  /** The file that is there now, if any. */
  old: BigIntStats | undefined
  /** The file that a draft of the output becomes on `commit`. Without one, the output is written directly. */
  target?: string
  open(inputs: Input[]): Output | Promise<Output>
}

/** A file, or without a path standard output. */
export function destinationAt(path: string | undefined): Destination {
  if (!path) return { old: fstatSync(STDOUT, { bigint: true }), open: standardOutput }
  const refuse = (error: unknown): never => {
    throw new UsageError(`Cannot write ${path}: ${describe(error)}`)
  }
  try {
    const old = statSync(path, { bigint: true, throwIfNoEntry: false })
    const end = pastLinks(path)
    if (end.endsWith('/') || end.endsWith(sep)) throw new Error('that names a folder, not a file')
    // Node has replaced the bytes that were not UTF-8, so this would be another file.
    if (end.includes('\ufffd') && !existsSync(end)) throw new Error('its name is not UTF-8')
    const target = !old || (old.isFile() && !isDescriptor(end)) ? end : undefined
    return { old, target, open: (inputs) => fileOutput(path, target, inputs).catch(refuse) }
  } catch (error) {
    return refuse(error)
  }
}

function standardOutput(): Output {
  if (!isTerminal('stdout')) return { write: (bytes) => writeAll(STDOUT, bytes) }
  return { write: (bytes) => process.stdout.write(printable(asBuffer(bytes).toString())) }
}

async function fileOutput(path: string, target: string | undefined, inputs: Input[]): Promise<Output> {
  const kind = packingByName(path) ?? inputs.find(({ isReplaced }) => isReplaced)?.packing
  const obstacle = kind && (await obstacleTo(kind))
  if (obstacle) throw new Error(`${obstacle}; pipe the output through ${kind.packer}`)
  const { fd, commit } = target ? await openDraft(target) : { fd: openSync(path, 'a'), commit: undefined }
  const output: Output = { write: (bytes) => writeAll(fd, bytes), commit }
  const oldKind = target ? packingOfFile(target) : undefined
  if (!kind && !oldKind) return output
  const { packed } = await import('./pack.ts')
  if (kind) return packed(output, kind)

  // A pipe that is packed as the old file is may well be that file, as in `cat FILE |`.
  const mayBeOld = ({ size, packing }: Input) => size === undefined && packing === oldKind
  let chosen: Output | undefined
  const choose = () => (chosen ??= oldKind && inputs.some(mayBeOld) ? packed(output, oldKind) : output)
  return {
    write: (bytes) => choose().write(bytes),
    ready: () => chosen?.ready?.(),
    commit: () => choose().commit?.(),
  }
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
