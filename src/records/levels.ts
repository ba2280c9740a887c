// `extract` writes a row for each item that the last `*` of its JSON path stands for, and for each URL with `urls`. Each
// such step is a level. A field belongs to the deepest item that its own path runs through.
import type { Job } from './job.ts'

export interface Levels {
  /** For each level from 1, the steps of the path to its items. */
  items: string[][]
  /** The level of each field to copy. */
  fields: number[]
  row: number
  /** No field lies outside the items of level 1. */
  flushes: boolean
}

export function levelsOf({ format, fields, sourceCount, options }: Job): Levels {
  const source = format === 'json' ? fields[0].split('.') : []
  const items = source.flatMap((step, i) => (step === '*' ? [source.slice(0, i + 1)] : []))
  const depths = fields
    .slice(sourceCount)
    .map((path) => items.filter((steps) => `${path}.`.startsWith(`${steps.join('.')}.`)).length)
  // Levels above every field would only delay the rows.
  const least = Math.min(items.length, ...depths)
  const skipped = Math.max(least - 1, 0)
  return {
    items: items.slice(skipped),
    fields: depths.map((depth) => depth - skipped),
    row: items.length - skipped + Number(options.urls === true),
    flushes: least > 0,
  }
}
