// The objects and lists that the qs package builds, in time and memory that follow the items present.
import { collectFlat, type Fields } from '../../form/fields.ts'
import { SMALL_INDEX, sparseObject } from '../../form/nested/sparse.ts'
import { type Dialect, endsInBrackets, extendNames, type Key, stepsOf } from './names.ts'

/** A parsed form, in ordinary objects. */
export interface ParsedForm {
  [name: string]: string | ParsedForm | (string | ParsedForm)[] | undefined
}

type Value = string | Value[] | { [name: string]: Value }
type Slot = string | Branch

/** V8 hashes a Map's small integer keys without a seed, so a sender could choose indices that collide. */
const SALT = /* @__PURE__ */ Math.floor(Math.random() * 2 ** 29)
const salted = (key: Key) => (typeof key === 'number' ? key + SALT : key)
const unsalted = (key: Key) => (typeof key === 'number' ? key - SALT : key)

/** A list or an object, whose shape is known only when all fields are in. */
class Branch {
  /** One past the highest index. */
  length = 0
  /** It has been given an index of `arrayLimit` or more, which may be an id such as `user[1234]`. */
  hasIds = false
  /** It began as the list of two shapes that collided. */
  collided = false
  // Most branches have one child, and a Map costs several times the rest of a branch.
  private firstKey: Key = ''
  private first: Slot | undefined = undefined
  private others: Map<Key, Slot> | undefined = undefined

  constructor(public keyed: boolean) {}

  get(key: Key): Slot | undefined {
    return key === this.firstKey ? this.first : this.others?.get(salted(key))
  }

  set(key: Key, slot: Slot): void {
    if (this.first === undefined || key === this.firstKey) {
      this.firstKey = key
      this.first = slot
    } else {
      this.others ??= new Map()
      this.others.set(salted(key), slot)
    }
    if (typeof key === 'number' && key >= this.length) this.length = key + 1
  }

  push(slot: Slot): void {
    this.set(this.length, slot)
  }

  keys(): Key[] {
    if (this.others) return [this.firstKey, ...Array.from(this.others.keys(), unsalted)]
    return this.first === undefined ? [] : [this.firstKey]
  }

  /** What `finish` has made. */
  value: Value = ''

  /** Adds the children that are branches to a list. */
  listBranches(branches: Branch[]): void {
    if (this.first instanceof Branch) branches.push(this.first)
    if (this.others) for (const slot of this.others.values()) if (slot instanceof Branch) branches.push(slot)
  }

  /** Gaps between indices close up, unless they are ids. The children must have been finished. */
  finish(): Value {
    const { firstKey, first, others } = this
    if (first === undefined) return {}
    if (!this.keyed && (!this.hasIds || this.length === 1 + (others?.size ?? 0))) {
      if (!others) return [finish(first)]
      return (this.keys() as number[]).sort((a, b) => a - b).map((index) => finish(this.get(index) as Slot))
    }
    const object =
      this.length > SMALL_INDEX ? sparseObject(firstKey, finish(first)) : plainObject(firstKey, finish(first))
    if (others) for (const [key, slot] of others) object[unsalted(key)] = finish(slot)
    return object
  }
}

function plainObject(key: Key, value: Value): Record<string, Value> {
  const object: Record<string, Value> = {}
  object[key] = value
  return object
}

function finish(slot: Slot): Value {
  return typeof slot === 'string' ? slot : slot.value
}

function listOf(slots: Slot[]): Branch {
  const list = new Branch(false)
  for (const slot of slots) list.push(slot)
  return list
}

function collision(first: Slot, second: Slot): Branch {
  const list = listOf([first, second])
  list.collided = typeof first !== typeof second
  return list
}

/** The tree that holds one name and nothing else. */
function grow(steps: Key[], values: string | string[], arrayLimit: number): Branch {
  let slot = typeof values === 'string' ? values : listOf(values)
  for (let i = steps.length - 1; i >= 0; i--) {
    const step = steps[i]
    // `[]` adds no level around a list, and around anything else it is index 0.
    if (step === '' && typeof slot !== 'string' && !slot.keyed) continue
    const branch = new Branch(typeof step === 'string' && step !== '')
    if (step !== '__proto__') branch.set(step || 0, slot)
    branch.hasIds = branch.length > arrayLimit
    slot = branch
  }
  return slot as Branch
}

/** Adds a tree that `grow` has made to the root, a level at a time, so that depth costs no stack. */
function mergeTree(root: Branch, tree: Branch): void {
  const pending: [Branch, Branch][] = [[root, tree]]
  for (const [target, source] of pending) {
    target.keyed ||= source.keyed || (target.collided && source.hasIds)
    target.hasIds ||= source.hasIds
    for (const key of source.keys()) {
      const held = target.get(key)
      const slot = source.get(key) as Slot
      if (held === undefined) target.set(key, slot)
      else if (typeof held !== 'string' && typeof slot !== 'string') pending.push([held, slot])
      else if (target.keyed) target.set(key, mergeValue(held, slot))
      else target.push(slot)
    }
  }
}

/** One of the two is a string. */
function mergeValue(target: Slot, source: Slot): Slot {
  if (typeof target === 'string') {
    if (typeof source === 'string' || source.keyed) return collision(target, source)
    const list = listOf([target])
    list.hasIds = source.hasIds
    const shift = source.hasIds ? 0 : 1
    for (const index of source.keys()) list.set((index as number) + shift, source.get(index) as Slot)
    return list
  }
  if (target.keyed && !target.hasIds && !target.collided) return collision(target, source)
  target.push(source)
  return target
}

/** Builds what `qs.parse` builds from these fields, except that a list stays a list at any length. */
export function collectLikeQs(
  fields: Fields,
  body: string | Buffer,
  dialect: Dialect,
  arrayLimit: number,
): ParsedForm {
  let nests = false
  let cutShort = false
  for (let i = 0; i < fields.length; i += 2) {
    const name = fields[i]
    if (name.includes('[')) {
      cutShort ||= endsInBrackets(name)
      nests ||= dialect.depth > 0 || name.startsWith('[')
    } else if (dialect.allowDots) nests ||= name.includes('.')
  }
  if (cutShort) extendNames(fields, body.toString())
  if (!nests) return collectPlain(fields, dialect)

  const root = new Branch(true)
  const values = collectFlat(fields, Object.create(null))
  for (const name of Object.keys(values)) {
    const steps = name === '' ? [] : stepsOf(name, dialect)
    if (steps.length > 0) mergeTree(root, grow(steps, values[name], arrayLimit))
  }
  const branches = [root]
  for (const branch of branches) branch.listBranches(branches)
  for (const branch of branches.reverse()) branch.value = branch.finish()
  return root.value as ParsedForm
}

function collectPlain(fields: Fields, { allowPrototypes }: Dialect): ParsedForm {
  const form: Record<string, string | string[]> = {}
  for (let i = 0; i < fields.length; i += 2) {
    const name = fields[i]
    const held = form[name]
    if (held === undefined) {
      if (name !== '') form[name] = fields[i + 1]
    } else if (!Object.hasOwn(form, name)) {
      if (allowPrototypes && name !== '__proto__') form[name] = fields[i + 1]
    } else if (typeof held === 'string') form[name] = [held, fields[i + 1]]
    else held.push(fields[i + 1])
  }
  return form
}
