// Merges the values of names that lead to the same key, such as `a=1&a[b]=2`.
import { Branch, type Holder, isContainer, put, stepOf } from './branch.ts'
import { overflows } from './limits.ts'
import { isInherited, type Step } from './path.ts'
import type { ParseSettings } from './settings.ts'

/** How a container merges into another. */
export type Shape = Pick<Branch, 'isKeyed' | 'hasOverflowed'>

/** Follows qs, whose rules turn on whether each side is a value, a list or an object. */
export class Merger {
  /** Set once a caller's own objects are in the tree. Those may have holes, and cycles. */
  foreign: Set<object> | undefined = undefined
  private readonly branches: Branch[] = []
  /** Merges that wait their turn, so that depth costs no stack. */
  private readonly pending: [target: Branch, step: Step, source: unknown][] = []
  private met: Map<unknown, Set<unknown>> | undefined = undefined

  constructor(private readonly settings: ParseSettings) {}

  /** Merges `source` into what a slot holds. */
  merge(holder: Holder, key: Step, source: unknown): void {
    this.mergeLevel(holder, key, source)
    this.drain()
  }

  /** Merges one item of a container with the given shape. */
  mergeItem(target: Branch, asList: boolean, step: Step, slot: unknown): void {
    this.offer(target, asList, step, slot)
    if (asList) this.limit(target)
    this.drain()
  }

  /** Updates the target's shape for a merge with the source. Returns whether the two merge as lists. */
  join(target: Branch, source: Shape): boolean {
    if (source.isKeyed || source.hasOverflowed) this.leaveList(target)
    target.isKeyed ||= source.isKeyed || (target.hasCollided && !target.hasOverflowed && source.hasOverflowed)
    target.hasOverflowed ||= source.hasOverflowed
    return !target.isKeyed
  }

  /** The branch for the container in a slot. */
  open(holder: Holder, key: Step): Branch {
    const held = holder[key]
    if (held instanceof Branch) return held
    const branch = this.branchOf(held)
    put(holder, key, branch)
    return branch
  }

  list(items: unknown[], offset = 0): Branch {
    const branch = Branch.ofList(items, offset, this.settings)
    for (let i = 0; i < items.length; i++) put(branch.items, i, items[i])
    this.branches.push(branch)
    return branch
  }

  branchOf(container: unknown): Branch {
    if (container instanceof Branch) return container
    const { settings, foreign } = this
    if (Array.isArray(container)) {
      const branch = foreign ? this.copyList(container) : this.list(container)
      branch.hasOverflowed = settings.keepsLists && branch.count > settings.arrayLimit
      return branch
    }
    const branch = Branch.ofObject(container as Holder, settings)
    // With `parseArrays`, an object that the parser built can have an integer key only if that was past `arrayLimit`.
    branch.hasOverflowed = branch.count > 0 && settings.parseArrays && !foreign?.has(container as Holder)
    branch.isKeyed = branch.hasNames || !branch.hasOverflowed
    this.branches.push(branch)
    return branch
  }

  /** Replaces each branch with its object or list. */
  finish(): void {
    for (const branch of this.branches) branch.settle()
    for (const branch of this.branches) branch.fill()
  }

  private copyList(list: unknown[]): Branch {
    const branch = this.list([])
    for (const [key, item] of Object.entries(list)) branch.add(stepOf(key), item)
    branch.origin = list
    return branch
  }

  private drain(): void {
    const { pending } = this
    for (const [target, step, source] of pending) this.mergeLevel(target.items, target.keyOf(step), source)
    if (pending.length > 0) pending.length = 0
    this.met = undefined
  }

  private mergeLevel(holder: Holder, key: Step, source: unknown): void {
    const held = holder[key]
    if (source === undefined) return
    if (!isContainer(held)) put(holder, key, this.afterValue(held, source))
    else if (!isContainer(source)) put(holder, key, this.withValue(this.open(holder, key), source))
    else if (!this.foreign || this.isFirstMeeting(held, source)) {
      const target = this.open(holder, key)
      const from = this.branchOf(source)
      if (target.hasOverflowed && from.count === 0 && !from.hasNames) return
      const asList = this.join(target, from)
      for (const step of from.steps()) this.offer(target, asList, step, from.get(step))
      if (asList) this.limit(target)
    }
  }

  private offer(target: Branch, asList: boolean, step: Step, slot: unknown): void {
    if (!target.has(step)) target.add(step, slot)
    else if (asList && !(isObject(slot) && isObject(target.get(step)))) target.push(slot)
    else this.pending.push([target, step, slot])
  }

  private afterValue(value: unknown, source: unknown): Branch {
    if (!isContainer(source)) return this.limit(this.list([value, source]))
    const from = this.branchOf(source)
    if (from.isKeyed && !from.hasOverflowed) return this.collision(value, from)
    // An index past `arrayLimit` is probably an id, so it is not shifted to make room.
    const shift = from.hasOverflowed && !from.has(0) ? 0 : 1
    const list = this.list([value])
    for (const step of from.steps()) list.add(typeof step === 'number' ? step + shift : step, from.get(step))
    list.hasOverflowed = from.hasOverflowed
    return this.limit(list)
  }

  private withValue(target: Branch, value: unknown): Branch {
    const { strictMerge, allowPrototypes, plainObjects } = this.settings
    if (!target.isKeyed || target.hasOverflowed || target.hasCollided) {
      target.push(value)
      return this.limit(target)
    }
    if (strictMerge || Object(value) === value) return this.collision(target, value)
    const key = stepOf(String(value ?? ''))
    if (key === '' || key === '__proto__' || (isInherited(key) && !allowPrototypes && !plainObjects))
      return target
    if (target.has(key)) put(target.items, target.keyOf(key), true)
    else target.add(key, true)
    return target
  }

  private collision(first: unknown, second: unknown): Branch {
    const list = this.list([first, second])
    list.hasCollided = this.settings.strictMerge
    return this.limit(list)
  }

  /** Applies `arrayLimit` after a list has grown. */
  limit(branch: Branch): Branch {
    if (!overflows(branch.isKeyed ? branch.length : branch.count, this.settings)) return branch
    this.leaveList(branch)
    branch.hasOverflowed = true
    branch.isKeyed ||= branch.hasNames
    return branch
  }

  /** A list that becomes an object gives no key to `undefined`, which only a caller can have put there. */
  private leaveList(branch: Branch): void {
    if (!this.foreign || branch.isKeyed || branch.hasOverflowed) return
    for (const step of branch.steps()) if (branch.get(step) === undefined) branch.remove(step)
  }

  private isFirstMeeting(target: unknown, source: unknown): boolean {
    this.met ??= new Map()
    const sources = this.met.get(identity(target)) ?? new Set()
    if (sources.has(identity(source))) return false
    this.met.set(identity(target), sources.add(identity(source)))
    return true
  }
}

/** At one index of two lists, qs merges any two objects, although elsewhere it takes a date for a value. */
const isObject = (slot: unknown) => typeof slot === 'object' && slot !== null

const identity = (container: unknown) => (container instanceof Branch ? container.origin : container)
