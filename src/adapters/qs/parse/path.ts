// How qs reads a name such as `a[b][0][]`.
import { CLOSE_BRACKET, OPEN_BRACKET, ZERO } from '../../../engine/ascii.ts'
import type { ParseSettings } from './settings.ts'

/** A key, an index, or the empty string for `[]`. */
export type Step = string | number

export interface Path {
  /** The keys that lead from the root of the result to the value. */
  readonly steps: Step[]
  /** The last step is the rest of a name that lies deeper than `depth`. */
  readonly isTooDeep: boolean
}

export function pathOf(given: string, { depth, allowDots, decodeDotInKeys }: ParseSettings): Path {
  const name = allowDots && given.includes('.') ? dotsToBrackets(given) : given
  const open = depth <= 0 ? -1 : name.indexOf('[')
  let steps = open < 0 ? unsplit(name) : open === 0 ? [] : [name.slice(0, open)]
  const isTooDeep = open >= 0 && addBracketed(steps, name, open, depth)
  if (decodeDotInKeys)
    steps = steps.map((step) => (typeof step === 'string' ? step.replace(/%2E/gi, '.') : step))
  return { steps, isTooDeep }
}

export function isInherited(step: Step): boolean {
  return typeof step === 'string' && (Object.hasOwn(Object.prototype, step) || step === '__proto__')
}

/** At depth 0 a name only loses the brackets around it. The empty name has no steps. */
function unsplit(name: string): Step[] {
  if (name === '') return []
  return [name.charCodeAt(0) === OPEN_BRACKET && name.endsWith(']') ? stepIn(name, 1, name.length - 1) : name]
}

/** Returns whether the name goes deeper than `depth`. Such a rest, like an unclosed one, is one literal key. */
function addBracketed(steps: Step[], name: string, from: number, depth: number): boolean {
  for (let open = from, pairs = 0; open >= 0 && open < name.length; pairs++) {
    const close = pairs < depth ? closingBracket(name, open) : -1
    if (close < 0) {
      steps.push(name.slice(open))
      return !(pairs < depth)
    }
    steps.push(stepIn(name, open + 1, close))
    open = close + 1
    if (open < name.length && name.charCodeAt(open) !== OPEN_BRACKET) open = name.indexOf('[', open)
  }
  return false
}

function closingBracket(name: string, open: number): number {
  for (let at = open + 1, level = 1; at < name.length; at++) {
    const code = name.charCodeAt(at)
    if (code === OPEN_BRACKET) level++
    else if (code === CLOSE_BRACKET && --level === 0) return at
  }
  return -1
}

function stepIn(name: string, from: number, to: number): Step {
  const index = indexIn(name, from, to)
  return index < 0 ? name.slice(from, to) : index
}

/** An index has no leading zero, and few enough digits to be exact. Anything else gives -1. */
export function indexIn(text: string, from = 0, to = text.length): number {
  const length = to - from
  if (length === 0 || length > 15 || (length > 1 && text.charCodeAt(from) === ZERO)) return -1
  let index = 0
  for (let at = from; at < to; at++) {
    const digit = text.charCodeAt(at) - ZERO
    if (digit < 0 || digit > 9) return -1
    index = index * 10 + digit
  }
  return index
}

/** A dot between brackets is data. */
function dotsToBrackets(name: string): string {
  const dotted = /\.[^.[]+/y
  let result = ''
  let copied = 0
  for (let at = 0, level = 0; at < name.length; at++) {
    if (name[at] === '[') level++
    else if (name[at] === ']' && level > 0) level--
    else if (name[at] === '.' && level === 0) {
      dotted.lastIndex = at
      if (!dotted.test(name)) continue
      result += `${name.slice(copied, at)}[${name.slice(at + 1, dotted.lastIndex)}]`
      copied = dotted.lastIndex
      at = copied - 1
    }
  }
  return result + name.slice(copied)
}

export function endsInBrackets(name: string): boolean {
  return (
    name !== '' &&
    name.charCodeAt(name.length - 1) !== CLOSE_BRACKET &&
    name.includes('[') &&
    name.lastIndexOf('[') > name.lastIndexOf(']')
  )
}
