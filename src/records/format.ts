// What the record filter needs to know of a format.
import { Buffer } from 'node:buffer'
import type { Finding } from '../engine/records.ts'
import type { Supply } from './filter.ts'

/** What a scan returns when the bytes end too soon to tell. */
export const UNFINISHED = -1

/** A chosen field, without its quotes. */
export interface Span {
  start: number
  end: number
  quoted: boolean
}

/** What a scan has found in one record. */
export interface Scan {
  spans: Span[]
  /** It is empty or a comment, and no record at all. */
  isBlank: boolean
}

/** Converts a value. The result is valid until the next call. */
export type Convert = (value: Buffer) => Buffer

/** The bit of `found` for each chosen field. Past 32 they share the last. */
export const bitOf = (field: number) => 1 << Math.min(field, 31)

export interface Format {
  /** How the kernels find the same fields. It is replaced when that changes, and absent if they cannot. */
  readonly finding: Finding | undefined
  /** A bit for each chosen field that some record has had. */
  found: number
  /** What a decoded value must not gain, since the format has no way to quote it. */
  readonly separators: string
  /** What a result can hold only with quotes or escapes. It is known once the head has been read. */
  readonly special: string
  /** Reads what precedes the records, and returns its end or UNFINISHED. */
  readHead(bytes: Buffer, supply: Supply): number
  /** Fills `scan` from the record at `start`, and returns its end or UNFINISHED. */
  scan(bytes: Buffer, start: number, ended: boolean, scan: Scan): number
  /** What a field stands for. */
  valueIn(bytes: Buffer, span: Span): Buffer
  /** The place in the input of a place in that value. */
  locate(bytes: Buffer, span: Span, offset: number): number
  /** What takes a span's place, or nothing if its value stays the same. */
  rewrite(bytes: Buffer, span: Span, convert: Convert): Buffer | undefined
}

export function holdsAny(bytes: Buffer, characters: string): boolean {
  for (let i = 0; i < characters.length; i++) if (bytes.includes(characters.charCodeAt(i))) return true
  return false
}

/** Edits bytes as a string with one character for each. */
export function edited(bytes: Buffer, edit: (text: string) => string): Buffer {
  return Buffer.from(edit(bytes.toString('latin1')), 'latin1')
}

/** Names are the same whatever their letter case, Unicode form or surrounding space. */
export function fold(name: string): string {
  return name.normalize('NFKC').trim().toUpperCase().toLowerCase()
}

/** The places of a name among others. Exact matches win. */
export function placesOf(name: string, names: readonly string[]): number[] {
  const where = (matches: (other: string) => boolean) =>
    names.flatMap((other, i) => (matches(other) ? [i] : []))
  const exact = where((other) => other.trim() === name)
  const folded = fold(name)
  return exact.length > 0 ? exact : where((other) => fold(other) === folded)
}

/** More columns than this are left to the scalar code. */
const MAX_KERNEL_COLUMNS = 8192

/** A table of the bits of each column, if it is of a size for the kernels. */
export function choiceOf(
  columns: ReadonlyMap<number, number>,
  before: number[] = [],
): Int32Array | undefined {
  const length = Math.max(-1, ...columns.keys()) + 1
  if (length > MAX_KERNEL_COLUMNS) return undefined
  return Int32Array.from([...before, ...Array.from({ length }, (_, column) => columns.get(column) ?? 0)])
}
