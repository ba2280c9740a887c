/** The same text as a string of its own, which keeps no body alive and is quick to use as a key. */
export function asKey(text: string): string {
  return Object.keys({ __proto__: null, [text]: 0 })[0]
}
