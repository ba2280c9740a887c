// What the entry uses of apache-arrow, which it does not import.
import type { Column, ConvertedColumn, Offsets } from '../../codec/columns.ts'

/** Values of Arrow's enum `Type`. */
export const DICTIONARY = -1
export const UTF8 = 5
export const LARGE_UTF8 = 20
export const UTF8_VIEW = 24

export interface DataType {
  readonly typeId: number
  readonly dictionary?: DataType
  toString(): string
}

export interface DictionaryType extends DataType {
  readonly id: number
  readonly dictionary: DataType
  readonly isOrdered: boolean
  readonly indices: { bitWidth: number; isSigned: boolean; ArrayType: new (length: number) => Indices }
}

export interface Indices {
  [row: number]: number | bigint
}

/** Arrow's class `Data`. A slice cuts `valueOffsets`, views and indices, so `offset` applies only to `nullBitmap`. */
export interface Chunk {
  readonly type: DataType
  readonly offset: number
  readonly length: number
  readonly nullCount: number
  readonly nullBitmap?: Uint8Array
  readonly valueOffsets?: Offsets
  readonly values?: Uint8Array | Indices
  readonly variadicBuffers?: readonly Uint8Array[]
  dictionary?: Vector
  getValid(row: number): boolean
  /** Every `set` of a vector calls this first. */
  setValid(row: number, isValid: boolean): boolean
  clone(
    type: DataType,
    offset: number,
    length: number,
    nullCount: number,
    buffers: unknown[],
    children?: never[],
    variadicBuffers?: Uint8Array[],
  ): Chunk
}

export interface Vector {
  readonly type: DataType
  readonly data: readonly Chunk[]
  readonly isMemoized: boolean
  concat(): Vector
  memoize(): Vector
}

/** Encoding or decoding, with its options. */
export interface Conversion {
  /** Equal for equal options, in any process. */
  name: string
  convert(rows: Column): ConvertedColumn
  /** Gives the same for good rows, and does not throw for bad ones. */
  convertLeniently(rows: Column): ConvertedColumn
}
