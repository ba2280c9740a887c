// A converted dictionary is cached between calls, so each batch converts only its new entries. Its chunks also stay the
// same objects, which is how Arrow's writer knows that it has already written them.
import { PercentError } from '../../codec/errors.ts'
import { atRow, bytesAt, copyOf, rowsOf, toChunk, toVector } from './chunks.ts'
import { DistinctEntries } from './distinct.ts'
import { readOnly } from './identity.ts'
import type { Chunk, Conversion, Vector } from './shapes.ts'

/** One chunk of a source dictionary, converted. */
export interface Part {
  source: Chunk
  /** A copy of the source from when it was converted, since `set` may change the source later. */
  snapshot: Chunk
  /** For each entry, its index in the pool. */
  places: Int32Array
  hasBadEntry: boolean
  /** The call that converted it, and for each entry the last call that checked it. */
  madeIn: number
  checkedIn: Float64Array
}

/** The parts of a source dictionary in its order, and the index at which each starts. */
interface Layout {
  parts: Part[]
  bounds: number[]
}

/** The cached pools, keyed by the source's first chunk and then by the conversion's name. */
const pools = /* @__PURE__ */ new WeakMap<Chunk, Map<string, Pool>>()

/** A converted dictionary that can serve several source dictionaries. It only grows, so earlier results stay valid. */
export class Pool {
  /** Its source has changed, so it must not be used again. */
  isStale = false
  private readonly sources: Chunk[] = []
  private readonly layout: Layout = { parts: [], bounds: [0] }
  private readonly partOf = new Map<Chunk, Part>()
  private readonly distinct = new DistinctEntries()
  private readonly converted: Chunk[] = []
  private vector: Vector | undefined

  /** Reuses an earlier call's pool if one list of chunks is a prefix of the other. Otherwise makes a new pool. */
  static of(chunks: readonly Chunk[], conversion: Conversion, call: number): Pool {
    const known = pools.get(chunks[0]) ?? new Map<string, Pool>()
    const last = known.get(conversion.name)
    const agrees = last && sharedLength(last.sources, chunks) === Math.min(last.sources.length, chunks.length)
    const pool = agrees && !last.isStale ? last : new Pool()
    pools.set(chunks[0], known.set(conversion.name, pool))
    return pool.extendTo(chunks, conversion, call)
  }

  get size(): number {
    return this.distinct.size
  }

  extendTo(chunks: readonly Chunk[], conversion: Conversion, call: number): this {
    for (const source of chunks.slice(this.sources.length)) {
      const { converted, hasBadEntry } = convertEntries(source, conversion)
      const { rows, places } = this.distinct.add(converted)
      const checkedIn = new Float64Array(source.length)
      const part = { source, snapshot: copyOf(source), places, hasBadEntry, madeIn: call, checkedIn }
      append(this.layout, part)
      this.partOf.set(source, part)
      this.sources.push(source)
      if (rows.length > 0 || this.converted.length === 0) this.converted.push(readOnly(toChunk(source, rows)))
    }
    return this
  }

  /** The layout of a source dictionary. It may list further parts after the source's last. */
  layoutOf({ data }: Vector): Layout {
    if (sharedLength(this.sources, data) === data.length) return this.layout
    const layout: Layout = { parts: [], bounds: [0] }
    for (const source of data) append(layout, this.partOf.get(source) as Part)
    return layout
  }

  /**
   * Returns the same object until the pool grows, since two columns of one table that share a dictionary need that.
   * `like` only supplies the class.
   */
  dictionary(like: Vector): Vector {
    if (this.vector?.data.length === this.converted.length) return this.vector
    const plain = toVector(like, [...this.converted])
    // Memoizing takes a slot for each entry, which is too much to pay again for each delta.
    this.vector = like.isMemoized && !this.vector ? plain.memoize() : plain
    return this.vector
  }
}

function append({ parts, bounds }: Layout, part: Part): void {
  bounds.push(bounds[parts.length] + part.source.length)
  parts.push(part)
}

/** The number of chunks at the start that two dictionaries share. */
export function sharedLength(a: readonly Chunk[], b: readonly Chunk[]): number {
  let length = 0
  while (length < a.length && a[length] === b[length]) length++
  return length
}

function convertEntries(chunk: Chunk, conversion: Conversion) {
  const source = rowsOf(chunk)
  const { validity } = source
  try {
    return { converted: { ...conversion.convert(source), validity }, hasBadEntry: false }
  } catch (error) {
    // The error's row is an index into the dictionary, not a row of the vector, so it is dropped.
    if (!(error instanceof PercentError) || error.code === 'TOO_LARGE') throw atRow(error, () => undefined)
  }
  // A bad entry is an error only once a row uses it.
  return { converted: { ...conversion.convertLeniently(source), validity }, hasBadEntry: true }
}

export function hasChanged({ source, snapshot }: Part, entry: number): boolean {
  const now = bytesAt(source, entry)
  const then = bytesAt(snapshot, entry)
  if (!now || !then) return now !== then
  if (now.length !== then.length) return true
  for (let i = 0; i < now.length; i++) if (now[i] !== then[i]) return true
  return false
}
