// Gathers the values of each name. qs does this before it nests, so a name counts where it first appears.
import { formError } from '../../../form/errors.ts'
import { bareObject } from '../../../form/nested/sparse.ts'
import { LONGEST_HASHED_NAME } from '../../limits.ts'
import { overflows } from './limits.ts'
import { type KnownName, knownName, makeRoomForNames, noteUnknownName } from './names.ts'
import { indexIn } from './path.ts'
import type { ParseSettings } from './settings.ts'

const MAX_ARRAY_INDEX = 2 ** 32 - 2

/** The list that a repeated name or its commas make, to which `arrayLimit` applies. */
export class Gathered {
  constructor(readonly items: unknown[]) {}
}

/** The distinct names of one query, and the value of each. */
export class Entries {
  names: (KnownName | string)[] = []
  values: unknown[] = []
  private previous: KnownName | undefined = undefined
  /** The entries of the names that are not known. */
  private unknown: Map<string, number> | undefined = undefined
  /** Those of the names that are integers. A Map would not do: a sender could choose ones that collide. */
  private numbered: Record<string, number> | undefined = undefined
  private longNames = 0
  /** A decoder may parse another query in the midst of this one, which would upset the known names. */
  private readonly usesKnownNames: boolean

  constructor(private readonly settings: ParseSettings) {
    this.usesKnownNames = !settings.decoder
    makeRoomForNames()
  }

  add(given: string, value: unknown): void {
    const { names, values } = this
    const text = this.settings.decodeDotInKeys ? given.replaceAll('%2e', '%2E') : given
    const known = this.usesKnownNames ? knownName(text, this.previous) : undefined
    const entry = known ? this.entryOfKnown(known) : this.entryOfUnknown(text)
    this.previous = known
    if (entry < values.length) values[entry] = this.repeated(text, values[entry], value)
    else values.push(Array.isArray(value) ? this.firstList(text, value) : value)
    if (entry === names.length) names.push(known ?? text)
  }

  /** Orders the entries as the keys of an object: integers come first. */
  sort(): void {
    const { names, values, numbered } = this
    if (!numbered) return
    const others = [...names.keys()].filter((entry) => !isArrayIndex(names[entry]))
    const order = Object.values(numbered).concat(others)
    this.names = order.map((entry) => names[entry])
    this.values = order.map((entry) => values[entry])
  }

  private entryOfKnown(name: KnownName): number {
    const { names } = this
    if (name.entry >= names.length || names[name.entry] !== name) name.entry = names.length
    return name.entry
  }

  private entryOfUnknown(text: string): number {
    const next = this.names.length
    if (isArrayIndex(text)) {
      this.numbered ??= bareObject(text, next, Infinity)
      this.numbered[text] ??= next
      return this.numbered[text]
    }
    this.unknown ??= new Map()
    const entry = this.unknown.get(text)
    if (entry !== undefined) return entry
    if (text.length > LONGEST_HASHED_NAME && ++this.longNames > this.settings.maxLongNames) {
      throw formError('NAME_TOO_LONG', `Too many names are longer than ${LONGEST_HASHED_NAME} characters`)
    }
    const name = this.usesKnownNames ? noteUnknownName(text) : undefined
    if (!name) this.unknown.set(text, next)
    else {
      name.entry = next
      this.names.push(name)
    }
    return next
  }

  /** Under `a[]`, the list that commas make is one item. */
  private firstList(text: string, list: unknown[]): unknown {
    const items = text.endsWith('[]') ? [list] : list
    return this.settings.comma ? this.extended(new Gathered([]), items) : items
  }

  private repeated(text: string, held: unknown, value: unknown): unknown {
    const { duplicates } = this.settings
    if (duplicates === 'combine' || text.endsWith('[]')) {
      const list = held instanceof Gathered ? held : new Gathered(([] as unknown[]).concat(held))
      return this.extended(list, Array.isArray(value) && text.endsWith('[]') ? [value] : value)
    }
    if (duplicates === 'first') return held
    return Array.isArray(value) ? this.firstList(text, value) : value
  }

  private extended(list: Gathered, value: unknown): Gathered {
    const { items } = list
    if (Array.isArray(value)) {
      // A decoder's list keeps its holes.
      const start = items.length
      value.forEach((item, i) => {
        items[start + i] = item
      })
      items.length = start + value.length
    } else items.push(value)
    overflows(items.length, this.settings)
    return list
  }
}

function isArrayIndex(name: KnownName | string): boolean {
  const index = typeof name === 'string' ? indexIn(name) : -1
  return index >= 0 && index <= MAX_ARRAY_INDEX
}
