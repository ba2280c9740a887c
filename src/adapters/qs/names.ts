// How the qs package, which Express and Koa use, reads a name such as `a[b][0][]`.
import type { Fields } from '../../form/fields.ts'
import { tooDeep } from '../http-errors.ts'

/** The options of qs that a host sets. */
export interface Dialect {
  /** The most pairs of brackets. What lies deeper becomes one literal key. */
  readonly depth: number
  /** Refuses a name that lies deeper. */
  readonly strictDepth: boolean
  /** `a.b` means `a[b]`. */
  readonly allowDots: boolean
  /** Keeps names that Object.prototype has too, such as `toString`. */
  readonly allowPrototypes: boolean
}

/** A key, an index, or the empty string for `[]`. */
export type Key = string | number

const OPEN = 0x5b
const CLOSE = 0x5d

/** The steps from the form to a name's value. None, if the name is to be left out. */
export function stepsOf(given: string, { depth, strictDepth, allowDots, allowPrototypes }: Dialect): Key[] {
  const name = allowDots && given.includes('.') ? dotsToBrackets(given) : given
  if (depth <= 0) {
    const wrapped = name.startsWith('[') && name.endsWith(']') ? 1 : 0
    return [stepIn(name, wrapped, name.length - wrapped)]
  }

  let open = name.indexOf('[')
  const steps = open === 0 ? [] : [stepIn(name, 0, open < 0 ? name.length : open)]
  for (let pairs = 0; open >= 0; pairs++) {
    if (pairs >= depth && strictDepth) throw tooDeep()
    const close = pairs < depth ? closingBracket(name, open) : -1
    if (close < 0) {
      steps.push(name.slice(open))
      break
    }
    steps.push(stepIn(name, open + 1, close))
    open = name.charCodeAt(close + 1) === OPEN ? close + 1 : name.indexOf('[', close + 1)
  }
  return allowPrototypes || !steps.some(isInherited) ? steps : []
}

function isInherited(step: Key): boolean {
  return typeof step === 'string' && Object.hasOwn(Object.prototype, step)
}

function closingBracket(name: string, open: number): number {
  for (let at = open + 1, level = 1; at < name.length; at++) {
    const code = name.charCodeAt(at)
    if (code === OPEN) level++
    else if (code === CLOSE && --level === 0) return at
  }
  return -1
}

/** An index has no leading zero, and few enough digits to be exact. */
function stepIn(name: string, from: number, to: number): Key {
  const length = to - from
  if (length === 0 || length > 15 || (length > 1 && name[from] === '0')) return name.slice(from, to)
  let index = 0
  for (let at = from; at < to; at++) {
    const digit = name.charCodeAt(at) - 0x30
    if (digit < 0 || digit > 9) return name.slice(from, to)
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
  return !name.endsWith(']') && name.lastIndexOf('[') > name.lastIndexOf(']')
}

/** In `price[>=]=5` the name runs on past the first `=`. Browsers escape any `=` but one in each field. */
export function extendNames(fields: Fields, body: string): void {
  if (!/=[^&=]*=/.test(body)) return
  for (let i = 0; i < fields.length; i += 2) {
    const value = fields[i + 1]
    const close = endsInBrackets(fields[i]) ? value.indexOf(']=') : -1
    if (close < 0) continue
    fields[i] += `=${value.slice(0, close + 1)}`
    fields[i + 1] = value.slice(close + 2)
  }
}
