// Writes to a temporary file, the draft, which becomes the output only if the run succeeds.
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeSync,
} from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { CHUNK_SIZE } from '../../records/filter.ts'

export interface Draft {
  fd: number
  commit(): void
}

export async function openDraft(target: string): Promise<Draft> {
  const old = statSync(target, { throwIfNoEntry: false })
  if (old && !(old.mode & 0o222)) throw new Error('it is read-only')
  if (old) accessSync(target, constants.W_OK)

  // A file may be writable in a folder that is not, as one that is mounted into a container often is.
  const isBeside = !old || isWritable(dirname(target))
  const draft = join(
    isBeside ? dirname(target) : (await import('node:os')).tmpdir(),
    `.${basename(target).slice(0, 60)}.${Math.random().toString(36).slice(2)}`,
  )
  let isNeeded = false
  const discard = () => isNeeded || rmSync(draft, { force: true })
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => {
      discard()
      process.kill(process.pid, signal)
    })
  }
  const fd = openSync(draft, 'wx', old ? 0o600 : 0o666)
  process.once('exit', discard)
  const canRename = !old || (isBeside && (await copyAccess(target, old, draft, fd)))

  return {
    fd,
    commit() {
      fsyncSync(fd)
      closeSync(fd)
      // The result is complete, so it stays if it cannot be put in place.
      isNeeded = true
      try {
        if (!(canRename && renamed(draft, target))) overwrite(draft, target)
      } catch (cause) {
        throw Object.assign(cause as Error, { kept: draft })
      }
      isNeeded = false
    },
  }
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK)
    return true
  } catch {
    return false
  }
}

/** Returns false for a target that can only be written over: a mount point, or on Windows a file that is open. */
function renamed(draft: string, target: string): boolean {
  try {
    renameSync(draft, target)
    return true
  } catch (error) {
    if (['EBUSY', 'EXDEV', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '')) return false
    throw error
  }
}

/** Gives the draft the old file's owner, group and mode, and says whether that could be done. */
async function copyAccess(from: string, old: Stats, draft: string, fd: number): Promise<boolean> {
  // Node has no call for an ACL or other attributes, but GNU cp has.
  if (process.platform === 'linux') {
    const { spawnSync } = await import('node:child_process')
    const flags = ['--attributes-only', '--preserve=ownership,mode,xattr']
    spawnSync('cp', [...flags, '--', from, draft], { stdio: 'ignore' })
  }
  try {
    fchownSync(fd, old.uid, old.gid)
    fchmodSync(fd, old.mode & 0o7777)
  } catch {
    // A file system without owners or modes may refuse, and they match all the same.
  }
  const { uid, gid, mode } = fstatSync(fd)
  return uid === old.uid && gid === old.gid && mode === old.mode
}

/** Copies the draft into the old file, which keeps that file's owner, permissions and ACL. */
function overwrite(draft: string, target: string): void {
  const from = openSync(draft, 'r')
  const into = openSync(target, 'r+')
  const buffer = Buffer.allocUnsafe(CHUNK_SIZE)
  let at = 0
  for (let count = 1; count > 0; at += count) {
    count = writeSync(into, buffer, 0, readSync(from, buffer, 0, buffer.length, at), at)
  }
  ftruncateSync(into, at)
  fsyncSync(into)
  closeSync(into)
  closeSync(from)
}
