import type { ErrorCode } from '../../codec/errors.ts'
import { formError } from '../errors.ts'
import type { Body, FieldValue } from '../fields.ts'
import { fieldOffset } from '../read.ts'
import type { NestedForm } from '../results.ts'
import type { FormSettings } from '../settings.ts'
import { isList, keepsOne, omits, pick, type Shape } from '../shape.ts'
import { BLANK, isInRow, removeBlanks } from './blanks.ts'
import { Group, type Holder, isListAt, type Slot } from './group.ts'
import { Indexed } from './indexed.ts'
import { MAX_REMEMBERED, noteUnknownSteps, recallSteps, type Step, splitName } from './steps.ts'

/** The steps of a plain value, as seen from the group that it joins. */
const NO_STEPS: readonly Step[] = []

/** A form while its fields come in. */
class Tree {
  private readonly form: Record<string, Slot> = Object.create(null)
  /** How many objects and lists the names have asked for. */
  containers = 0
  private readonly groups: Group[] = []
  /** The shape, if it names any lists. */
  private readonly lists: Shape | undefined
  /** Where a plain value was put under a key in `lists`. It becomes a list at the end, if it stays alone. */
  private singles: [Holder, Step][] | undefined = undefined

  constructor(private readonly shape: Shape | undefined) {
    this.lists = shape?.lists.length ? shape : undefined
  }

  /** A short cut for a name that is one key. Returns false if it needs a group made or unfolded. */
  addPlain(name: string, value: FieldValue): boolean {
    const held = this.form[name]
    if (held === undefined) {
      this.form[name] = value
      this.noteSingle(this.form, name)
    } else if (held instanceof Group && held.list && !keepsOne(this.shape, name)) held.list.push(value)
    else return false
    return true
  }

  /** Walks down the keys that earlier fields have made, and stores the rest of this field at the first free one. */
  add(steps: readonly Step[], value: FieldValue): void {
    let holder: Holder = this.form
    let key = steps[0]
    let depth = 0
    for (let held = get(holder, key); held !== undefined; held = get(holder, key)) {
      if (depth === steps.length - 1 && this.keepOne(holder, key, held, value)) return
      holder = this.open(holder, key, held).holderFor(stepAt(steps, ++depth))
      key = keyIn(holder, steps, depth)
      if (stepAt(steps, depth) === '' && this.continuesRow(holder, key as number, steps, depth + 1)) {
        key = (key as number) - 1
      }
    }
    this.containers += Math.max(steps.length - 1 - depth, 0)
    this.put(holder, key, steps, depth, value)
  }

  finish(): NestedForm<FieldValue> {
    const { groups, lists, singles } = this
    if (singles) {
      for (const [holder, key] of singles) {
        const held = get(holder, key) as Slot
        if (!(held instanceof Group)) replace(holder, key, [held])
      }
    }
    // A group is made after its parent, so going backwards finishes children first, without recursion.
    for (let i = groups.length - 1; i >= 0; i--) {
      replace(groups[i].holder, groups[i].key, groups[i].finish(lists))
    }
    return this.form as NestedForm<FieldValue>
  }

  /** Under `duplicates`, chooses between a value and the plain one that its key has. Returns whether it did. */
  private keepOne(holder: Holder, key: Step, held: Slot, value: FieldValue): boolean {
    const { shape } = this
    if (!keepsOne(shape, key)) return false
    if (!(held instanceof Group)) {
      replace(holder, key, pick(shape, held, value))
      return true
    }
    const { list, valueAt } = held
    if (!list || valueAt < 0) return false
    list[valueAt] = pick(shape, list[valueAt], value)
    return true
  }

  private noteSingle(holder: Holder, key: Step): void {
    if (!this.lists || !isListAt(holder, key, this.lists)) return
    this.singles ??= []
    this.singles.push([holder, key])
  }

  /**
   * Whether `[][name]` adds to the list's last item. As in Ruby's Rack it does, unless that item has the name already.
   * A name that holds a list may repeat.
   */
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
      if (this.lists && depth === steps.length) return isList(this.lists, step)
    }
    return false
  }

  /** The group in a slot that is taken, ready for one more child. */
  private open(holder: Holder, key: Step, held: Slot): Group {
    if (held instanceof Group) return this.unfold(held)
    const group = new Group(holder, key, NO_STEPS, 0, held as FieldValue)
    replace(holder, key, group)
    this.groups.push(group)
    this.containers++
    return this.unfold(group)
  }

  /** Expands the first step of the field that a group started with, so that other children can join it. */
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
  private put(holder: Holder, key: Step, steps: readonly Step[], depth: number, value: FieldValue): void {
    let slot: Slot = value
    if (depth + 1 < steps.length) {
      slot = new Group(holder, key, steps, depth + 1, value)
      this.groups.push(slot)
    } else this.noteSingle(holder, key)
    if (holder instanceof Indexed) holder.add(key as number, slot)
    else replace(holder, key, slot)
  }
}

/** `fields` alternates names and values. If no `body` is given, the `offset` of an error is the index of its field. */
export function collectNested<Value extends FieldValue>(
  fields: readonly (string | Value)[],
  { maxDepth, maxFields, dots, shape }: FormSettings,
  body?: Body,
): NestedForm<Value> {
  const tree = new Tree(shape)
  // Limits how many names one form offers to the cache, so that a huge form does not push out those of others.
  let room = MAX_REMEMBERED
  let hasBlanks = false
  for (let i = 0; i < fields.length; i += 2) {
    const name = fields[i] as string
    const isOmitted = omits(shape, fields[i + 1])
    const isOneKey = !name.includes('[') && !(dots && name.includes('.'))
    if (isOneKey && name !== '__proto__' && (isOmitted || tree.addPlain(name, fields[i + 1]))) continue
    const known = room > 0 ? recallSteps(name, dots) : undefined
    const steps = known ?? splitName(name, dots)
    if (steps.length - 1 > maxDepth) {
      throw fieldError('TOO_DEEP', `A name nests more than ${maxDepth} deep (maxDepth)`, body, i)
    }
    if (!known) {
      if (steps.includes('__proto__'))
        throw fieldError('UNSAFE_NAME', 'A nested name may not use __proto__', body, i)
      if (room-- > 0) noteUnknownSteps(name, dots, steps)
    }
    if (isOmitted && !isInRow(steps)) continue
    hasBlanks ||= isOmitted
    tree.add(steps, isOmitted ? BLANK : fields[i + 1])
    if (tree.containers > maxFields) {
      const reason = `The form's names make more than ${maxFields} objects and lists (maxFields)`
      throw fieldError('TOO_MANY_FIELDS', reason, body, i)
    }
  }
  const form = tree.finish()
  if (hasBlanks) removeBlanks(form)
  return form as NestedForm<Value>
}

const fieldError = (code: ErrorCode, reason: string, body: Body | undefined, at: number) =>
  formError(code, reason, body === undefined ? at / 2 : fieldOffset(body, at / 2))

function stepAt(steps: readonly Step[], depth: number): Step | undefined {
  return depth < steps.length ? steps[depth] : undefined
}

/** A plain value and `[]` go one past the highest index, as in PHP. */
function keyIn(holder: Holder, steps: readonly Step[], depth: number): Step {
  const step = stepAt(steps, depth)
  return step === undefined || step === '' ? (holder as Slot[] | Indexed<Slot>).length : step
}

function get(holder: Holder, key: Step): Slot | undefined {
  if (holder instanceof Indexed) return holder.get(key as number)
  return Array.isArray(holder) && key === holder.length ? undefined : (holder as Record<Step, Slot>)[key]
}

function replace(holder: Holder, key: Step, slot: Slot): void {
  if (holder instanceof Indexed) holder.replace(key as number, slot)
  else (holder as Record<Step, Slot>)[key] = slot
}
