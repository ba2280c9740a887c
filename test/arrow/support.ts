import {
  Dictionary,
  Int32,
  makeData,
  makeVector,
  Table,
  tableFromIPC,
  tableToIPC,
  Utf8,
  Vector,
  vectorFromArray,
} from 'apache-arrow'
import { expect } from 'vitest'

export const strings = (rows, type = new Utf8()) => vectorFromArray(rows, type)
export const join = (vectors) => new Vector(vectors.flatMap((vector) => vector.data))
export const reread = (table, format = 'stream') => tableFromIPC(tableToIPC(table, format))

/** A dictionary vector with just these indices. A null row points outside, as the format lets it. */
export function indexed(dictionary, indices, type = new Dictionary(dictionary.type, new Int32())) {
  const nullBitmap = new Uint8Array(Math.ceil(indices.length / 8))
  for (const [row, index] of indices.entries()) if (index !== null) nullBitmap[row >> 3] |= 1 << (row & 7)
  const cast = type.indices.bitWidth === 64 ? BigInt : Number
  const data = type.indices.ArrayType.from(indices, (index) => cast(index ?? 99))
  return makeVector(makeData({ type, length: indices.length, nullBitmap, data, dictionary }))
}

/** A table of these columns holds the same rows in memory, and after a trip through each format. */
export function expectTrips(columns, formats = ['stream', 'file']) {
  const table = new Table(columns)
  for (const copy of [table, ...formats.map((format) => reread(table, format))]) {
    for (const [name, vector] of Object.entries(columns))
      expect([...copy.getChild(name)]).toEqual([...vector])
  }
}
