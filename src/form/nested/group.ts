// What one key of a nested form holds, while the fields come in and once they are all there.
import type { FieldValue } from '../fields.ts'
import { isList, type Shape } from '../shape.ts'
import { Indexed } from './indexed.ts'
import { bareObject } from './sparse.ts'
import { MAX_INDEX, type Step } from './steps.ts'

export type Slot = FieldValue | Group | Slot[] | { [name: string]: Slot }
export type Holder = Record<string, Slot> | Indexed<Slot> | Slot[]

/** An index too long to be stored as a number, such as the timestamp that Rails gives a new row. */
const LONG_INDEX = /^[1-9]\d{9,}$/

/**
 * Holds the children of one key until all fields are in. Only then is it known whether they make a list or an object.
 */
export class Group {
  /** The children under `[name]`. */
  named: Record<string, Slot> | undefined = undefined
  /** The children under `[17]` and `[]`. */
  indexed: Indexed<Slot> | undefined = undefined
  /** Plain values that share the name, and what `[]` appends after them. */
  list: Slot[] | undefined = undefined
  /** Where in `list` the last plain value is. */
  valueAt = -1
  /** Where in `list` the named and indexed children belong. */
  private place = -1

  /**
   * A group starts as the rest of one field: its `steps` from `depth` on, and its `value`. It is expanded only if a
   * second field reaches it, which for most never happens.
   */
  constructor(
    readonly holder: Holder,
    readonly key: Step,
    public steps: readonly Step[] | undefined,
    readonly depth: number,
    readonly value: FieldValue,
  ) {}

  /** What holds the child under `step`. A plain value has no step. */
  holderFor(step: Step | undefined): Holder {
    // Past MAX_INDEX, the next index could already be in use as a name, so `[]` appends to `list` instead.
    if (step === undefined || (step === '' && (this.list || (this.indexed?.length ?? 0) > MAX_INDEX))) {
      this.list ??= []
      if (step === undefined) this.valueAt = this.list.length
      return this.list
    }
    if (this.place < 0) this.place = this.list?.length ?? 0
    if (step === '' || typeof step === 'number') {
      this.indexed ??= new Indexed()
      return this.indexed
    }
    this.named ??= Object.create(null) as Record<string, Slot>
    return this.named
  }

  /** `lists` is the form's shape, if it names any lists. */
  finish(lists: Shape | undefined): Slot {
    const { steps, named, indexed, list, place } = this
    const inList = lists !== undefined && isListAt(this.holder, this.key, lists)
    if (steps && lists) return wrapWithLists(this.value, steps, this.depth, inList, lists)
    if (steps) return wrap(this.value, steps, this.depth)
    const items = inList ? itemsOf(indexed, named) : named ? undefined : indexed?.asList()
    const keyed = items ?? indexed?.asObject(named) ?? named
    if (!list || place < 0) return (list ?? keyed) as Slot
    return list.slice(0, place).concat(items ?? [keyed as Slot], list.slice(place))
  }
}

/** Whether `lists` names this key. A position in the list of a repeated name does not count as a key. */
export function isListAt(holder: Holder, key: Step, shape: Shape): boolean {
  return isList(shape, key) && !Array.isArray(holder)
}

/** The children of a key in `lists`: those with an index, in its order, and then the others as one object. */
function itemsOf(indexed: Indexed<Slot> | undefined, named: Record<string, Slot> | undefined): Slot[] {
  const items = indexed?.inOrder() ?? []
  if (!named) return items
  const names = Object.keys(named)
  const indices = names.filter((name) => LONG_INDEX.test(name))
  for (const index of indices.sort((a, b) => a.length - b.length || (a < b ? -1 : 1))) {
    items.push(named[index])
    delete named[index]
  }
  if (indices.length < names.length) items.push(named)
  return items
}

/** Wraps a value in new containers, one for each step from `depth` on. */
function wrap(value: FieldValue, steps: readonly Step[], depth: number): Slot {
  let slot: Slot = value
  for (let i = steps.length - 1; i >= depth; i--) slot = container(steps[i], slot)
  return slot
}

/** The same under the option `lists`. `startsInList` tells whether the key before those steps is named there. */
function wrapWithLists(
  value: FieldValue,
  steps: readonly Step[],
  depth: number,
  startsInList: boolean,
  shape: Shape,
): Slot {
  // In a new list, `[]` means the index 0.
  let slot: Slot = isList(shape, steps[steps.length - 1] || 0) ? [value] : value
  for (let i = steps.length - 1; i >= depth; i--) {
    const step = steps[i]
    const inList = i > depth ? isList(shape, steps[i - 1] || 0) : startsInList
    if (!inList) slot = container(step, slot)
    else slot = isIndex(step) ? [slot] : [container(step, slot)]
  }
  return slot
}

const isIndex = (step: Step) => typeof step === 'number' || step === '' || LONG_INDEX.test(step)

function container(step: Step, slot: Slot): Slot {
  return step === '' || step === 0
    ? [slot]
    : bareObject<Slot>(step, slot, typeof step === 'number' ? step : 0)
}
