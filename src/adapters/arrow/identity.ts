// Arrow's writer knows a dictionary by its id and by the objects that hold it, never by its contents.
import { toVector } from './chunks.ts'
import type { Chunk, DictionaryType, Vector } from './shapes.ts'

/** Far above the ids that Arrow counts out, and within the 32 bits that its older releases write. */
const FIRST_ID = 2 ** 30

/**
 * The type under another id, so that the result can share a table with its source. The id follows from the
 * source's and the conversion: with a new one for each call, a writer would stop in silence at the second batch.
 */
export function convertedType(type: DictionaryType, name: string): DictionaryType {
  let hash = 0x811c9dc5
  for (const character of `${type.id} ${name}`) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193)
  const Dictionary = type.constructor as new (...args: unknown[]) => DictionaryType
  return new Dictionary(type.dictionary, type.indices, FIRST_ID + (hash >>> 2), type.isOrdered)
}

/** By the first chunk of the source, and then by conversion. */
const earlier = /* @__PURE__ */ new WeakMap<Chunk, Map<string, Vector>>()

/**
 * A dictionary of `chunks`, made of an earlier call's objects where they hold the same. Batches that are converted
 * one by one then still share a dictionary, which the file format demands.
 */
export function sharedDictionary(source: Vector, name: string, chunks: readonly Chunk[]): Vector {
  const known = earlier.get(source.data[0]) ?? new Map<string, Vector>()
  earlier.set(source.data[0], known)
  const last = known.get(name)
  // Contents are compared because `set` may have changed either side since.
  const agrees = last?.data.every((chunk, i) => i >= chunks.length || sameChunk(chunk, chunks[i]))
  if (last && agrees && last.data.length >= chunks.length) return last
  const plain = toVector(source, last && agrees ? [...last.data, ...chunks.slice(last.data.length)] : chunks)
  const dictionary = source.isMemoized ? plain.memoize() : plain
  known.set(name, dictionary)
  return dictionary
}

function sameChunk(a: Chunk, b: Chunk): boolean {
  return (
    sameItems(a.valueOffsets, b.valueOffsets) &&
    sameItems(a.nullBitmap, b.nullBitmap) &&
    sameItems(a.values as Uint8Array, b.values as Uint8Array)
  )
}

function sameItems(a: ArrayLike<unknown> = [], b: ArrayLike<unknown> = []): boolean {
  if (a.length !== b.length) return false
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false
  return true
}
