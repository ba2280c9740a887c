/** A value as text that keeps what `toEqual` passes over: key order, holes and prototypes. */
export function portray(value) {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'undefined'
  if (Array.isArray(value)) return `[${Array.from(value, (item, i) => (i in value ? portray(item) : '_'))}]`
  const entries = Object.entries(value).map(([key, item]) => `${key}: ${portray(item)}`)
  return `${Object.getPrototypeOf(value) === null ? 'bare' : ''}{${entries}}`
}

/** A query may pass two limits at once, so only the class of an error counts. */
export function outcome(call) {
  try {
    return portray(call())
  } catch (error) {
    return error.name
  }
}

export const fields = (count, field) => Array.from({ length: count }, (_, i) => field(i)).join('&')
