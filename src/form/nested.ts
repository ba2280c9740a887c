import { formError } from './errors.ts'
import { type Body, type Fields, fieldOffset } from './fields.ts'
import { Indexed } from './indexed.ts'

/** What a nested name can hold. */
export type NestedValue = string | NestedValue[] | NestedForm

/** A form whose bracketed names have become objects and lists. */
export interface NestedForm {
  [name: string]: NestedValue
}

type Slot = string | Group | Slot[] | { [name: string]: Slot }
type Holder = Record<string, Slot> | Indexed<Slot> | Slot[]

/** Stands for a name's value until all fields are in, when its shape is known. */
class Group {
  /** The children under `[name]`. */
  named: Record<string, Slot> | undefined = undefined
  /** The children under `[17]`. */
  indexed: Indexed<Slot> | undefined = undefined
  /** Repeated values and the items under `[]`, in order. */
  list: Slot[] | undefined = undefined
  /** Where in `list` the named and indexed children belong. */
  place = -1

  constructor(
    readonly holder: Holder,
    readonly key: string | number,
  ) {}

  finish(): NestedValue {
    const { named, indexed, list, place } = this
    const items = indexed && !named ? indexed.asList() : undefined
    const keyed = items ?? indexed?.asObject(named) ?? named
    if (!list || !keyed) return (list ?? keyed) as NestedValue
    return list.slice(0, place).concat(items ?? [keyed], list.slice(place)) as NestedValue
  }
}

export function collectNested(fields: Fields, maxDepth: number, body: Body): NestedForm {
  const form: Record<string, Slot> = Object.create(null)
  const groups: Group[] = []

  for (let i = 0; i < fields.length; i += 2) {
    const path = splitName(fields[i])
    if (path.length - 1 > maxDepth) {
      throw formError(
        'TOO_DEEP',
        `A name nests more than ${maxDepth} deep (maxDepth)`,
        fieldOffset(body, i / 2),
      )
    }
    if (path.includes('__proto__')) {
      throw formError('UNSAFE_NAME', 'A nested name may not use __proto__', fieldOffset(body, i / 2))
    }

    let holder: Holder = form
    let key = path[0]
    for (let depth = 1; depth < path.length; depth++) {
      const group = groupAt(holder, key, groups)
      key = path[depth]
      if (key === '') {
        holder = group.list ??= []
        key = holder.length
        continue
      }
      if (group.place < 0) group.place = group.list?.length ?? 0
      if (typeof key === 'number') holder = group.indexed ??= new Indexed()
      else holder = group.named ??= Object.create(null) as Record<string, Slot>
    }

    if (get(holder, key) === undefined) {
      set(holder, key, fields[i + 1])
    } else {
      const group = groupAt(holder, key, groups)
      group.list ??= []
      group.list.push(fields[i + 1])
    }
  }

  // A group is made after its parent, so going backwards finishes children first, without recursion.
  for (let i = groups.length - 1; i >= 0; i--) set(groups[i].holder, groups[i].key, groups[i].finish())
  return form as NestedForm
}

/** `a[b][0][]` gives `['a', 'b', 0, '']`. Malformed brackets make a literal name. */
function splitName(name: string): (string | number)[] {
  const open = name.indexOf('[')
  if (open <= 0 || name.indexOf(']') < open) return [name]
  const path: (string | number)[] = [name.slice(0, open)]
  for (let at = open; at < name.length; ) {
    const close = name.indexOf(']', at)
    if (close < 0 || name.lastIndexOf('[', close) !== at) return [name]
    path.push(asIndex(name, at + 1, close) ?? name.slice(at + 1, close))
    at = close + 1
  }
  return path
}

/** Reads up to nine digits with no leading zero. */
function asIndex(name: string, from: number, to: number): number | undefined {
  if (to === from || to - from > 9 || (name[from] === '0' && to - from > 1)) return undefined
  let index = 0
  for (let at = from; at < to; at++) {
    const digit = name.charCodeAt(at) - 0x30
    if (digit < 0 || digit > 9) return undefined
    index = index * 10 + digit
  }
  return index
}

function get(holder: Holder, key: string | number): Slot | undefined {
  return holder instanceof Indexed ? holder.get(key as number) : (holder as Record<string, Slot>)[key]
}

function set(holder: Holder, key: string | number, slot: Slot): void {
  if (holder instanceof Indexed) holder.set(key as number, slot)
  else (holder as Record<string, Slot>)[key] = slot
}

function groupAt(holder: Holder, key: string | number, groups: Group[]): Group {
  const held = get(holder, key)
  if (held instanceof Group) return held
  const group = new Group(holder, key)
  if (held !== undefined) group.list = [held]
  set(holder, key, group)
  groups.push(group)
  return group
}
