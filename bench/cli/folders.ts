// Inputs as people have them: logs that are rotated and packed, and exports in many small parts.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { writeRepeated } from './inputs.ts'
import { lines, type Traffic } from './traffic.ts'

export const FROM_LOG = 'extract --log request --field time --field status --part path --param q'
export const FROM_TABLES = 'extract --csv url --field id --param q'

/** Writes an input to a path, and gives its size, unpacked. */
export type Write = (path: string) => number

/** Each file holds `length` of the log's lines, from a place of its own. */
export function logFiles(log: string, count: number, length: number, extension: 'log' | 'gz'): Write {
  const all = log.split(/^/m)
  return folderOf(count, extension, (file) =>
    Array.from({ length }, (_, i) => all[(file * 101 + i) % all.length]).join(''),
  )
}

export function tables(traffic: Traffic, count: number): Write {
  const names = Array.from({ length: 17 }, (_, i) => `metric_${i}`)
  const row = (i: number) => `${traffic.click(i)},${names.map((_, column) => (i * 31 + column * 7) % 1000)}`
  return folderOf(count, 'csv', () => `id,day,url,n,${names}\n${lines(100, row)}`)
}

/** An IIS log in which two columns change places every 20,000 lines. */
export function changingLog(traffic: Traffic, size: number): Write {
  return (path) => {
    const [directive, rows] = traffic.directedLog(' ').split(/(?<=\n)(.*)/s)
    const swapped = (text: string) => text.replace(/^((?:#Fields: )?(?:\S+ ){4})(\S+) (\S+)/gm, '$1$3 $2')
    const part = directive + rows + rows
    const sample = part + swapped(part)
    writeRepeated(path, sample, size)
    return Math.ceil(size / Buffer.byteLength(sample)) * Buffer.byteLength(sample)
  }
}

function folderOf(count: number, extension: string, textOf: (file: number) => string): Write {
  return (path) => {
    mkdirSync(path)
    let size = 0
    for (let file = 0; file < count; file++) {
      const bytes = Buffer.from(textOf(file))
      size += bytes.length
      writeFileSync(join(path, `${10_000 + file}.${extension}`), extension === 'gz' ? gzipSync(bytes) : bytes)
    }
    return size
  }
}
