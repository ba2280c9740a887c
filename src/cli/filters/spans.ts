import { ByteList } from '../byte-list.ts'
import type { Batch, Converter } from '../converter.ts'
import { DataError } from '../errors.ts'

/** The values found in some input, gathered for one call to the library, and the span that each came from. */
export class Spans {
  /** A value's bytes are appended here, and then `add` closes it. */
  readonly values = new ByteList()
  offsets = new Int32Array(256)
  starts = new Int32Array(256)
  ends = new Int32Array(256)
  length = 0

  add(start: number, end: number): void {
    if (this.length + 1 === this.offsets.length) {
      this.offsets = doubled(this.offsets)
      this.starts = doubled(this.starts)
      this.ends = doubled(this.ends)
    }
    this.starts[this.length] = start
    this.ends[this.length] = end
    this.offsets[++this.length] = this.values.length
  }

  /** Forgets all but the first `length` fields. */
  truncate(length: number): void {
    this.length = length
    this.values.length = this.offsets[length]
  }

  /** Converts every value. `locate` turns a place in a value into a place in the input. */
  convert(converter: Converter, locate: (start: number, offset: number) => number): Batch {
    try {
      return converter.convertBatch({
        values: this.values.view(),
        offsets: this.offsets,
        length: this.length,
      })
    } catch (error) {
      if (error instanceof DataError) error.offset = locate(this.starts[error.row], error.offset)
      throw error
    }
  }

  /** Whether a field's value equals the bytes between `from` and `to`. */
  equals(field: number, other: DataView, from: number, to: number): boolean {
    const { words } = this.values
    let at = this.offsets[field]
    if (this.offsets[field + 1] - at !== to - from) return false
    while (from + 4 <= to && words.getInt32(at, true) === other.getInt32(from, true)) {
      at += 4
      from += 4
    }
    while (from < to && words.getUint8(at++) === other.getUint8(from)) from++
    return from === to
  }
}

function doubled(array: Int32Array): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(array.length * 2)
  larger.set(array)
  return larger
}
