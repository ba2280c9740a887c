// Converts a dictionary vector: each entry once, however many rows and chunks use it.
import { PercentError } from '../../codec/errors.ts'
import { atRow, countNulls, isValid, type Rows, rowsOf, toChunk, validityOf } from './chunks.ts'
import { DistinctEntries, type Merged } from './distinct.ts'
import { convertedType, sharedDictionary } from './identity.ts'
import type { Chunk, Conversion, DictionaryType, Vector } from './shapes.ts'

/** One chunk of a source dictionary, converted. */
interface Part extends Merged {
  source: Rows
  /** Only if some entry is bad: a 1 for each that a row has used and found good. */
  cleared?: Uint8Array
}

/** The one dictionary that stands for several. */
interface Pool {
  dictionary: Vector
  parts: Map<Chunk, Part>
}

export function convertDictionaries(vector: Vector, conversion: Conversion): Chunk[] {
  const type = convertedType(vector.type as DictionaryType, conversion.name)
  const pools = poolsFor([...new Set(vector.data.map(dictionaryOf))], type, conversion)
  let start = 0
  return vector.data.map((chunk) => {
    const converted = reindex(chunk, start, type, pools.get(dictionaryOf(chunk)) as Pool, conversion)
    start += chunk.length
    return converted
  })
}

function dictionaryOf({ dictionary }: Chunk): Vector {
  if (!dictionary) throw new TypeError('A chunk of the vector has no dictionary')
  return dictionary
}

/** One pool for all, since an Arrow file cannot replace a dictionary, unless the indices are too narrow for it. */
function poolsFor(sources: Vector[], type: DictionaryType, conversion: Conversion): Map<Vector, Pool> {
  const { bitWidth, isSigned } = type.indices
  const pool = (group: Vector[], limit: number) => makePool(group, limit, conversion)
  const common = sources.length > 1 ? pool(sources, 2 ** (isSigned ? bitWidth - 1 : bitWidth)) : undefined
  return new Map(
    sources.map((source) => [source, common ?? (pool([source], Number.POSITIVE_INFINITY) as Pool)]),
  )
}

function makePool(sources: Vector[], limit: number, conversion: Conversion): Pool | undefined {
  // After a delta, a dictionary starts with the very chunks of the one before.
  const chunks = [...new Set(sources.flatMap((source) => source.data))]
  const distinct = new DistinctEntries(chunks.reduce((sum, chunk) => sum + chunk.length, 0))
  const parts = new Map<Chunk, Part>()
  const converted: Chunk[] = []
  for (const chunk of chunks) {
    const part = convertPart(rowsOf(chunk), distinct, conversion)
    if (distinct.size > limit) return undefined
    parts.set(chunk, part)
    if (part.rows.length > 0 || converted.length === 0) converted.push(toChunk(chunk, part.rows))
  }
  return { dictionary: sharedDictionary(sources[0], conversion.name, converted), parts }
}

function convertPart(source: Rows, distinct: DistinctEntries, conversion: Conversion): Part {
  const { validity, length } = source
  try {
    return { source, ...distinct.add({ ...conversion.convert(source), validity }) }
  } catch (error) {
    // An entry's place is no row of the vector.
    if (!(error instanceof PercentError) || error.code === 'TOO_LARGE') throw atRow(error, () => undefined)
  }
  // A bad entry is an error only once a row uses it.
  const merged = distinct.add({ ...conversion.convertLeniently(source), validity })
  return { source, ...merged, cleared: new Uint8Array(length) }
}

/** The chunk with its indices pointing into the pool. `start` is its first row in the vector. */
function reindex(
  chunk: Chunk,
  start: number,
  type: DictionaryType,
  pool: Pool,
  conversion: Conversion,
): Chunk {
  const { length, values: given = [] } = chunk
  const parts = dictionaryOf(chunk).data.map((source) => pool.parts.get(source) as Part)
  const bounds = [0]
  for (const [i, part] of parts.entries()) bounds.push(bounds[i] + part.source.length)
  const validity = validityOf(chunk)
  const indices = new type.indices.ArrayType(length)
  const wide = type.indices.bitWidth === 64
  for (let row = 0; row < length; row++) {
    if (!isValid(validity, row)) continue
    const index = Number(given[row])
    if (!(index >= 0 && index < bounds[parts.length])) {
      throw new TypeError(`The vector's index in row ${start + row} lies outside its dictionary`)
    }
    const at = partAt(bounds, index)
    const { places, source, cleared } = parts[at]
    const entry = index - bounds[at]
    if (cleared && !cleared[entry]) {
      checkEntry(source, entry, start + row, conversion)
      cleared[entry] = 1
    }
    indices[row] = wide ? BigInt(places[entry]) : places[entry]
  }
  const converted = chunk.clone(type, 0, length, countNulls(validity, length), [undefined, indices, validity])
  converted.dictionary = pool.dictionary
  return converted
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

function checkEntry(
  { values, offsets, validity }: Rows,
  entry: number,
  row: number,
  conversion: Conversion,
): void {
  if (!isValid(validity, entry)) return
  try {
    conversion.convert({ values, offsets: offsets.subarray(entry, entry + 2), length: 1 })
  } catch (error) {
    throw atRow(error, () => row)
  }
}
