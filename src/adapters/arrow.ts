// The entry `percent-codec/arrow`. Results are made by the classes of the caller's own apache-arrow.
import { decodeColumn, encodeColumn } from '../codec/columns.ts'
import { checkOptions, kindOf } from '../codec/options/arguments.ts'
import { DECODING, ENCODING } from '../codec/options/signature.ts'
import type { DecodeColumnOptions, EncodeColumnOptions } from '../codec/options/types.ts'
import { atRow, rowsOf, toChunk, toVector } from './arrow/chunks.ts'
import { convertDictionaries } from './arrow/dictionary.ts'
import { type Conversion, DICTIONARY, LARGE_UTF8, UTF8, UTF8_VIEW, type Vector } from './arrow/shapes.ts'

/** A `Vector` of apache-arrow, described so that these types compile without that package. */
export interface ArrowVector {
  readonly type: { readonly typeId: number }
  readonly length: number
  readonly data: readonly unknown[]
}

/** The options of `encodeVector`. */
export interface EncodeVectorOptions extends EncodeColumnOptions {}
/** The options of `decodeVector`. There is no `binary`, since a vector of strings must hold UTF-8. */
export interface DecodeVectorOptions extends Omit<DecodeColumnOptions, 'binary'> {}

/**
 * Encodes a vector of Utf8, LargeUtf8 or Utf8View, or a dictionary of one. The result has the same type, length and nulls.
 *
 * @throws {TypeError} for any other vector, and for the `null` that `getChild` gives for a missing column
 */
export function encodeVector<V extends ArrowVector>(vector: V | null, options?: EncodeVectorOptions): V {
  const own = copyOptions(options, ENCODING)
  return convertVector(vector, {
    name: `encode ${JSON.stringify(own)}`,
    convert: (rows) => encodeColumn(rows, own),
    convertLeniently: (rows) => encodeColumn(rows, { ...own, invalid: 'keep' }),
  })
}

/**
 * Decodes a vector of Utf8, LargeUtf8 or Utf8View, or a dictionary of one. The result has the same type, length and nulls.
 *
 * @throws {PercentError} `STRAY_PERCENT` or `INVALID_UTF8`, with the first bad `row` of the vector
 * @throws {TypeError} for any other vector, and for the `null` that `getChild` gives for a missing column
 */
export function decodeVector<V extends ArrowVector>(vector: V | null, options?: DecodeVectorOptions): V {
  const own = copyOptions(options, DECODING)
  return convertVector(vector, {
    name: `decode ${JSON.stringify(own)}`,
    convert: (rows) => decodeColumn(rows, own),
    convertLeniently: (rows) => decodeColumn(rows, { ...own, invalid: 'keep' }),
  })
}

/**
 * Copies the options in a fixed order, so that their JSON identifies the conversion. An inherited `binary` is left out.
 */
function copyOptions<Options extends object>(
  options: Options | undefined,
  names: readonly (keyof Options & string)[],
): Partial<Options> {
  const copy: Partial<Options> = Object.create(null)
  if (options === undefined) return copy
  const checked = checkOptions(options, names)
  for (const name of names) copy[name] = checked[name]
  return copy
}

function convertVector<V>(vector: V | null, conversion: Conversion): V {
  checkVector(vector)
  if (vector.type.typeId === DICTIONARY) return toVector(vector, convertDictionaries(vector, conversion)) as V
  let start = 0
  const chunks = vector.data.map((chunk) => {
    const rows = rowsOf(chunk)
    try {
      return toChunk(chunk, { ...conversion.convert(rows), validity: rows.validity })
    } catch (error) {
      throw atRow(error, (row) => start + row)
    } finally {
      start += chunk.length
    }
  })
  return toVector(vector, chunks) as V
}

function checkVector(value: unknown): asserts value is Vector {
  const { type, data, getChild } = Object(value) as Partial<Vector> & { getChild?: unknown }
  if (typeof type?.typeId !== 'number' || !Array.isArray(data) || typeof data[0]?.clone !== 'function') {
    let hint = ''
    if (value === null) hint = ' (getChild gives null for a name that the table lacks)'
    else if (typeof getChild === 'function') hint = ' (pass one column, from getChild)'
    throw new TypeError(`The vector must be a Vector of apache-arrow, not ${kindOf(value)}${hint}`)
  }
  const { typeId } = (type.typeId === DICTIONARY && type.dictionary) || type
  if (![UTF8, LARGE_UTF8, UTF8_VIEW].includes(typeId)) {
    throw new TypeError(
      `The vector must hold Utf8, LargeUtf8 or Utf8View, or a dictionary of one, not ${type}`,
    )
  }
}
