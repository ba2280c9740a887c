// The objects and lists that a caller brings: in an object to parse, or from a decoder. They may have cycles.
import { type Holder, isContainer, newObject, putAnyKey } from './branch.ts'
import { indexIn } from './path.ts'
import type { ParseSettings } from './settings.ts'

/** Copies the lists and plain objects in a value, so that merging leaves the caller's alone. */
export function copyOf(value: unknown, copies: Map<object, Holder>, settings: ParseSettings): unknown {
  const unfilled: [from: Holder, to: Holder][] = []
  function emptyCopy(item: unknown): unknown {
    if (!isContainer(item)) return item
    const prototype = Object.getPrototypeOf(item)
    if (!Array.isArray(item) && prototype && Object.getPrototypeOf(prototype)) return item
    let copy = copies.get(item)
    if (!copy) {
      copy = (Array.isArray(item) ? [] : prototype ? newObject(settings) : Object.create(null)) as Holder
      copies.set(item, copy)
      unfilled.push([item, copy])
    }
    return copy
  }
  const result = emptyCopy(value)
  for (const [from, to] of unfilled) {
    for (const key of Object.keys(from)) putAnyKey(to, key, emptyCopy(from[key]))
    if (Array.isArray(from)) to.length = from.length
  }
  return result
}

/** Adds the containers in a value, itself included, to those found so far. */
export function containersIn(value: unknown, found: Set<object>): Set<object> {
  const pending = [value]
  for (const item of pending) {
    if (!isContainer(item) || found.has(item)) continue
    found.add(item)
    for (const child of Object.values(item)) pending.push(child)
  }
  return found
}

/** Leaves each list with only its items, and none of them `undefined`. */
export function closeHoles(root: Holder): void {
  for (const list of containersIn(root, new Set())) {
    if (!Array.isArray(list)) continue
    const entries = Object.entries(list)
    const kept = entries.filter(([key, item]) => item !== undefined && indexIn(key) >= 0)
    if (kept.length === list.length && kept.length === entries.length) continue
    for (const [key] of entries) Reflect.deleteProperty(list, key)
    list.length = 0
    for (const [, item] of kept) list.push(item)
  }
}
