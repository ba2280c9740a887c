// Patterns for names, compiled to what assembly/portable/values/patterns.ts reads.
import { Edits, PATTERNS, Pattern, TRIGRAMS, VALUES_END } from '../../assembly/portable/values/layout.ts'
import { trigramOf } from '../../assembly/portable/values/patterns.ts'
import type { Memory } from './memory.ts'

/** The lists that `Edits` in assembly/portable/values/layout.ts explains. */
export interface Patterns {
  spared: readonly string[]
  chosen: readonly string[]
  usual: readonly string[]
  /** They are for `redact`, and match in any letter case. */
  ignoresCase: boolean
}

/** What `redact` or `edit` does. */
export interface Changes {
  patterns: Compiled
  /** The mask, or the pairs to set. It is ASCII. */
  text: string
  sorts: boolean
  masksUserinfo: boolean
}

/** A copy of the memory from TRIGRAMS on, and where each list starts. */
export interface Compiled {
  image: Uint8Array
  lists: readonly number[]
}

const STAR = 0x2a

const utf8 = (text: string) =>
  Array.from(encodeURIComponent(text).matchAll(/%(..)|./g), ([all, hex]) =>
    hex ? Number.parseInt(hex, 16) : all.charCodeAt(0),
  )

/** For each byte of a pattern, the two that match it. */
function stepsOf(pattern: string, ignoresCase: boolean): number[][] {
  return [...pattern].flatMap((character) => {
    const own = utf8(character)
    const lower = character.toLowerCase()
    const other = utf8(!ignoresCase ? character : character === lower ? character.toUpperCase() : lower)
    return own.map((byte, i) => [byte, other.length === own.length ? other[i] : byte])
  })
}

/** The trigrams that the start of a pattern's longest stretch without a star can have. */
function trigramsOf(steps: number[][]): number[] {
  let longest: number[][] = []
  for (let start = 0, at = 0; at <= steps.length; at++) {
    if (at < steps.length && steps[at][0] !== STAR) continue
    if (at - start > longest.length) longest = steps.slice(start, at)
    start = at + 1
  }
  const [a, b, c] = [0, 1, 2].map((i) => longest[i] ?? [...Array(32).keys()])
  return a.flatMap((first) =>
    b.flatMap((second) => c.map((third) => trigramOf(first | (second << 8) | (third << 16)))),
  )
}

/** The letters that a name must have, as `lettersOf` in the kernels gives them. */
function lettersNeeded(steps: number[][]): number {
  const certain = steps.filter(([one, other]) => one !== STAR && (one & 0x1f) === (other & 0x1f))
  return certain.reduce((bits, [byte]) => bits | (1 << (byte & 0x1f)), 0)
}

/** @throws {TypeError} if they do not fit their area */
export function compilePatterns({ spared, chosen, usual, ignoresCase }: Patterns): Compiled {
  const all = [...spared, ...chosen, ...usual].map((pattern) => stepsOf(pattern, ignoresCase))
  const placeOf = (index: number) => PATTERNS + index * Pattern.Size
  let end = placeOf(all.length)
  const size = all.reduce((sum, steps) => sum + steps.length * 2, end - TRIGRAMS)
  if (TRIGRAMS + size > VALUES_END) throw new TypeError('There are too many patterns, or they are too long')
  const image = new Uint8Array(size)
  const view = new DataView(image.buffer)
  for (const [index, steps] of all.entries()) {
    image.set(steps.flat(), end - TRIGRAMS)
    view.setInt32(placeOf(index) - TRIGRAMS, end, true)
    end += steps.length * 2
    view.setInt32(placeOf(index) - TRIGRAMS + 4, end, true)
    view.setInt32(placeOf(index) - TRIGRAMS + Pattern.Letters, lettersNeeded(steps), true)
    if (index >= spared.length)
      for (const trigram of trigramsOf(steps)) image[trigram >> 3] |= 1 << (trigram & 7)
  }
  return { image, lists: [0, spared.length, spared.length + chosen.length, all.length].map(placeOf) }
}

export function writePatterns({ bytes, words }: Memory, { image, lists }: Compiled): void {
  bytes.set(image, TRIGRAMS)
  words.set(lists, Edits.Spared >> 2)
}

/** Writes all but the patterns, with the text at an address. Returns the end of that. */
export function writeChanges(
  { bytes, words }: Memory,
  { text, sorts, masksUserinfo }: Changes,
  at: number,
): number {
  for (let i = 0; i < text.length; i++) bytes[at + i] = text.charCodeAt(i)
  words[Edits.Text >> 2] = at
  words[(Edits.Text >> 2) + 1] = at + text.length
  words[Edits.Sorts >> 2] = Number(sorts)
  words[Edits.MasksUserinfo >> 2] = Number(masksUserinfo)
  return at + text.length
}

/** How many userinfos have been masked, and then how many values by each chosen and each usual pattern. */
export function readCounts({ words }: Memory): number[] {
  const counts = [words[Edits.Userinfos >> 2]]
  for (
    let pattern = words[Edits.Chosen >> 2];
    pattern < words[Edits.PatternsEnd >> 2];
    pattern += Pattern.Size
  )
    counts.push(words[(pattern + Pattern.Count) >> 2])
  return counts
}
