/** An index up to this is cheap in any object. */
export const SMALL_INDEX = 8

/**
 * V8 sizes an object's storage by its small integer keys, so `{ 989: x }` costs kilobytes. Storage
 * that began with a very large key stays sparse, and a literal is the quickest way to it.
 */
export function sparseObject<Item>(): Record<string, Item> {
  const object: Record<string, Item> = { 1000000000: undefined as Item }
  delete object[1000000000]
  return object
}

/** An empty object that inherits nothing, fit for indices up to `highest`. */
export function objectForIndices<Item>(highest: number): Record<string, Item> {
  return highest <= SMALL_INDEX ? Object.create(null) : Object.setPrototypeOf(sparseObject(), null)
}
