// Most objects and lists of a result are built directly. One whose final shape is not yet known is held in a Branch,
// which is replaced once all fields have been read.
import { tagOf } from '../../../codec/options/arguments.ts'
import { SMALL_INDEX, sparseObject } from '../../../form/nested/sparse.ts'
import { indexIn, type Step } from './path.ts'
import type { ParseSettings } from './settings.ts'

const LARGE_INDEX = 1e9

/** An object or a list. */
export type Holder = Record<Step, unknown>

/** Dates, buffers and the like are values. */
export function isContainer(slot: unknown): slot is Holder {
  if (typeof slot !== 'object' || slot === null) return false
  return slot instanceof Branch || Array.isArray(slot) || tagOf(slot) === 'Object'
}

export function newObject({ plainObjects }: ParseSettings): Holder {
  return plainObjects ? Object.create(null) : {}
}

/** An object with one item, made so that a large index does not make V8 allocate a large array. */
export function objectWith(key: Step, slot: unknown, { plainObjects }: ParseSettings): Holder {
  const object = sparseObject(key, slot)
  return plainObjects ? Object.setPrototypeOf(object, null) : object
}

/** Every slot is filled through this, so that a branch knows where its result belongs. */
export function put(holder: Holder, key: Step, slot: unknown): void {
  holder[key] = slot
  if (slot instanceof Branch) slot.moveTo(holder, key)
}

/** For a caller's keys: an own `__proto__` stays data. */
export function putAnyKey(holder: Holder, key: Step, slot: unknown): void {
  if (key === '__proto__') {
    const descriptor = { __proto__: null, writable: true, enumerable: true, configurable: true }
    Object.defineProperty(holder, key, descriptor)
  }
  put(holder, key, slot)
}

export function stepOf(key: string): Step {
  const index = indexIn(key)
  return index < 0 ? key : index
}

/** A list with gaps, or a container whose shape is known only when all fields are in. */
export class Branch {
  /** One past the highest index. */
  length = 0
  /** It has been merged with an object, so from now on it merges by key and not as a list. */
  isKeyed = false
  /** It has passed `arrayLimit`. */
  hasOverflowed = false
  /** It is the list that was made when a plain value and an object had the same name. */
  hasCollided = false
  hasNames = false
  /** How many indices are taken. */
  count = 0
  /** The container that it was made for. */
  origin: object
  /** While `items` is a list, the index of its first item. */
  private offset = 0
  /** `items` is an object from `objectWith`, which stays small however large its indices are. */
  private isSparse = false
  private holder: Holder | undefined = undefined
  private key: Step = 0
  private result: unknown[] | undefined = undefined

  /** `items` is a list for as long as the indices come in order. */
  constructor(
    public items: Holder,
    private readonly settings: ParseSettings,
  ) {
    this.origin = items
  }

  /** Takes a list with no holes, whose indices start at `offset`. */
  static ofList(list: unknown[], offset: number, settings: ParseSettings): Branch {
    const branch = new Branch(list as unknown as Holder, settings)
    branch.offset = offset
    branch.count = list.length
    branch.length = offset + list.length
    return branch
  }

  static ofObject(object: Holder, settings: ParseSettings): Branch {
    const branch = new Branch(object, settings)
    for (const key of Object.keys(object)) branch.note(stepOf(key))
    return branch
  }

  moveTo(holder: Holder, key: Step): void {
    this.holder = holder
    this.key = key
  }

  /** The key in `items`. */
  keyOf(step: Step): Step {
    return typeof step === 'number' ? step - this.offset : step
  }

  has(step: Step): boolean {
    const { items } = this
    if (typeof step === 'string') return this.hasNames && Object.hasOwn(items, step)
    return step < this.length && step >= this.offset && (Array.isArray(items) || Object.hasOwn(items, step))
  }

  get(step: Step): unknown {
    return this.items[this.keyOf(step)]
  }

  /** The step must be free. */
  add(step: Step, slot: unknown): void {
    const fits = Array.isArray(this.items)
      ? step === this.length
      : this.isSparse || typeof step === 'string' || step <= SMALL_INDEX
    if (!fits) this.makeSparse()
    // V8 optimizes each assignment for the keys that it has seen, so integer keys get an assignment of their own.
    if (this.isSparse && typeof step === 'number' && typeof slot === 'string') this.items[step] = slot
    else putAnyKey(this.items, this.keyOf(step), slot)
    this.note(step)
  }

  push(slot: unknown): void {
    this.add(this.length, slot)
  }

  remove(step: Step): void {
    if (Array.isArray(this.items)) this.makeSparse()
    delete this.items[step]
    if (typeof step === 'number') this.count--
  }

  steps(): Step[] {
    const { items, offset } = this
    return Array.isArray(items) ? items.map((_, i) => offset + i) : Object.keys(items).map(stepOf)
  }

  /**
   * Replaces the branch with its final object or list. A list may stay empty until `fill`, since its items may be
   * branches too.
   */
  settle(): void {
    const { holder, key, count, length, settings } = this
    if (!holder || holder[key] !== this) return
    const staysList = settings.keepsLists && !this.hasNames && count === length
    if (this.hasOverflowed ? !staysList : this.isKeyed) {
      if (Array.isArray(this.items)) this.makeSparse()
      holder[key] = this.items
    } else if (Array.isArray(this.items) && (this.offset === 0 || !settings.allowSparse)) {
      holder[key] = this.items
    } else {
      this.result = []
      holder[key] = this.result
    }
  }

  /** Gaps close up, unless `allowSparse` keeps them. */
  fill(): void {
    const { result } = this
    if (!result) return
    const steps = this.steps() as number[]
    if (this.settings.allowSparse && this.count < this.length) {
      // One very large index switches the array to V8's sparse storage, so the gaps take no memory.
      result[LARGE_INDEX] = undefined
      delete result[LARGE_INDEX]
      for (const index of steps) result[index] = this.get(index)
      if (this.length <= LARGE_INDEX) result.length = this.length
    } else for (const index of steps) result.push(this.get(index))
  }

  private note(step: Step): void {
    if (typeof step === 'string') this.hasNames = true
    else {
      this.count++
      if (step >= this.length) this.length = step + 1
    }
  }

  private makeSparse(): void {
    const items = objectWith(0, undefined, this.settings)
    delete items[0]
    for (const step of this.steps()) putAnyKey(items, step, this.get(step))
    this.items = items
    this.offset = 0
    this.isSparse = true
  }
}
