/** A name, an index, or `''` for `[]`. */
export type Step = string | number

const OPEN = 0x5b
const CLOSE = 0x5d
const ZERO = 0x30

/** `a[b][0][]` gives `['a', 'b', 0, '']`. Malformed brackets make a literal name. */
export function splitName(name: string): Step[] {
  const open = name.indexOf('[')
  if (open <= 0 || name.indexOf(']') < open) return [name]
  const steps: Step[] = [name.slice(0, open)]
  for (let at = open; at < name.length; at++) {
    if (name.charCodeAt(at) !== OPEN) return [name]
    const start = ++at
    let index = 0
    for (; at < name.length; at++) {
      const code = name.charCodeAt(at)
      if (code === CLOSE) break
      if (code === OPEN) return [name]
      // An index has up to nine digits, and no leading zero.
      const fits = code >= ZERO && code <= ZERO + 9 && at - start < 9 && (index > 0 || at === start)
      index = fits ? index * 10 + code - ZERO : -1
    }
    if (at === name.length) return [name]
    steps.push(index < 0 || at === start ? name.slice(start, at) : index)
  }
  return steps
}
