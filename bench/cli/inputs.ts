// Large files, made by repeating a sample: real files from a folder or, with none, generated text.
import { closeSync, openSync, readdirSync, readFileSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import { nestedBodies } from '../form-bodies.ts'
import { seeded } from '../inputs.ts'

export interface Samples {
  log: string
  /** Short texts in several scripts. */
  titles: string[]
  /** A body on each line. */
  forms: string
}

const WORDS =
  'report market garden river 2024 new, café déjà-vu Straße Москва данные 北京 天气 مرحبا Q&A'.split(' ')

/** The folder holds `.log` files, prose in `text-*.txt` and bodies in `form-*.txt`. */
export function readSamples(folder: string): Samples {
  const read = (pattern: RegExp) => {
    const names = readdirSync(folder).filter((name) => pattern.test(name))
    if (names.length === 0) throw new Error(`${folder} has no file that matches ${pattern}`)
    return names.map((name) => readFileSync(join(folder, name), 'utf8')).join('')
  }
  const lines = read(/^text-.*\.txt$/).split('\n')
  const titles = lines.map((line) => [...line].slice(0, 40).join('').trim())
  // A title that reads as a formula would stop the decoding.
  // The peer would keep only the last value of a name that repeats.
  const forms = read(/^form-.*\.txt$/)
    .split('\n')
    .filter((body) => body && !body.includes('[]'))
  return {
    log: read(/\.log$/),
    forms: `${forms.join('\n')}\n`,
    titles: titles.filter((title) => /^\p{L}/u.test(title)),
  }
}

export function generateSamples(): Samples {
  const random = seeded(1)
  const title = () => Array.from({ length: 2 + random(5) }, () => WORDS[random(WORDS.length)]).join(' ')
  const entry = () => {
    const target = random(10)
      ? `/assets/${random(1e6)}/app.js`
      : `/search?flav=${encodeURIComponent(title())}`
    const time = `17/May/2025:10:${10 + random(50)}:${10 + random(50)} +0000`
    const agent = `Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/${random(140)}.0 Safari/537.36`
    return `192.0.2.${random(255)} - - [${time}] "GET ${target} HTTP/1.1" 200 ${random(1e5)} "https://example.com/" "${agent}"\n`
  }
  return {
    log: Array.from({ length: 10_000 }, entry).join(''),
    titles: Array.from({ length: 30_000 }, title),
    forms: `${nestedBodies([]).join('\n')}\n`,
  }
}

const cell = (text: string) => (/[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text)

export function asCsv(titles: string[]): string {
  return titles.map((title, i) => `${i},2025-05-17,${cell(title)},${(i * 7919) % 100_000}\n`).join('')
}

/** Three titles to a row. */
export function asWideCsv(titles: string[]): string {
  return titles
    .map((_, i) => `${i},${[1, 7, 13].map((step) => cell(titles[(i * step) % titles.length]))}\n`)
    .join('')
}

export function asJsonLines(titles: string[]): string {
  return titles
    .map((title, id) => `${JSON.stringify({ id, day: '2025-05-17', title, tags: ['a', 'b'] })}\n`)
    .join('')
}

/** Writes the header, and then the sample until the file has `size` bytes or more. */
export function writeRepeated(path: string, sample: string, size: number, header = ''): string {
  const bytes = Buffer.from(sample)
  const fd = openSync(path, 'w')
  for (let written = writeSync(fd, header); written < size; ) written += writeSync(fd, bytes)
  closeSync(fd)
  return path
}
