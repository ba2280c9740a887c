// Utf8View: https://arrow.apache.org/docs/format/Columnar.html#variable-size-binary-view-layout
import type { Column } from '../../codec/columns.ts'
import type { Chunk } from './shapes.ts'

/** A view is four 32-bit words: a length, and then a short string, or a long one's prefix, buffer and offset. */
const VIEW_SIZE = 16
const MOST_INLINE = 12
/** An offset has 31 bits, so long strings are spread over buffers. */
const BUFFER_SIZE = 2 ** 24

const wordAt = (bytes: Uint8Array, at: number) =>
  bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)

/** The bytes of a row that is not null. */
export function viewedBytes({ values, variadicBuffers }: Chunk, row: number): Uint8Array {
  const views = values as Uint8Array
  const at = row * VIEW_SIZE
  const length = wordAt(views, at)
  const isInline = length <= MOST_INLINE
  const buffer = isInline ? views : variadicBuffers?.[wordAt(views, at + 8)]
  const from = isInline ? at + 4 : wordAt(views, at + 12)
  const bytes = buffer?.subarray(from, from + length)
  const isWithin = at + VIEW_SIZE <= views.length && from >= 0 && bytes?.length === length
  if (!isWithin) throw new TypeError(`The view in row ${row} of a chunk lies outside its buffers`)
  return bytes
}

/** Puts the rows of a chunk one after the other. */
export function fromViews(chunk: Chunk, isValid: (row: number) => boolean): Column {
  const { length } = chunk
  let size = 0
  for (let row = 0; row < length; row++) if (isValid(row)) size += viewedBytes(chunk, row).length
  const values = new Uint8Array(size)
  const offsets = new BigInt64Array(length + 1)
  for (let row = 0, end = 0; row < length; row++) {
    if (isValid(row)) {
      const bytes = viewedBytes(chunk, row)
      values.set(bytes, end)
      end += bytes.length
    }
    offsets[row + 1] = BigInt(end)
  }
  return { values, offsets, length }
}

/** The buffers are parts of the column's own values, which are not copied. */
export function toViews({ values, offsets, length }: Column): { views: Uint8Array; buffers: Uint8Array[] } {
  const words = new Int32Array((length * VIEW_SIZE) / 4)
  const views = new Uint8Array(words.buffer)
  const spans: { from: number; to: number }[] = []
  for (let row = 0, from = 0; row < length; row++) {
    const to = Number(offsets[row + 1])
    const isInline = to - from <= MOST_INLINE
    words[row * 4] = to - from
    for (let i = 0; i < (isInline ? to - from : 4); i++) views[row * VIEW_SIZE + 4 + i] = values[from + i]
    if (!isInline) {
      if (spans.length === 0 || to - spans[spans.length - 1].from > BUFFER_SIZE) spans.push({ from, to })
      const span = spans[spans.length - 1]
      span.to = to
      words[row * 4 + 2] = spans.length - 1
      words[row * 4 + 3] = from - span.from
    }
    from = to
  }
  return { views, buffers: spans.map(({ from, to }) => values.subarray(from, to)) }
}
