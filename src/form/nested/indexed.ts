import { bareObject } from './sparse.ts'

/**
 * Items under numeric indices. Memory use depends on their number, not on how large the indices are. A Map would not
 * do: V8 hashes its small integer keys without a seed, so a sender could choose ones that collide.
 */
export class Indexed<Item> {
  /** One past the highest index. */
  length = 0
  private count = 0
  /** A list for as long as the indices come in order. */
  private items: Item[] | Record<number, Item> = []

  get(index: number): Item | undefined {
    return index < this.length ? this.items[index] : undefined
  }

  /** The index must be free. */
  add(index: number, item: Item): void {
    const { items } = this
    // Most lists hold one item, and V8 reserves 17 slots when an empty array grows.
    if (this.count === 0 && index === 0) this.items = [item]
    else if (index === this.length || !Array.isArray(items)) items[index] = item
    else this.items = Object.assign(bareObject(index, item, Number.POSITIVE_INFINITY), items)
    this.count++
    if (index >= this.length) this.length = index + 1
  }

  replace(index: number, item: Item): void {
    this.items[index] = item
  }

  /** The items in the order of their indices, with no gaps. */
  inOrder(): Item[] {
    return Array.isArray(this.items) ? this.items : Object.values(this.items)
  }

  /** The items in order, if their indices are 0 to n - 1. */
  asList(): Item[] | undefined {
    return this.count === this.length ? this.inOrder() : undefined
  }

  /** The items, and any that have names, in an object that inherits nothing. */
  asObject(named: Record<string, Item> | undefined): Record<string, Item> {
    const { items } = this
    if (Array.isArray(items)) return Object.assign(Object.create(null), items, named)
    return named ? Object.assign(items, named) : items
  }
}
