import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

export interface Sample {
  name: string
  text: string
}

/** A seeded source of whole numbers below `limit`. */
export function seeded(seed: number): (limit: number) => number {
  let state = seed
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return Math.floor((state / 2 ** 32) * limit)
  }
}

const range = (first: number, count: number) =>
  Array.from({ length: count }, (_, i) => String.fromCodePoint(first + i))
const LATIN = range(0x61, 26)

/** Letters to draw words from, and what stands between the words. */
const KINDS = {
  english: { letters: LATIN, gaps: [...Array(12).fill(' '), ', ', '.\n'] },
  french: {
    letters: [...LATIN, ...LATIN, ...LATIN, ...'ééèà'],
    gaps: [...Array(12).fill(' '), '’', ', ', '.\n'],
  },
  russian: { letters: range(0x430, 32), gaps: [...Array(12).fill(' '), ', ', '.\n'] },
  chinese: { letters: range(0x4e00, 3000), gaps: ['', '', '', '，', '。\n', ' 19 '] },
  emoji: { letters: [...LATIN, ...range(0x1f600, 13)], gaps: [' ', ' ', '!\n'] },
  urls: { letters: [...LATIN, ...range(0x30, 10)], gaps: [...'//--.._?=&', '\nhttps://'] },
}

export type Kind = keyof typeof KINDS

export function makeText(kind: Kind, length: number, random = seeded(length)): string {
  const { letters, gaps } = KINDS[kind]
  let text = ''
  while (text.length < length) {
    for (let left = 2 + random(7); left > 0; left--) text += letters[random(letters.length)]
    text += gaps[random(gaps.length)]
  }
  return ownCopy(text.slice(0, length))
}

/** A flat string as if read from a file: not a slice, and one byte a character where that is enough. */
export function ownCopy(text: string): string {
  return Buffer.from(text).toString()
}

/** The text files in a folder or, without one, generated text of each kind. */
export function loadSamples(folder: string | undefined): Sample[] {
  if (!folder) return Object.keys(KINDS).map((name) => ({ name, text: makeText(name as Kind, 600_000) }))
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.endsWith('.md'))
    .map(({ name }) => ({ name, text: readFileSync(join(folder, name), 'utf8') }))
}

/** Up to `count` different pieces, from all over the text. */
export function pieces(text: string, size: number, count: number): string[] {
  const step = Math.max(size, Math.floor(text.length / count))
  const length = Math.max(1, Math.min(count, Math.floor(text.length / step)))
  return Array.from({ length }, (_, i) => ownCopy(text.slice(i * step, i * step + size)))
}
