/** The strings and lists of a case that stay valid when a part is cut out. */
const SHRINKABLE = ['text', 'bytes', 'chunks', 'rows', 'bodies', 'entries']
/** One character as four escapes. Parts up to this size are tried at every place. */
const SMALL = 12

function* withoutParts(whole) {
  for (let size = whole.length; size > 0; size = size > SMALL * 2 ? size >> 1 : size - 1) {
    for (let at = 0; at + size <= whole.length; at += size > SMALL ? size : 1) {
      yield whole.slice(0, at).concat(whole.slice(at + size))
    }
  }
}

function* smaller(value, key?: string) {
  if (SHRINKABLE.includes(key)) yield* withoutParts(value)
  if (typeof value !== 'object' || value === null) return
  for (const [name, child] of Object.entries(value)) {
    if (name === 'dirt' || (key === 'options' && name !== 'charset')) {
      const { [name]: _, ...others } = value
      yield others
    }
    for (const replacement of smaller(child, name)) {
      yield Array.isArray(value) ? value.with(Number(name), replacement) : { ...value, [name]: replacement }
    }
  }
}

/** The smallest case that still fails, of those found before the deadline. */
export async function shrink(example, fails, deadline = Date.now() + 3000) {
  for (const candidate of smaller(example)) {
    if (Date.now() > deadline) break
    if (await fails(candidate)) return shrink(candidate, fails, deadline)
  }
  return example
}
