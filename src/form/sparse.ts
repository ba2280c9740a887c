const LAST_INDEX = 2 ** 32 - 2

/**
 * V8 sizes an object's storage by its small integer keys, so `{ 989: x }` costs kilobytes. Having
 * once held the last index makes that storage sparse for good. Call this before adding such keys.
 */
export function makeSparse(object: object): void {
  const indexed = object as Record<number, unknown>
  if (LAST_INDEX in indexed) return
  indexed[LAST_INDEX] = undefined
  delete indexed[LAST_INDEX]
}
