// Converts between the chunks of apache-arrow and plain columns.
import type { Column, Offsets } from '../../codec/columns.ts'
import { type PercentError, relocate } from '../../codec/errors.ts'
import { type Chunk, LARGE_UTF8, UTF8_VIEW, type Vector } from './shapes.ts'
import { fromViews, toViews, viewedBytes } from './views.ts'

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
  if (chunk.type.typeId === UTF8_VIEW)
    return { ...fromViews(chunk, (row) => isValid(validity, row)), validity }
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

/** The bytes of one row, or nothing for a null. */
export function bytesAt(chunk: Chunk, row: number): Uint8Array | undefined {
  if (!chunk.getValid(row)) return undefined
  if (chunk.type.typeId === UTF8_VIEW) return viewedBytes(chunk, row)
  const offsets = chunk.valueOffsets as Offsets
  return (chunk.values as Uint8Array).subarray(Number(offsets[row]), Number(offsets[row + 1]))
}

export function toChunk(like: Chunk, rows: Rows): Chunk {
  const { offsets, values, validity, length } = rows
  const nulls = countNulls(validity, length)
  if (like.type.typeId !== UTF8_VIEW)
    return like.clone(like.type, 0, length, nulls, [offsets, values, validity])
  const { views, buffers } = toViews(rows)
  return like.clone(like.type, 0, length, nulls, [undefined, views, validity], [], buffers)
}

/** The same strings in memory of their own. */
export function copyOf(chunk: Chunk): Chunk {
  const { values, offsets, length, validity } = rowsOf(chunk)
  // Typed as numbers, since the compiler cannot subtract within a union. It works on bigints alike.
  const bounds = offsets.subarray(0, length + 1) as Int32Array
  return toChunk(chunk, {
    values: new Uint8Array(values.subarray(Number(bounds[0]), Number(bounds[length]))),
    offsets: bounds.map((offset) => offset - bounds[0]),
    length,
    validity,
  })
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
