// One search of a sample for a name spares making a string of every cell.
import { isAscii } from 'node:buffer'
import { fold } from '../names.ts'

export interface Mention {
  from: number
  to: number
}

/** Where a row that has a cell for each name may be, under any of the separators. It errs towards too many places. */
export function mentionsOf(names: readonly string[], bytes: Buffer, separators: string): Mention[] {
  const pattern = patternFor(longest(names), separators)
  if (!pattern) return [{ from: 0, to: bytes.length }]
  const text = bytes.toString('latin1')
  const mentions: Mention[] = []
  if (isAscii(bytes)) {
    while (pattern.test(text)) mentions.push({ from: pattern.lastIndex - 1, to: pattern.lastIndex })
    return mentions
  }
  for (const { 0: line, index: from } of text.matchAll(/[^\r\n]+/g)) {
    const to = from + line.length
    const folded = /[\x80-\xff]/.test(line) ? fold(bytes.toString('utf8', from, to)) : line
    if (folded.search(pattern) >= 0) mentions.push({ from, to })
  }
  return mentions
}

/** The last pattern, since each table of a run needs the same. */
let last: { name: string; separators: string; pattern: RegExp | undefined } | undefined

function patternFor(name: string, separators: string): RegExp | undefined {
  if (last?.name !== name || last.separators !== separators)
    last = { name, separators, pattern: makePattern(name, separators) }
  return last.pattern
}

/** Finds the name's longest word, which no quoting can change. Gives nothing if no search can rule a line out. */
function makePattern(name: string, separators: string): RegExp | undefined {
  const word = longest(fold(name).split(/["\s]/))
  // Folding may join one of these separators to an accent that follows it.
  if (!word || /[<=>a-z]/i.test(separators)) return undefined
  const literal = (text: string) => text.replace(/[^\w\x80-\uffff]/g, '\\$&')
  const other = `[^"\\s${literal(separators)}]`
  // Letter case is ignored also because a sigma folds by what stands beside it.
  return new RegExp(`${literal(word)}(?!${other})(?<!${other}.{${word.length}})`, 'gi')
}

const longest = (texts: readonly string[]) =>
  texts.reduce((best, text) => (text.length > best.length ? text : best), '')
