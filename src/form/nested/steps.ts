import { CLOSE_BRACKET, DOT, OPEN_BRACKET, ZERO } from '../../engine/ascii.ts'
import { admission, asKey } from '../../engine/names.ts'

/** A name, an index, or `''` for `[]`. */
export type Step = string | number

/** The highest index. A longer number is treated as a name. */
export const MAX_INDEX = 999_999_999

export const MAX_REMEMBERED = 1024
const MAX_REMEMBERED_LENGTH = 100

/** The option `dots` changes how a name is split, so each setting has its own cache. */
const withBrackets = /* @__PURE__ */ new Map<string, readonly Step[]>()
const withDots = /* @__PURE__ */ new Map<string, readonly Step[]>()
const admits = /* @__PURE__ */ admission()

/** The cached steps of a name. Forms repeat their names, and V8 is quicker with a string that was a key before. */
export function recallSteps(name: string, dots: boolean): readonly Step[] | undefined {
  return name.length <= MAX_REMEMBERED_LENGTH ? (dots ? withDots : withBrackets).get(name) : undefined
}

export function noteUnknownSteps(name: string, dots: boolean, steps: readonly Step[]): void {
  if (name.length > MAX_REMEMBERED_LENGTH || !admits()) return
  const remembered = dots ? withDots : withBrackets
  if (remembered.size === MAX_REMEMBERED) remembered.clear()
  const keys = steps.map((step) => (typeof step === 'string' ? asKey(step) : step))
  remembered.set(asKey(name), keys)
}

/** Where a name's first key ends, or -1 if that is all of the name. */
function firstKeyEnd(name: string, dots: boolean): number {
  const open = name.indexOf('[')
  const dot = dots ? name.indexOf('.') : -1
  return dot >= 0 && (open < 0 || dot < open) ? dot : open
}

/** `a[b][0][]`, and with `dots` `a.b[0][]`, gives `['a', 'b', 0, '']`. A malformed name is one literal key. */
export function splitName(name: string, dots: boolean): Step[] {
  let at = firstKeyEnd(name, dots)
  const close = name.indexOf(']')
  if (at <= 0 || (close >= 0 && close < at)) return [name]
  const steps: Step[] = [name.slice(0, at)]
  while (at < name.length) {
    const isDotted = dots && name.charCodeAt(at) === DOT
    if (!isDotted && name.charCodeAt(at) !== OPEN_BRACKET) return [name]
    const start = ++at
    const end = isDotted ? DOT : CLOSE_BRACKET
    let index = 0
    for (; at < name.length; at++) {
      const code = name.charCodeAt(at)
      if (code === end || code === OPEN_BRACKET) break
      if (code === CLOSE_BRACKET) return [name]
      // An index has up to nine digits, and no leading zero.
      const fits = code >= ZERO && code <= ZERO + 9 && at - start < 9 && (index > 0 || at === start)
      index = fits ? index * 10 + code - ZERO : -1
    }
    steps.push(index < 0 || at === start ? name.slice(start, at) : index)
    if (isDotted ? at === start : name[at++] !== ']') return [name]
  }
  return steps
}
