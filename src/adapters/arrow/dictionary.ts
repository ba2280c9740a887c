// Converts a dictionary vector: each entry once, however many rows and chunks use it.
import { atRow, bytesAt, countNulls, isValid, validityOf } from './chunks.ts'
import { convertedType, copyOnWrite } from './identity.ts'
import { hasChanged, Pool, sharedLength } from './pool.ts'
import type { Chunk, Conversion, DictionaryType, Vector } from './shapes.ts'

/** What the chunks of one vector have in common. */
interface Call {
  /** A number that is unique to this call. */
  id: number
  type: DictionaryType
  conversion: Conversion
}

let calls = 0

export function convertDictionaries(vector: Vector, conversion: Conversion): Chunk[] {
  // The options are checked even if every entry has been converted before.
  convertOne(new Uint8Array(0), conversion)
  const call = {
    id: ++calls,
    type: convertedType(vector.type as DictionaryType, conversion.name),
    conversion,
  }
  const pools = poolsFor([...new Set(vector.data.map(dictionaryOf))], call)
  const chunks: Chunk[] = []
  let start = 0
  for (const chunk of vector.data) {
    const pool = pools.get(dictionaryOf(chunk)) as Pool
    const converted = reindex(chunk, start, pool, call)
    if (!converted) {
      for (const used of pools.values()) used.isStale = true
      return convertDictionaries(vector, conversion)
    }
    converted.dictionary = pool.dictionary(vector)
    chunks.push(converted)
    start += chunk.length
  }
  return copyOnWrite(vector, chunks)
}

function dictionaryOf({ dictionary }: Chunk): Vector {
  if (!dictionary) throw new TypeError('A chunk of the vector has no dictionary')
  return dictionary
}

/**
 * Gives all the dictionaries one pool, because an Arrow file cannot replace a dictionary. If the index type is too
 * narrow for that many entries, each gets its own.
 */
function poolsFor(sources: Vector[], { id, type, conversion }: Call): Map<Vector, Pool> {
  const { bitWidth, isSigned } = type.indices
  const limit = 2 ** (isSigned ? bitWidth - 1 : bitWidth)
  const all = chunksOf(sources)
  const fitsOne =
    sources.length === 1 ||
    all.reduce((sum, chunk) => sum + chunk.length, 0) <= limit ||
    new Pool().extendTo(all, conversion, id).size <= limit
  const common = fitsOne ? Pool.of(all, conversion, id) : undefined
  return new Map(sources.map((source) => [source, common ?? Pool.of(chunksOf([source]), conversion, id)]))
}

/**
 * Lists each chunk once. A dictionary that a delta batch has extended starts with the same chunk objects as the last.
 */
function chunksOf(sources: Vector[]): readonly Chunk[] {
  if (sources.length === 1) return sources[0].data
  const added = sources.flatMap(({ data }, i) => data.slice(sharedLength(sources[i - 1]?.data ?? [], data)))
  return [...new Set(added)]
}

/**
 * The chunk with its indices pointing into the pool, or nothing if an entry that it uses has changed since it was
 * converted. `start` is its first row in the vector.
 */
function reindex(chunk: Chunk, start: number, pool: Pool, { id, type, conversion }: Call): Chunk | undefined {
  const { length, values: given = [] } = chunk
  const source = dictionaryOf(chunk)
  const { parts, bounds } = pool.layoutOf(source)
  const validity = validityOf(chunk)
  const indices = new type.indices.ArrayType(length)
  const wide = type.indices.bitWidth === 64
  for (let row = 0; row < length; row++) {
    if (!isValid(validity, row)) continue
    const index = Number(given[row])
    if (!(index >= 0 && index < bounds[source.data.length])) {
      throw new TypeError(`The vector's index in row ${start + row} lies outside its dictionary`)
    }
    const at = partAt(bounds, index)
    const part = parts[at]
    const entry = index - bounds[at]
    if (part.checkedIn[entry] !== id) {
      if (part.madeIn !== id && hasChanged(part, entry)) return undefined
      if (part.hasBadEntry) checkEntry(part.source, entry, start + row, conversion)
      part.checkedIn[entry] = id
    }
    indices[row] = wide ? BigInt(part.places[entry]) : part.places[entry]
  }
  return chunk.clone(type, 0, length, countNulls(validity, length), [undefined, indices, validity])
}

function partAt(bounds: readonly number[], index: number): number {
  let low = 0
  for (let high = bounds.length - 1; high - low > 1; ) {
    const middle = (low + high) >>> 1
    if (index < bounds[middle]) high = middle
    else low = middle
  }
  return low
}

function checkEntry(source: Chunk, entry: number, row: number, conversion: Conversion): void {
  const bytes = bytesAt(source, entry)
  try {
    if (bytes) convertOne(bytes, conversion)
  } catch (error) {
    throw atRow(error, () => row)
  }
}

function convertOne(values: Uint8Array, conversion: Conversion): void {
  conversion.convert({ values, offsets: Int32Array.of(0, values.length), length: 1 })
}
