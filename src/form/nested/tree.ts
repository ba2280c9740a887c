import type { ErrorCode } from '../../codec/errors.ts'
import { formError } from '../errors.ts'
import type { Body, Fields } from '../fields.ts'
import { fieldOffset } from '../read.ts'
import type { FormSettings } from '../settings.ts'
import { Indexed } from './indexed.ts'
import { bareObject } from './sparse.ts'
import { MAX_INDEX, MAX_REMEMBERED, noteUnknownSteps, recallSteps, type Step, splitName } from './steps.ts'

/** What a nested name can hold. */
export type NestedValue = string | NestedValue[] | NestedForm

/** A form whose bracketed names have become objects and lists. */
export interface NestedForm {
  [name: string]: NestedValue
}

type Slot = string | Group | Slot[] | { [name: string]: Slot }
type Holder = Record<string, Slot> | Indexed<Slot> | Slot[]

/** The steps of a plain value, as seen from the group that it joins. */
const NO_STEPS: readonly Step[] = []

/** Stands for what a name holds until all fields are in, when its shape is known. */
class Group {
  /** The children under `[name]`. */
  named: Record<string, Slot> | undefined = undefined
  /** The children under `[17]` and `[]`. */
  indexed: Indexed<Slot> | undefined = undefined
  /** Plain values that share the name, and what `[]` appends after them. */
  list: Slot[] | undefined = undefined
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

  /** What holds the child under `step`. A plain value has no step. */
  holderFor(step: Step | undefined): Holder {
    // One past the highest index could be taken already, as a name.
    if (step === undefined || (step === '' && (this.list || (this.indexed?.length ?? 0) > MAX_INDEX))) {
      this.list ??= []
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

  finish(): Slot {
    const { steps, named, indexed, list, place } = this
    if (steps) return wrap(this.value, steps, this.depth)
    const items = indexed && !named ? indexed.asList() : undefined
    const keyed = items ?? indexed?.asObject(named) ?? named
    if (!list || !keyed) return (list ?? keyed) as Slot
    return list.slice(0, place).concat(items ?? [keyed], list.slice(place))
  }
}

/** A form while its fields come in. */
class Tree {
  private readonly form: Record<string, Slot> = Object.create(null)
  /** How many objects and lists the names have asked for. */
  containers = 0
  private readonly groups: Group[] = []

  /** A short cut for a name without brackets. Returns false if it needs a group made or unfolded. */
  addPlain(name: string, value: string): boolean {
    const held = this.form[name]
    if (held === undefined) this.form[name] = value
    else if (held instanceof Group && held.list) held.list.push(value)
    else return false
    return true
  }

  /** Follows the steps that earlier fields have taken, and leaves the field where they end. */
  add(steps: readonly Step[], value: string): void {
    let holder: Holder = this.form
    let key = steps[0]
    let depth = 0
    for (let held = get(holder, key); held !== undefined; held = get(holder, key)) {
      holder = this.open(holder, key, held).holderFor(stepAt(steps, ++depth))
      key = keyIn(holder, steps, depth)
      if (stepAt(steps, depth) === '' && this.continuesRow(holder, key as number, steps, depth + 1)) {
        key = (key as number) - 1
      }
    }
    this.containers += Math.max(steps.length - 1 - depth, 0)
    this.put(holder, key, steps, depth, value)
  }

  finish(): NestedForm {
    const { groups } = this
    // A group is made after its parent, so going backwards finishes children first, without recursion.
    for (let i = groups.length - 1; i >= 0; i--) replace(groups[i].holder, groups[i].key, groups[i].finish())
    return this.form as NestedForm
  }

  /** As in Rack, `[][name]` goes on with the last item unless that would repeat a name there. */
  private continuesRow(items: Holder, length: number, steps: readonly Step[], depth: number): boolean {
    if (length === 0 || depth === steps.length || steps[depth] === '') return false
    for (let held = get(items, length - 1), first = true; held instanceof Group; first = false) {
      const { named, indexed, list } = this.unfold(held)
      const step = stepAt(steps, depth++)
      if (step === undefined || list) return step === ''
      if (step === '') return true
      if (first && typeof step === 'string' && !named) return false
      held = typeof step === 'number' ? indexed?.get(step) : named?.[step]
      if (held === undefined) return true
    }
    return false
  }

  /** The group in a slot that is taken, ready for one more child. */
  private open(holder: Holder, key: Step, held: Slot): Group {
    if (held instanceof Group) return this.unfold(held)
    const group = new Group(holder, key, NO_STEPS, 0, held as string)
    replace(holder, key, group)
    this.groups.push(group)
    this.containers++
    return this.unfold(group)
  }

  /** Takes one step of the field that a group started as. */
  private unfold(group: Group): Group {
    const { steps, depth, value } = group
    if (steps) {
      group.steps = undefined
      const holder = group.holderFor(stepAt(steps, depth))
      this.put(holder, keyIn(holder, steps, depth), steps, depth, value)
    }
    return group
  }

  /** Puts the rest of a field in an empty slot. */
  private put(holder: Holder, key: Step, steps: readonly Step[], depth: number, value: string): void {
    let slot: Slot = value
    if (depth + 1 < steps.length) {
      slot = new Group(holder, key, steps, depth + 1, value)
      this.groups.push(slot)
    }
    if (holder instanceof Indexed) holder.add(key as number, slot)
    else replace(holder, key, slot)
  }
}

export function collectNested(fields: Fields, { maxDepth, maxFields }: FormSettings, body: Body): NestedForm {
  const tree = new Tree()
  // A form with more new names than can be remembered would only push out those of others.
  let room = MAX_REMEMBERED
  for (let i = 0; i < fields.length; i += 2) {
    const name = fields[i]
    if (!name.includes('[') && name !== '__proto__' && tree.addPlain(name, fields[i + 1])) continue
    const known = room > 0 ? recallSteps(name) : undefined
    const steps = known ?? splitName(name)
    if (steps.length - 1 > maxDepth) {
      throw fieldError('TOO_DEEP', `A name nests more than ${maxDepth} deep (maxDepth)`, body, i)
    }
    if (!known) {
      if (steps.includes('__proto__'))
        throw fieldError('UNSAFE_NAME', 'A nested name may not use __proto__', body, i)
      if (room-- > 0) noteUnknownSteps(name, steps)
    }
    tree.add(steps, fields[i + 1])
    if (tree.containers > maxFields) {
      const reason = `The form's names make more than ${maxFields} objects and lists (maxFields)`
      throw fieldError('TOO_MANY_FIELDS', reason, body, i)
    }
  }
  return tree.finish()
}

const fieldError = (code: ErrorCode, reason: string, body: Body, at: number) =>
  formError(code, reason, fieldOffset(body, at / 2))

function stepAt(steps: readonly Step[], depth: number): Step | undefined {
  return depth < steps.length ? steps[depth] : undefined
}

/** A plain value and `[]` go one past the highest index, as in PHP. */
function keyIn(holder: Holder, steps: readonly Step[], depth: number): Step {
  const step = stepAt(steps, depth)
  return step === undefined || step === '' ? (holder as Slot[] | Indexed<Slot>).length : step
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
  if (holder instanceof Indexed) return holder.get(key as number)
  return Array.isArray(holder) && key === holder.length ? undefined : (holder as Record<Step, Slot>)[key]
}

function replace(holder: Holder, key: Step, slot: Slot): void {
  if (holder instanceof Indexed) holder.replace(key as number, slot)
  else (holder as Record<Step, Slot>)[key] = slot
}
