// A cache of result shapes. A client tends to send the same names in the same order, query after query. Once the layout
// of their result is known, the next such query only has its values put in place.
import { admission, asKey } from '../../../engine/names.ts'
import { type Holder, newObject } from './branch.ts'
import { endsInBrackets, indexIn } from './path.ts'
import type { QueryFields } from './read.ts'
import type { ParseSettings } from './settings.ts'
import { buildTree } from './tree.ts'

const MAX_FIELDS = 256
const WIDE = 12
const MAX_WITH_SAME_START = 16
/** Limits on the total length of the names in one layout, and in all. They bound the objects and lists too. */
const MAX_SIZE = 8192
const MAX_TOTAL_SIZE = 65_536

/**
 * An object or a list. Each source says where an item comes from: it is an index into the query's fields, followed by
 * the containers built so far.
 */
interface Container {
  /** A list has none. */
  readonly keys: string[] | undefined
  readonly sources: number[]
  /** An object with many keys is made by copying this. Adding keys one by one would make V8 use a hash table. */
  readonly model: object | undefined
}

interface Layout {
  readonly names: string[]
  readonly settings: ParseSettings
  /** Children come before their parents. */
  readonly containers: Container[]
}

/** The layouts, keyed by their first name, which is never an integer. */
const layouts = /* @__PURE__ */ new Map<string, Layout[]>()
let totalSize = 0
const admits = /* @__PURE__ */ admission()

/** The result, if its layout is known. */
export function fromLayout(fields: QueryFields, settings: ParseSettings): Holder | undefined {
  const candidates = fields.length <= MAX_FIELDS * 2 ? layouts.get(fields[0] as string) : undefined
  if (!candidates) return undefined
  for (const layout of candidates) {
    if (sameNames(layout.names, fields) && sameRules(layout.settings, settings)) return fill(layout, fields)
  }
  return undefined
}

function sameNames(known: string[], fields: QueryFields): boolean {
  if (known.length * 2 !== fields.length) return false
  for (let i = known.length - 1; i > 0; i--) if (known[i] !== fields[i * 2]) return false
  return true
}

/** Compares every setting that `buildTree` reads. */
function sameRules(a: ParseSettings, b: ParseSettings): boolean {
  // biome-ignore format: several to a row
  return a === b || (
    a.allowDots === b.allowDots && a.allowEmptyArrays === b.allowEmptyArrays && a.depth === b.depth &&
    a.allowPrototypes === b.allowPrototypes && a.allowSparse === b.allowSparse && a.arrayLimit === b.arrayLimit &&
    a.decodeDotInKeys === b.decodeDotInKeys && a.duplicates === b.duplicates && a.keepsLists === b.keepsLists &&
    a.parseArrays === b.parseArrays && a.plainObjects === b.plainObjects && a.strictDepth === b.strictDepth &&
    a.strictMerge === b.strictMerge && a.throwOnLimitExceeded === b.throwOnLimitExceeded
  )
}

function fill({ containers, settings }: Layout, values: unknown[]): Holder {
  const last = containers.length - 1
  // Each container is appended to the values, so that one index can refer to either.
  for (let at = 0; at < last; at++) values.push(make(containers[at], values, settings))
  return make(containers[last], values, settings) as Holder
}

function make({ keys, sources, model }: Container, values: unknown[], settings: ParseSettings): object {
  if (!keys) return sources.map((source) => values[source])
  const object: Holder = model ? { ...model } : newObject(settings)
  for (let i = 0; i < keys.length; i++) object[keys[i]] = values[sources[i]]
  return object
}

/** Now and then, remembers the layout of a query that has been parsed. */
export function noteUnknownLayout(fields: QueryFields, settings: ParseSettings): void {
  if (!admits()) return
  // With these options the layout depends on values or on gaps, not only on the names.
  if (settings.allowEmptyArrays || settings.allowSparse || !settings.strictMerge) return
  const names = fields.filter((_, i) => i % 2 === 0) as string[]
  if (names.length === 0 || names.length > MAX_FIELDS || indexIn(names[0]) >= 0) return
  const size = names.reduce((sum, name) => sum + name.length + 1, 0)
  if (size > MAX_SIZE || names.some(endsInBrackets)) return

  // The tree is built once more, with each value's index in its place.
  const indexed = fields.map((name, i) => (i % 2 ? i : name))
  const containers = containersOf(buildTree(indexed, settings), fields.length)
  if (!containers) return
  totalSize += size
  if (totalSize > MAX_TOTAL_SIZE) {
    layouts.clear()
    totalSize = size
  }
  const layout = { names: names.map(asKey), settings: withoutCallersValues(settings), containers }
  const others = layouts.get(names[0]) ?? []
  layouts.set(layout.names[0], [layout, ...others.slice(0, MAX_WITH_SAME_START - 1)])
}

/** Drops the caller's decoder and delimiter, which the cache would keep alive. Neither affects a layout. */
function withoutCallersValues(settings: ParseSettings): ParseSettings {
  const hasNone = !settings.decoder && settings.delimiter === '&'
  return hasNone ? settings : { ...settings, decoder: undefined, delimiter: '&' }
}

/**
 * Lists a result's containers, children first. Gives undefined if an object has an integer key, since such an object
 * must be made by `objectWith`.
 */
function containersOf(root: Holder, fieldCount: number): Container[] | undefined {
  const found = [root]
  for (const container of found) {
    for (const item of Object.values(container)) if (typeof item === 'object') found.push(item as Holder)
  }
  const places = new Map<unknown, number>(
    found.reverse().map((container, at) => [container, fieldCount + at]),
  )
  const containers: Container[] = []
  for (const container of found) {
    const keys = Array.isArray(container) ? undefined : Object.keys(container)
    if (keys?.some((key) => indexIn(key) >= 0)) return undefined
    const sources = Object.values(container).map((item) =>
      typeof item === 'number' ? item : (places.get(item) as number),
    )
    containers.push({ keys, sources, model: keys && modelOf(container, keys) })
  }
  return containers
}

function modelOf(object: Holder, keys: string[]): object | undefined {
  if (keys.length < WIDE || Object.getPrototypeOf(object) === null) return undefined
  return JSON.parse(`{${keys.map((key) => `${JSON.stringify(key)}:""`)}}`)
}
