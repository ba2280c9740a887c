import { asKey } from '../../engine/names.ts'

/** A name, an index, or `''` for `[]`. */
export type Step = string | number

/** More digits make a name. */
export const MAX_INDEX = 999_999_999

const OPEN = 0x5b
const CLOSE = 0x5d
const ZERO = 0x30

export const MAX_REMEMBERED = 1024
const MAX_REMEMBERED_LENGTH = 100
/** As with the engine's names, only one unknown name in so many is remembered. */
const REMEMBER_EVERY = 31

const remembered = /* @__PURE__ */ new Map<string, readonly Step[]>()
let unknownNames = 0

/** Forms repeat their names, and steps that have been keys before are quicker keys. */
export function recallSteps(name: string): readonly Step[] | undefined {
  return name.length <= MAX_REMEMBERED_LENGTH ? remembered.get(name) : undefined
}

export function noteUnknownSteps(name: string, steps: readonly Step[]): void {
  if (name.length > MAX_REMEMBERED_LENGTH || ++unknownNames < REMEMBER_EVERY) return
  unknownNames = 0
  if (remembered.size === MAX_REMEMBERED) remembered.clear()
  const keys = steps.map((step) => (typeof step === 'string' ? asKey(step) : step))
  remembered.set(asKey(name), keys)
}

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
