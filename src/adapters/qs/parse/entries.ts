// Gathers the values of each name. qs does this before it nests, so a name counts where it first appears.
import { formError } from '../../../form/errors.ts'
import { bareObject } from '../../../form/nested/sparse.ts'
import { LONGEST_HASHED_NAME } from '../../limits.ts'
import type { Fields } from './fields.ts'
import { overflows } from './limits.ts'
import { makeRoomForNames, Name, newName, rememberedName } from './names.ts'
import { indexIn } from './path.ts'
import type { ParseSettings } from './settings.ts'

const MAX_ARRAY_INDEX = 2 ** 32 - 2

/** The list that a repeated name or its commas make, to which `arrayLimit` applies. */
export class Gathered {
  constructor(readonly items: unknown[]) {}
}

/** The distinct names of one query, and the value of each at its `entry`. */
export class Entries {
  readonly values: unknown[] = []
  private readonly names: Name[] = []
  private unknown: Map<string, Name> | undefined = undefined
  /** The names that are integers. A Map would not do: a sender could choose ones that collide. */
  private numbered: Record<string, Name> | undefined = undefined
  private longNames = 0

  constructor(
    fields: Fields,
    private readonly settings: ParseSettings,
  ) {
    makeRoomForNames()
    for (let i = 0; i < fields.length; i += 2) {
      const text = fields[i] as string
      this.add(settings.decodeDotInKeys ? text.replaceAll('%2e', '%2E') : text, fields[i + 1])
    }
  }

  /** As the keys of an object: integers come first. */
  inOrder(): Name[] {
    if (!this.numbered) return this.names
    return Object.values(this.numbered).concat(this.names.filter(({ text }) => !isArrayIndex(text)))
  }

  private add(text: string, given: unknown): void {
    const { names, values, settings } = this
    const name = rememberedName(text) ?? this.unknownName(text)
    const isList = Array.isArray(given)
    const value = isList && text.endsWith('[]') ? [given] : given
    const { entry } = name
    const isRepeated = entry < names.length && names[entry] === name
    if (isRepeated && (settings.duplicates === 'combine' || text.endsWith('[]'))) {
      values[entry] = this.combine(values[entry], value)
      return
    }
    const single = isList && settings.comma ? this.combine([], value) : value
    if (!isRepeated) {
      name.entry = names.length
      names.push(name)
      values.push(single)
    } else if (settings.duplicates === 'last') values[entry] = single
  }

  private combine(held: unknown, value: unknown): Gathered {
    const list = held instanceof Gathered ? held : new Gathered(([] as unknown[]).concat(held))
    const { items } = list
    if (Array.isArray(value)) {
      const start = items.length
      value.forEach((item, i) => {
        items[start + i] = item
      })
      items.length = start + value.length
    } else items.push(value)
    overflows(items.length, this.settings)
    return list
  }

  private unknownName(text: string): Name {
    if (isArrayIndex(text)) {
      this.numbered ??= bareObject(text, new Name(text), Infinity)
      this.numbered[text] ??= new Name(text)
      return this.numbered[text]
    }
    this.unknown ??= new Map()
    let name = this.unknown.get(text)
    if (name) return name
    if (text.length > LONGEST_HASHED_NAME && ++this.longNames > this.settings.maxLongNames) {
      throw formError('NAME_TOO_LONG', `Too many names are longer than ${LONGEST_HASHED_NAME} characters`)
    }
    name = newName(text)
    this.unknown.set(text, name)
    return name
  }
}

function isArrayIndex(text: string): boolean {
  const index = indexIn(text)
  return index >= 0 && index <= MAX_ARRAY_INDEX
}
