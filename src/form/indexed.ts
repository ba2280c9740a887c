import { bareObject } from './sparse.ts'

/** Items under numeric indices, in memory that follows the items and never an index. */
export class Indexed<Item> {
  // There is often only one, and a Map costs several times as much as this object.
  private firstIndex = -1
  private first: Item | undefined = undefined
  private others: Map<number, Item> | undefined = undefined
  private highest = -1

  get(index: number): Item | undefined {
    return index === this.firstIndex ? this.first : this.others?.get(index)
  }

  set(index: number, item: Item): void {
    if (index > this.highest) this.highest = index
    if (this.firstIndex < 0 || index === this.firstIndex) {
      this.firstIndex = index
      this.first = item
    } else {
      this.others ??= new Map()
      this.others.set(index, item)
    }
  }

  /** The items in order, if their indices are 0 to n - 1. */
  asList(): Item[] | undefined {
    if (this.highest !== (this.others?.size ?? 0)) return undefined
    const items = [this.get(0) as Item]
    for (let index = 1; index <= this.highest; index++) items.push(this.get(index) as Item)
    return items
  }

  /** The items, and any that have names, in an object that inherits nothing. */
  asObject(named: Record<string, Item> | undefined): Record<string, Item> {
    const object = bareObject(this.firstIndex, this.first as Item, this.highest)
    if (this.others) for (const [index, item] of this.others) object[index] = item
    return named ? Object.assign(object, named) : object
  }
}
