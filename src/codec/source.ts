// Reading input that may be a string or bytes.
import { hexPair, PERCENT } from '../engine/ascii.ts'

export type Source = string | Uint8Array

export function codeAt(source: Source, at: number): number {
  return typeof source === 'string' ? source.charCodeAt(at) : source[at]
}

/** The byte of the escape that starts here and ends by `end`, or a negative number. */
export function escapeAt(source: Source, at: number, end: number): number {
  if (at + 2 >= end || codeAt(source, at) !== PERCENT) return -1
  return hexPair(codeAt(source, at + 1), codeAt(source, at + 2))
}

export function slice(source: Source, from: number, to: number): Source {
  return typeof source === 'string' ? source.slice(from, to) : source.subarray(from, to)
}

export function indexOrEnd(text: string, character: string, from = 0): number {
  const index = text.indexOf(character, from)
  return index < 0 ? text.length : index
}
