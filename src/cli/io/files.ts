// Which files an argument stands for. All are checked first, so that a wrong name stops the run before any output.
import { type BigIntStats, fstatSync, readdirSync, statSync } from 'node:fs'
import { sep } from 'node:path'
import { accepts, type Job } from '../../records/job.ts'
import { UsageError } from '../errors.ts'
import { fileInput, nameOf, STDIN } from './input.ts'
import type { Destination } from './output.ts'
import { describe } from './terminal.ts'
import type { Input } from './types.ts'

/** A file, the files below a folder, or standard input for `-`. */
export function inputsAt(path: string, destination: Destination, job: Job): Input[] {
  const isText = !(job.options.whole || job.options.binary)
  const { old } = destination
  const isOutput = (stats: BigIntStats) => stats.isFile() && stats.ino === old?.ino && stats.dev === old.dev

  function filesBelow(folder: string): Input[] {
    const prefix = folder.endsWith(sep) ? folder : folder + sep
    return reading(folder, () => readdirSync(folder, { withFileTypes: true }))
      .filter(({ name }) => !name.startsWith('.'))
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap((entry) => {
        const path = prefix + entry.name
        // A link to a folder is not entered, since it may lead in a circle.
        if (entry.isDirectory()) return filesBelow(path)
        const stats = statsOf(path)
        return stats.isFile() && !isOutput(stats) ? fileInput(path, stats, isText) : []
      })
  }

  const stats = statsOf(path, accepts(job, 'text') ? '; to convert the argument itself, use --text' : '')
  if (stats.isDirectory() && path === '-') throw new UsageError('Cannot read <stdin>: it is a folder')
  if (stats.isDirectory()) return filesBelow(path)
  if (isOutput(stats) && !destination.isDrafted) {
    throw new UsageError(
      `${nameOf(path)} is also the output; to change it in place, give its name to --output`,
    )
  }
  return [{ ...fileInput(path, stats, isText), isReplaced: isOutput(stats) }]
}

function statsOf(path: string, hint?: string): BigIntStats {
  // A file's id on Windows has more bits than a number can hold.
  const exact = { bigint: true } as const
  return reading(path, () => (path === '-' ? fstatSync(STDIN, exact) : statSync(path, exact)), hint)
}

function reading<T>(path: string, read: () => T, hint = ''): T {
  try {
    return read()
  } catch (error) {
    throw new UsageError(`Cannot read ${nameOf(path)}: ${describe(error)}${hint}`)
  }
}
