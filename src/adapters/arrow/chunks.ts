// Between the chunks of apache-arrow and plain columns.
import type { Column, Offsets } from '../../codec/columns.ts'
import { type PercentError, relocate } from '../../codec/errors.ts'
import { type Chunk, LARGE_UTF8, type Vector } from './shapes.ts'

/** A bit for each row, from bit 0. Empty when no row is null. */
export type Validity = Uint8Array

export interface Rows extends Column {
  validity: Validity
}

export function isValid(validity: Validity, row: number): boolean {
  return validity.length === 0 || (validity[row >>> 3] & (1 << (row & 7))) !== 0
}

/** Padded to 8 bytes, as Arrow's own are. */
export function newValidity(length: number): Validity {
  return new Uint8Array(Math.ceil(length / 64) * 8)
}

/** A copy, so that `set` on a result cannot change the input. */
export function validityOf({ nullCount, nullBitmap, offset, length }: Chunk): Validity {
  if (nullCount <= 0 || !nullBitmap) return new Uint8Array(0)
  const validity = newValidity(length)
  const bits = nullBitmap.subarray(offset >>> 3)
  const shift = offset & 7
  for (let i = 0; i * 8 < length; i++) validity[i] = (bits[i] | (bits[i + 1] << 8)) >>> shift
  if (length & 7) validity[length >>> 3] &= (1 << (length & 7)) - 1
  return validity
}

export function countNulls(validity: Validity, length: number): number {
  if (validity.length === 0) return 0
  let nulls = length
  for (let byte of validity) for (; byte; byte &= byte - 1) nulls--
  return nulls
}

export function rowsOf(chunk: Chunk): Rows {
  const validity = validityOf(chunk)
  const values = (chunk.values as Uint8Array | undefined) ?? new Uint8Array(0)
  return { values, offsets: offsetsOf(chunk, validity), length: chunk.length, validity }
}

/** Arrow pads a short column with nulls, and leaves the offsets of those rows missing or 0. */
function offsetsOf({ type, length, valueOffsets }: Chunk, validity: Validity): Offsets {
  const Offsets = type.typeId === LARGE_UTF8 ? BigInt64Array : Int32Array
  const given = valueOffsets ?? new Offsets(0)
  let used = length
  while (used > 0 && !isValid(validity, used - 1)) used--
  if (used === 0) return new Offsets(length + 1)
  // Too few offsets for the other rows is damage, which the conversion reports.
  if (given.length <= used || given[length] >= given[used]) return given
  const padded = new Offsets(length + 1)
  for (let i = 0; i <= length; i++) padded[i] = given[Math.min(i, used)]
  return padded
}

export function toChunk(like: Chunk, { offsets, values, validity, length }: Rows): Chunk {
  return like.clone(like.type, 0, length, countNulls(validity, length), [offsets, values, validity])
}

export function toVector(like: Vector, chunks: readonly Chunk[]): Vector {
  // A memoized vector is of a subclass with other arguments, but `concat` always gives a plain one.
  const Plain = like.concat().constructor as new (chunks: readonly Chunk[]) => Vector
  return new Plain(chunks)
}

/** The same error in another row. Errors that have no row pass through. */
export function atRow(error: unknown, place: (row: number) => number | undefined): unknown {
  const { row } = error as PercentError
  return row === undefined ? error : relocate(error, (offset) => ({ offset, row: place(row) }))
}
