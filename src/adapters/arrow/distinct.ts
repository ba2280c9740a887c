// Merges equal entries of a dictionary. `%41` and `A` decode alike, and pandas refuses a repeated category.
import { isValid, newValidity, type Rows } from './chunks.ts'

export interface Merged {
  /** The entries that no earlier part or row had. */
  rows: Rows
  /** For each entry of the input, its index in the merged dictionary. */
  places: Int32Array
}

interface Part {
  values: Uint8Array
  bounds: Int32Array | Float64Array
}

/** Takes the parts of one dictionary in turn. Earlier entries never move, so a writer can send only the new ones. */
export class DistinctEntries {
  size = 0
  private readonly parts: Part[] = []
  /** Open addressing: an entry's index plus 1, or 0 when free. */
  private slots = new Int32Array(0)
  /** For each entry that is kept: its hash, part and row. */
  private entries = new Int32Array(0)
  /** Random, so that no input can be made to collide. The result does not depend on it. */
  private readonly seed = (Math.random() * 2 ** 32) | 0

  add(rows: Rows): Merged {
    const { values, offsets, length, validity } = rows
    const part = { values, bounds: offsets instanceof Int32Array ? offsets : toNumbers(offsets) }
    this.parts.push(part)
    this.reserve(this.size + length)
    const first = this.size
    const places = new Int32Array(length)
    for (let row = 0; row < length; row++) {
      places[row] = isValid(validity, row) ? this.place(part, row) : this.size++
    }
    const count = this.size - first
    return { rows: count === length ? rows : withoutRepeats(rows, part, places, first, count), places }
  }

  /** Makes room for `count` entries in all, with half of the slots free. */
  private reserve(count: number): void {
    if (count * 2 <= this.slots.length) return
    const slots = new Int32Array(2 ** Math.ceil(Math.log2(count * 2)))
    const entries = new Int32Array((slots.length / 2) * 3)
    entries.set(this.entries)
    const mask = slots.length - 1
    for (const taken of this.slots) {
      if (taken === 0) continue
      let slot = entries[(taken - 1) * 3] & mask
      while (slots[slot] !== 0) slot = (slot + 1) & mask
      slots[slot] = taken
    }
    this.slots = slots
    this.entries = entries
  }

  private place(part: Part, row: number): number {
    const { slots, entries } = this
    const { values, bounds } = part
    let hash = this.seed
    for (let i = bounds[row], end = bounds[row + 1]; i < end; i++) {
      hash = Math.imul(hash ^ values[i], 0x5bd1e995)
      hash ^= hash >>> 15
    }
    const mask = slots.length - 1
    let slot = hash & mask
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const at = (slots[slot] - 1) * 3
      if (entries[at] === hash && sameEntry(part, row, this.parts[entries[at + 1]], entries[at + 2])) {
        return slots[slot] - 1
      }
    }
    const index = this.size++
    slots[slot] = index + 1
    entries[index * 3] = hash
    entries[index * 3 + 1] = this.parts.length - 1
    entries[index * 3 + 2] = row
    return index
  }
}

function toNumbers(offsets: BigInt64Array): Float64Array {
  return new Float64Array(offsets.length).map((_, i) => Number(offsets[i]))
}

function sameEntry(a: Part, rowA: number, b: Part, rowB: number): boolean {
  const fromA = a.bounds[rowA]
  const fromB = b.bounds[rowB]
  const length = a.bounds[rowA + 1] - fromA
  if (length !== b.bounds[rowB + 1] - fromB) return false
  for (let i = 0; i < length; i++) if (a.values[fromA + i] !== b.values[fromB + i]) return false
  return true
}

function withoutRepeats(rows: Rows, part: Part, places: Int32Array, first: number, length: number): Rows {
  const large = !(rows.offsets instanceof Int32Array)
  const offsets = large ? new BigInt64Array(length + 1) : new Int32Array(length + 1)
  const validity = newValidity(rows.validity.length > 0 ? length : 0)
  const { values, bounds } = part
  const bytes = new Uint8Array(values.length)
  let end = 0
  for (let row = 0, kept = 0; kept < length; row++) {
    if (places[row] !== first + kept) continue
    bytes.set(values.subarray(bounds[row], bounds[row + 1]), end)
    end += bounds[row + 1] - bounds[row]
    if (validity.length > 0 && isValid(rows.validity, row)) validity[kept >>> 3] |= 1 << (kept & 7)
    offsets[++kept] = large ? BigInt(end) : end
  }
  return { values: bytes.slice(0, end), offsets, length, validity }
}
