/** An index up to this is cheap in any object. */
export const SMALL_INDEX = 8

// V8 sizes an object's storage by its small integer keys, so `{ 989: x }` costs kilobytes. Storage that
// began with a very large key stays sparse, and a constant literal is the quickest way to it.

/** An ordinary object with one item, fit for any indices. */
export function sparseObject<Item>(key: string | number, item: Item): Record<string, Item> {
  return withOnly({ 1000000000: null }, key, item)
}

/** An object with one item that inherits nothing, fit for indices up to `highest`. */
export function bareObject<Item>(key: string | number, item: Item, highest: number): Record<string, Item> {
  if (highest > SMALL_INDEX) return withOnly({ __proto__: null, 1000000000: null }, key, item)
  const object: Record<string, Item> = Object.create(null)
  object[key] = item
  return object
}

function withOnly<Item>(object: Record<string, Item | null>, key: string | number, item: Item) {
  // In this order, the storage need not grow.
  delete object[1000000000]
  object[key] = item
  return object as Record<string, Item>
}
