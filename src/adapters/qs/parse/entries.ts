// Gathers the values of each name. qs does this before it nests, so a name counts where it first appears.
import { formError } from '../../../form/errors.ts'
import { bareObject } from '../../../form/nested/sparse.ts'
import { LONGEST_HASHED_NAME } from '../../limits.ts'
import { overflows } from './limits.ts'
import { indexIn } from './path.ts'
import type { QueryFields } from './read.ts'
import type { ParseSettings } from './settings.ts'

const MAX_ARRAY_INDEX = 2 ** 32 - 2

/** The list that a repeated name or its commas make, to which `arrayLimit` applies. */
export class Gathered {
  constructor(readonly items: unknown[]) {}
}

/** The distinct names of a query, in the order of an object's keys, and the value of each. */
export function gather(fields: QueryFields, settings: ParseSettings) {
  const entries = new Entries(settings)
  for (let i = 0; i < fields.length; i += 2) {
    const name = fields[i] as string
    entries.add(settings.decodeDotInKeys ? name.replaceAll('%2e', '%2E') : name, fields[i + 1])
  }
  return entries.inOrder()
}

class Entries {
  readonly names: string[] = []
  readonly values: unknown[] = []
  private readonly named = new Map<string, number>()
  /** The entries of the names that are integers. In a Map, a sender could choose ones that collide. */
  private numbered: Record<string, number> | undefined = undefined
  private longNames = 0

  constructor(private readonly settings: ParseSettings) {}

  add(name: string, value: unknown): void {
    const { names, values } = this
    const entry = this.entryOf(name)
    if (entry < names.length) values[entry] = this.repeated(name, values[entry], value)
    else {
      names.push(name)
      values.push(Array.isArray(value) ? this.firstList(name, value) : value)
    }
  }

  /** The entries in the order of an object's keys, where integers come first. */
  inOrder(): { names: string[]; values: unknown[] } {
    const { names, values, numbered } = this
    if (!numbered) return { names, values }
    const order = Object.values(numbered).concat([...this.named.values()])
    return { names: order.map((entry) => names[entry]), values: order.map((entry) => values[entry]) }
  }

  private entryOf(name: string): number {
    const next = this.names.length
    const index = indexIn(name)
    if (index >= 0 && index <= MAX_ARRAY_INDEX) {
      this.numbered ??= bareObject(index, next, Infinity)
      this.numbered[index] ??= next
      return this.numbered[index]
    }
    const entry = this.named.get(name)
    if (entry !== undefined) return entry
    if (name.length > LONGEST_HASHED_NAME && ++this.longNames > this.settings.maxLongNames) {
      throw formError('NAME_TOO_LONG', `Too many names are longer than ${LONGEST_HASHED_NAME} characters`)
    }
    this.named.set(name, next)
    return next
  }

  /** Under `a[]`, the list that commas make is one item. */
  private firstList(name: string, list: unknown[]): unknown {
    const items = name.endsWith('[]') ? [list] : list
    return this.settings.comma ? this.extended(new Gathered([]), items) : items
  }

  private repeated(name: string, held: unknown, value: unknown): unknown {
    const { duplicates } = this.settings
    if (duplicates === 'combine' || name.endsWith('[]')) {
      const list = held instanceof Gathered ? held : new Gathered(([] as unknown[]).concat(held))
      return this.extended(list, Array.isArray(value) && name.endsWith('[]') ? [value] : value)
    }
    if (duplicates === 'first') return held
    return Array.isArray(value) ? this.firstList(name, value) : value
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
