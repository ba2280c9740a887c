import { UTF8, WINDOW } from '../engine/flags.ts'
import { type ByteGatherer, gatherBytes } from '../engine/gather-bytes.ts'
import type { Rule } from '../engine/rule.ts'
import { addValue } from './bytes.ts'
import { decodingFault, PercentError, relocate } from './errors.ts'
import { kindOf, ownOptions, plainBytes, typedArrayName } from './options/arguments.ts'
import { Signature } from './options/signature.ts'
import type { DecodeColumnOptions, EncodeColumnOptions } from './options/types.ts'

/** Where rows start: 32-bit as in Arrow's Utf8, or 64-bit as in its LargeUtf8. */
export type Offsets = Int32Array | BigInt64Array

/** Strings in the layout of https://arrow.apache.org/docs/format/Columnar.html#variable-size-binary-layout */
export interface Column<O extends Offsets = Offsets> {
  /** Row `i` is the bytes from `offsets[i]` to `offsets[i + 1]`. */
  values: Uint8Array
  offsets: O
  /** The number of rows, since `offsets` may be padded. */
  length: number
  /** A bit for each row, lowest first: 0 is null. Absent or empty when no row is null. */
  validity?: Uint8Array | null
  /** The bit of `validity` that belongs to row 0. */
  validityOffset?: number
}

/** Converted rows. Offsets start at 0, null rows are empty, and the input's validity still applies. */
export interface ConvertedColumn<O extends Offsets = Offsets> {
  values: Uint8Array<ArrayBuffer>
  offsets: O extends Int32Array ? Int32Array<ArrayBuffer> : BigInt64Array<ArrayBuffer>
  length: number
}

const MAX_INT32 = 0x7fffffff

const encoding = /* @__PURE__ */ new Signature('encode', [])
const decoding = /* @__PURE__ */ new Signature('decode', ['binary'], UTF8)

/**
 * Encodes each row of a column, without making a string for any.
 *
 * @throws {PercentError} `TOO_LARGE` when the result outgrows Int32 offsets
 */
export function encodeColumn<O extends Offsets>(
  column: Column<O>,
  options?: EncodeColumnOptions,
): ConvertedColumn<O> {
  return convertColumn(column, encoding.rule(options))
}

/**
 * Decodes each row of a column, without making a string for any. Rows must decode to UTF-8 unless
 * `binary` is set.
 *
 * @throws {PercentError} `STRAY_PERCENT` or `INVALID_UTF8`, with its `row`
 */
export function decodeColumn<O extends Offsets>(
  column: Column<O>,
  options?: DecodeColumnOptions,
): ConvertedColumn<O> {
  return convertColumn(column, decoding.rule(options))
}

function convertColumn<O extends Offsets>(column: Column<O>, rule: Rule): ConvertedColumn<O> {
  if (typeof column !== 'object' || column === null) {
    throw new TypeError(`The column must be an object, not ${kindOf(column)}`)
  }
  const { values, offsets, length, validity, validityOffset = 0 } = ownOptions(column)
  for (const [name, count] of Object.entries({ length, validityOffset })) {
    if (!Number.isSafeInteger(count) || count < 0)
      throw new TypeError(`The column's ${name} must be a whole number`)
  }
  const large = typedArrayName(offsets) === 'BigInt64Array'
  const bounds = readOffsets(offsets, length)
  const source = plainBytes(values, "The column's values")
  const bits = validity ? plainBytes(validity, "The column's validity") : new Uint8Array(0)
  if (bounds[length] > source.length) throw new TypeError("The column's offsets run past its values")
  if (bits.length > 0 && bits.length * 8 < validityOffset + length) {
    throw new TypeError("The column's validity has fewer bits than it has rows")
  }

  const isValid = (row: number) =>
    bits.length === 0 || (bits[(validityOffset + row) >>> 3] & (1 << ((validityOffset + row) & 7))) !== 0
  return {
    values: gatherBytes(rule, (gatherer) => addRows(gatherer, source, bounds, isValid)),
    offsets: large ? toBigInt64(bounds) : bounds,
    length,
  } as ConvertedColumn<O>
}

/** Converts the rows, and overwrites `bounds` with the offsets of the results. */
function addRows(
  gatherer: ByteGatherer,
  source: Uint8Array,
  bounds: Int32Array | Float64Array,
  isValid: (row: number) => boolean,
): void {
  const length = bounds.length - 1
  const limit = bounds instanceof Int32Array ? MAX_INT32 : Number.POSITIVE_INFINITY
  let loadedFrom = 0
  let loadedTo = 0
  let from = bounds[0]
  bounds[0] = 0
  for (let row = 0; row < length; row++) {
    const to = bounds[row + 1]
    if (to > from && isValid(row)) {
      try {
        if (to - from > WINDOW) {
          addValue(gatherer, source, from, to)
        } else {
          if (to > loadedTo) {
            loadedFrom = from
            loadedTo = Math.min(from + WINDOW, bounds[length])
            gatherer.load(source.subarray(loadedFrom, loadedTo))
          }
          const fault = gatherer.add(from - loadedFrom, to - loadedFrom)
          if (fault) throw decodingFault(source, from + fault.offset, to)
        }
      } catch (error) {
        throw inRow(error, row, from)
      }
      if (gatherer.length > limit) {
        throw new PercentError('TOO_LARGE', 'The result outgrows Int32 offsets (use BigInt64 ones)', { row })
      }
    }
    bounds[row + 1] = gatherer.length
    from = to
  }
}

function inRow(error: unknown, row: number, start: number): unknown {
  return relocate(error, (offset) => ({ offset: offset - start, row }))
}

/** A checked copy of the offsets, as numbers. */
function readOffsets(offsets: Offsets, length: number): Int32Array | Float64Array {
  const name = typedArrayName(offsets)
  if (name !== 'Int32Array' && name !== 'BigInt64Array') {
    throw new TypeError(
      `The column's offsets must be an Int32Array or a BigInt64Array, not ${kindOf(offsets)}`,
    )
  }
  // Arrow lets a column with no rows have no offsets.
  if (length > 0 && offsets.length <= length)
    throw new TypeError('The column needs one more offset than it has rows')
  const bounds = name === 'Int32Array' ? new Int32Array(length + 1) : new Float64Array(length + 1)
  if (length === 0) return bounds
  if (name === 'Int32Array') {
    bounds.set((offsets as Int32Array).subarray(0, length + 1))
  } else {
    // Reading each offset as two 32-bit halves avoids making a bigint for each row.
    const halves = new Uint32Array(offsets.buffer, offsets.byteOffset, bounds.length * 2)
    for (let i = 0; i <= length; i++) bounds[i] = halves[i * 2] + (halves[i * 2 + 1] | 0) * 2 ** 32
  }
  for (let row = 0; row < length; row++) {
    if (bounds[row] < 0 || bounds[row] > bounds[row + 1]) {
      throw new TypeError(`The column's offsets are negative or out of order in row ${row}`)
    }
  }
  return bounds
}

function toBigInt64(bounds: Int32Array | Float64Array): BigInt64Array {
  const halves = new Uint32Array(bounds.length * 2)
  for (let i = 0; i < bounds.length; i++) {
    halves[i * 2] = bounds[i]
    halves[i * 2 + 1] = bounds[i] / 2 ** 32
  }
  return new BigInt64Array(halves.buffer)
}
