// A file that appears, or replaces the old one, only when all has gone well.
import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  lstatSync,
  openSync,
  readlinkSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  writeSync,
} from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { CHUNK_SIZE } from '../../records/filter.ts'

export interface Draft {
  fd: number
  commit(): void
}

export async function openDraft(path: string, old: Stats | undefined): Promise<Draft> {
  const target = old ? realpathSync(path) : pastLinks(path)
  if (old && !(old.mode & 0o222)) throw new Error('it is read-only')
  if (old) accessSync(target, constants.W_OK)

  const draft = join(
    dirname(target),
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
  const fd = openSync(draft, 'wx+', old ? 0o600 : 0o666)
  process.once('exit', discard)
  const canReplace = !old || (await copyAccess(target, old, draft, fd))

  return {
    fd,
    commit() {
      fsyncSync(fd)
      if (canReplace) {
        closeSync(fd)
        renameSync(draft, target)
        return
      }
      // Writing over the old file keeps all that says who may use it. Should that fail half-way, the draft stays.
      const into = openSync(target, 'r+')
      isNeeded = true
      try {
        overwrite(fd, into)
      } catch (cause) {
        throw Object.assign(cause as Error, { kept: draft })
      }
      isNeeded = false
      closeSync(fd)
    },
  }
}

/** Where a file that does not exist yet belongs. As in a shell, a link says where. */
function pastLinks(path: string): string {
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
  return isLink ? pastLinks(resolve(realpathSync(dirname(path)), readlinkSync(path))) : path
}

/** Gives the draft the old file's owner, group, mode and ACL, if that can be done. Node has no call for an ACL, but GNU cp has. */
async function copyAccess(from: string, old: Stats, draft: string, fd: number): Promise<boolean> {
  if (process.platform !== 'linux') return false
  const { spawnSync } = await import('node:child_process')
  const { status } = spawnSync(
    'cp',
    ['--attributes-only', '--preserve=ownership,mode,xattr', '--', from, draft],
    { stdio: 'ignore' },
  )
  const { uid, gid, mode } = fstatSync(fd)
  return status === 0 && uid === old.uid && gid === old.gid && mode === old.mode
}

function overwrite(from: number, into: number): void {
  const buffer = Buffer.allocUnsafe(CHUNK_SIZE)
  let at = 0
  for (let count = 1; count > 0; at += count) {
    count = writeSync(into, buffer, 0, readSync(from, buffer, 0, buffer.length, at), at)
  }
  ftruncateSync(into, at)
  fsyncSync(into)
  closeSync(into)
}
