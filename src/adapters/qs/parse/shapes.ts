// V8 turns an object into a hash table once many keys have been added to it one by one, which costs a third of
// a flat form's time. It does not if an object with those keys, in that order, is alive. So a few are kept.

const FEWEST_KEYS = 17
const MOST_KEYS = 128
const MAX_KEY_LENGTH = 100
const MAX_KEPT = 16
const KEEP_EVERY = 127

const kept: object[] = []
let wideForms = 0

export function noteShape(form: object, names: number): void {
  if (names < FEWEST_KEYS || names > MOST_KEYS || ++wideForms < KEEP_EVERY) return
  wideForms = 0
  const keys = Object.keys(form)
  if (keys.length < FEWEST_KEYS || keys.some((key) => key.length > MAX_KEY_LENGTH)) return
  if (kept.push(Object.fromEntries(keys.map((key) => [key, '']))) > MAX_KEPT) kept.shift()
}
