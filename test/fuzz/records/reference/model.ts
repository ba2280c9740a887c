// What the reference's formats and actions share. Like the rest of the reference, it follows docs/cli.md, works on
// strings with one character for each byte, and shares nothing with the kernels.

/** Thrown where the manual leaves the result open. Only the output before that record is then judged. */
export class Unspecified {}

/** A field that the job has chosen. */
export interface Field {
  at: number
  end: number
  /** The names that have chosen it. */
  names: string[]
  /** Its bytes without their quoting, or null if it holds no text. */
  read(): string | null
  /** The JSON of a value that is not a string. */
  literal?: string
  /** What to write in its place. `convert(bytes, separators, at)` is given `at` if the bytes stand there as they are. */
  edit(convert): string
}

/** A stretch of the input. Without `fields` it is no record: a header, a comment or a blank. */
export interface Entry {
  at: number
  end: number
  fields?: Field[]
  /** The value, in JSON. */
  node?: object
  isPassedOver?: boolean
  /** The code of the error that it must end in. */
  fault?: string
}

export const listOf = (choice): string[] => [...new Set([choice ?? []].flat().map(String))]

/** Each line from `start` on, with its ending apart. */
export function* linesOf(input: string, start: number, pattern = /([^\n]*?)(\r?\n|$)/g) {
  for (const { 0: line, 1: text, 2: ending, index } of input.slice(start).matchAll(pattern)) {
    if (line !== '') yield { text, ending, at: start + index, end: start + index + line.length }
  }
}

/** A record is refused above the limit. Whether its ending counts is left open. */
export function limited(entry: Entry, length: number, { maxRecord }): Entry {
  if (length > maxRecord) return { ...entry, fault: 'TOO_LARGE' }
  if (entry.end - entry.at > maxRecord) throw new Unspecified()
  return entry
}
