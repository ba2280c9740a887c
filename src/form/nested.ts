import { formError } from './errors.ts'
import { type Body, type Fields, fieldOffset } from './fields.ts'
import { Indexed } from './indexed.ts'
import { bareObject } from './sparse.ts'
import { type Step, stepsOf } from './steps.ts'

/** What a nested name can hold. */
export type NestedValue = string | NestedValue[] | NestedForm

/** A form whose bracketed names have become objects and lists. */
export interface NestedForm {
  [name: string]: NestedValue
}

type Slot = string | Group | Slot[] | { [name: string]: Slot }
type Holder = Record<string, Slot> | Indexed<Slot> | Slot[]

/** Stands for what a name holds until all fields are in, when its shape is known. */
class Group {
  /** The children under `[name]`. */
  private named: Record<string, Slot> | undefined = undefined
  /** The children under `[17]`. */
  private indexed: Indexed<Slot> | undefined = undefined
  /** Repeated values and the items under `[]`, in order. */
  private list: Slot[] | undefined = undefined
  /** Where in `list` the named and indexed children belong. */
  private place = -1

  /** It starts as the rest of one field: `steps` from `depth` on, then `value`. Most never hold more. */
  constructor(
    readonly holder: Holder,
    readonly key: Step,
    public steps: readonly Step[] | undefined,
    readonly depth: number,
    readonly value: string,
  ) {}

  /** What holds the child under `step`. */
  holderFor(step: Step): Holder {
    if (step === '') {
      this.list ??= []
      return this.list
    }
    if (this.place < 0) this.place = this.list?.length ?? 0
    if (typeof step === 'number') {
      this.indexed ??= new Indexed()
      return this.indexed
    }
    this.named ??= Object.create(null) as Record<string, Slot>
    return this.named
  }

  finish(): Slot {
    const { steps, named, indexed, list, place } = this
    if (steps) return wrap(this.value, steps, this.depth)
    const items = indexed && !named ? indexed.asList() : undefined
    const keyed = items ?? indexed?.asObject(named) ?? named
    if (!list || !keyed) return (list ?? keyed) as Slot
    return list.slice(0, place).concat(items ?? [keyed], list.slice(place))
  }
}

export function collectNested(fields: Fields, maxDepth: number, body: Body): NestedForm {
  const form: Record<string, Slot> = Object.create(null)
  const groups: Group[] = []
  for (let i = 0; i < fields.length; i += 2) {
    const name = fields[i]
    if (!name.includes('[') && name !== '__proto__' && form[name] === undefined) {
      form[name] = fields[i + 1]
      continue
    }
    const steps = stepsOf(name)
    if (steps.length - 1 > maxDepth) {
      throw formError(
        'TOO_DEEP',
        `A name nests more than ${maxDepth} deep (maxDepth)`,
        fieldOffset(body, i / 2),
      )
    }
    if (steps.includes('__proto__')) {
      throw formError('UNSAFE_NAME', 'A nested name may not use __proto__', fieldOffset(body, i / 2))
    }
    add(form, steps, fields[i + 1], groups)
  }
  // A group is made after its parent, so going backwards finishes children first, without recursion.
  for (let i = groups.length - 1; i >= 0; i--) set(groups[i].holder, groups[i].key, groups[i].finish())
  return form as NestedForm
}

/** Follows the steps that earlier fields have taken, and leaves the field where they end. */
function add(form: Holder, steps: readonly Step[], value: string, groups: Group[]): void {
  let holder = form
  let depth = 0
  for (let held = get(holder, steps[0]); held !== undefined; ) {
    const group =
      held instanceof Group ? held : startGroup(holder, steps[depth], [''], 0, held as string, groups)
    const waiting = group.steps
    if (waiting) {
      group.steps = undefined
      put(group.holderFor(waiting[group.depth]), waiting, group.depth, group.value, groups)
    }
    // A value for a name that already holds something is appended, as if its name ended in `[]`.
    holder = group.holderFor(++depth < steps.length ? steps[depth] : '')
    held = Array.isArray(holder) ? undefined : get(holder, steps[depth])
  }
  put(holder, steps, depth, value, groups)
}

/** Puts the rest of a field in an empty slot. */
function put(holder: Holder, steps: readonly Step[], depth: number, value: string, groups: Group[]): void {
  const key = Array.isArray(holder) ? holder.length : steps[depth]
  if (depth + 1 < steps.length) startGroup(holder, key, steps, depth + 1, value, groups)
  else set(holder, key, value)
}

function startGroup(
  holder: Holder,
  key: Step,
  steps: readonly Step[],
  depth: number,
  value: string,
  groups: Group[],
): Group {
  const group = new Group(holder, key, steps, depth, value)
  set(holder, key, group)
  groups.push(group)
  return group
}

/** What one field alone makes of its steps from `depth` on. */
function wrap(value: string, steps: readonly Step[], depth: number): Slot {
  let slot: Slot = value
  for (let i = steps.length - 1; i >= depth; i--) {
    const step = steps[i]
    slot =
      step === '' || step === 0 ? [slot] : bareObject<Slot>(step, slot, typeof step === 'number' ? step : 0)
  }
  return slot
}

function get(holder: Holder, key: Step): Slot | undefined {
  return holder instanceof Indexed ? holder.get(key as number) : (holder as Record<Step, Slot>)[key]
}

function set(holder: Holder, key: Step, slot: Slot): void {
  if (holder instanceof Indexed) holder.set(key as number, slot)
  else (holder as Record<Step, Slot>)[key] = slot
}
