// What the layers of the reference share. It follows docs/cli.md, works on strings with one character for each byte,
// and imports nothing of the product.
//
//   values/    what a whole value holds, and what becomes of it. It knows of no format.
//   formats/   find a record's fields, open each to its value, and write a result back.
//   actions/   what a command writes for one record.

import type { Known } from './values/query.ts'

/** Thrown where the result is not known. Only the output before that record is then judged. */
export class Unspecified {}

/** Converts a whole value. */
export interface Convert {
  /** `at` is given if the bytes stand in the input as they are. The result gains none of the `separators`. */
  (value: string, separators: string, at?: number): string
  /** The same for a value that is interrupted by `marks` which must stay. Gives the results between those. */
  around(stretches: string[], separators: string, marks?: string[]): string[]
  /** Converts only the URLs of a text. */
  urls(text: string, separators: string, isQuoted?: boolean): string
}

/** A field that the job has chosen. */
export interface Field {
  at: number
  end: number
  /** The names that have chosen it. */
  names: string[]
  /** Its value, with the format's quoting undone, or null if it holds no text. */
  read(): string | null
  known?: Known
  /** How often it is decoded, unless the job says. */
  times?: number
  /** The JSON of a value that is not a string. */
  literal?: string
  /** What to write in its place. */
  rewrite(convert: Convert): string
}

/** A stretch of the input. Without `fields` it is no record: a header, a comment or a blank. */
export interface Entry {
  at: number
  end: number
  fields?: Field[]
  /** All the fields of a log's line, whether chosen or not. */
  columns?: Field[]
  /** The value, in JSON. */
  node?: object
  /** For each item that the last `*` of a JSON path stands for: the items around it, from the outermost, and itself. */
  items?: { at: number; end: number }[][]
  /** The code of the error that it must end in. */
  fault?: string
  /** The fault is in how the input starts, so that not even a heading is written. */
  isOpening?: boolean
  /** The manual allows the run both to stop here and to go on. */
  mayStop?: boolean
}

export const BOM = '\xef\xbb\xbf'

export const listOf = (choice): string[] => [...new Set([choice ?? []].flat().map(String))]

export const jobOfField = (job, { times }: Field) => ({ times, ...job })

/** Each line from `start` on. Its `text` leaves out its ending. */
export function* linesOf(input: string, start: number, pattern = /([^\n]*?)(\r?\n|$)/g) {
  for (const { 0: line, 1: text, index } of input.slice(start).matchAll(pattern)) {
    if (line !== '') yield { text, at: start + index, end: start + index + line.length }
  }
}

/** A record is refused above the limit. Its ending, and what must be read to find that, may count too. */
export function limited(entry: Entry, length: number, { maxRecord }, readTo = entry.end): Entry {
  if (length > maxRecord) return { ...entry, fault: 'TOO_LARGE' }
  return { ...entry, mayStop: readTo - entry.at > maxRecord }
}
