// Which files an argument stands for. All are checked first, so that a wrong name stops the run before any output.
import { isUtf8 } from 'node:buffer'
import { type BigIntStats, fstatSync, lstatSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { join, sep } from 'node:path'
import { accepts, type Job } from '../../records/job.ts'
import { UsageError } from '../errors.ts'
import { fileInput, nameOf } from './input.ts'
import { type Path, STDIN } from './open-file.ts'
import type { Destination } from './output.ts'
import { describe } from './terminal.ts'
import type { Input } from './types.ts'

interface Entry {
  path: Path
  stats: BigIntStats
  isLink: boolean
}

/** A file's id on Windows has more bits than a number can hold. */
const EXACT = { bigint: true } as const

const idOf = ({ dev, ino }: BigIntStats) => `${dev}:${ino}`
const sizeOf = (stats: BigIntStats) => (stats.isFile() ? Number(stats.size) : undefined)

/** A file, the files below a folder, or standard input for `-`. */
export function inputsAt(path: string, output: Destination, job: Job, warn: (text: string) => void): Input[] {
  const isText = !(job.options.whole || job.options.binary)
  const { old } = output
  const isOutput = (stats: BigIntStats) => stats.ino === old?.ino && stats.dev === old.dev && stats.isFile()
  const hint = accepts(job, 'text') ? '; to convert the argument itself, use --text' : ''
  const stats = reading(path, () => (path === '-' ? fstatSync(STDIN, EXACT) : statSync(path, EXACT)), hint)

  if (!stats.isDirectory()) {
    if (isOutput(stats) && !output.target) {
      throw new UsageError(
        `${nameOf(path)} is also the output; to change it in place, give its name to --output`,
      )
    }
    const stored = { path, size: sizeOf(stats), isText, mayBeLink: true }
    return [fileInput(stored, isOutput(stats) ? output.target : undefined)]
  }

  if (path === '-') throw new UsageError('Cannot read <stdin>: it is a folder')
  const entries = filesBelow(path, warn)
  const isBelow = (file?: string) => file && realpathSync(file).startsWith(join(realpathSync(path), sep))
  if (old?.size && (entries.some(({ stats }) => isOutput(stats)) || isBelow(output.target))) {
    throw new UsageError(
      `The output lies in the input folder ${path}, and is not empty; write it elsewhere, or remove it first`,
    )
  }
  const files = withoutRepeats(entries.filter(({ stats }) => !isOutput(stats)))
  if (files.length === 0) throw new UsageError(`The folder ${path} holds no file to read`)
  return files.map(({ path, stats, isLink }) =>
    fileInput({ path, size: sizeOf(stats), isText, mayBeLink: isLink }),
  )
}

function filesBelow(folder: Path, warn: (text: string) => void): Entry[] {
  // With a character for each byte, names sort as bytes do, and none is lost that is not UTF-8.
  const prefix = Buffer.from(folder).toString('latin1') + (`${folder}`.endsWith(sep) ? '' : sep)
  return reading(folder, () => readdirSync(folder, 'latin1'))
    .filter((name) => !name.startsWith('.'))
    .sort()
    .flatMap((name) => {
      const path = pathOf(prefix + name)
      const own = reading(path, () => lstatSync(path, EXACT))
      // A link to a folder is not entered, since it may lead in a circle.
      if (own.isDirectory()) return filesBelow(path, warn)
      const isLink = own.isSymbolicLink()
      const stats = isLink ? reading(path, () => behindLink(path)) : own
      if (!stats) warn(`Passed over ${path}, a link that leads to no file`)
      return stats?.isFile() ? { path, stats, isLink } : []
    })
}

function pathOf(latin1: string): Path {
  if (!/[\x80-\xff]/.test(latin1)) return latin1
  const bytes = Buffer.from(latin1, 'latin1')
  return isUtf8(bytes) ? `${bytes}` : bytes
}

function behindLink(path: Path): BigIntStats | undefined {
  try {
    return statSync(path, EXACT)
  } catch (error) {
    if (!['ENOENT', 'ENOTDIR', 'ELOOP'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error
  }
}

/** A file with several names is read under the first that is no symbolic link, or else under the first. */
function withoutRepeats(entries: Entry[]): Entry[] {
  // Some file systems give different files the same id.
  const hasOneName = ({ isLink, stats }: Entry) => !isLink && stats.nlink < 2
  if (entries.every(hasOneName)) return entries
  const chosen = new Map<string, Entry>()
  for (const entry of entries) {
    const other = chosen.get(idOf(entry.stats))
    if (!other || (other.isLink && !entry.isLink)) chosen.set(idOf(entry.stats), entry)
  }
  return entries.filter((entry) => hasOneName(entry) || chosen.get(idOf(entry.stats)) === entry)
}

function reading<T>(path: Path, read: () => T, hint = ''): T {
  try {
    return read()
  } catch (error) {
    throw new UsageError(`Cannot read ${nameOf(path)}: ${describe(error)}${hint}`)
  }
}
