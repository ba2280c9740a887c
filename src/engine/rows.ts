import { readText } from './core/kernels.ts'
import { liveEngine } from './core/live.ts'
import { Fault } from './fault.ts'
import type { Rule } from './rule.ts'

/** Stands between rows. Not NUL, which is slow to find in UTF-16, where every other byte may be zero. */
export const SEPARATOR = '\x01'

/** Rows are sliced from a parent string of at most this size, since a row that is kept keeps its parent in memory. */
const KEPT_BYTES = 4096

/** The longest row worth joining: its result must fit a parent. Without Wasm, no row is worth it. */
export function longestRow(rule: Rule): number {
  if (liveEngine().reason !== undefined) return -1
  return rule.decodes ? KEPT_BYTES / 2 - 1 : Math.floor(KEPT_BYTES / 9)
}

/**
 * Converts a window of `count` joined rows, by a rule that lets the separator through, and puts them in `results`
 * from `first` on. Returns false at a fault or a separator within a row, with some of them overwritten.
 */
export function convertRows(
  window: string,
  count: number,
  rule: Rule,
  results: unknown[],
  first: number,
): boolean {
  const { kernels, memory } = liveEngine()
  const text = kernels.convertText(window, rule)
  if (text instanceof Fault) return false
  const last = first + count - 1
  const size = text.isWide ? KEPT_BYTES / 2 : KEPT_BYTES
  for (let row = first, from = 0; ; ) {
    // Slicing a parent is cheaper than a call into the runtime for each row.
    const to = Math.min(from + size, text.length)
    const parent = readText(memory, text, from, to)
    let start = 0
    for (let end = parent.indexOf(SEPARATOR); end >= 0; end = parent.indexOf(SEPARATOR, start)) {
      if (row === last) return false
      results[row++] = parent.slice(start, end)
      start = end + 1
    }
    if (to === text.length) {
      results[last] = parent.slice(start)
      return true
    }
    from += start
  }
}
