// Builds the objects and lists that qs builds. Time and memory depend on the number of items, not on their indices.
import { SMALL_INDEX } from '../../../form/nested/sparse.ts'
import { Branch, type Holder, isContainer, newObject, objectWith, put } from './branch.ts'
import { Gathered, gather } from './entries.ts'
import { closeHoles, containersIn } from './foreign.ts'
import { checkIndices, overflows, pastDepth } from './limits.ts'
import { Merger } from './merge.ts'
import { isInherited, pathOf, type Step } from './path.ts'
import type { QueryFields } from './read.ts'
import type { ParseSettings } from './settings.ts'

const APPEND = ''

export function buildTree(fields: QueryFields, settings: ParseSettings): Holder {
  const { names, values } = gather(fields, settings)
  const tree = new Tree(settings)
  for (let i = 0; i < names.length; i++) tree.add(names[i], values[i])
  return tree.finish()
}

/** Takes each distinct name once, with all of its values. */
export class Tree {
  private readonly root: Holder
  private madeMerger: Merger | undefined = undefined
  /** A caller's objects or lists, or `undefined`, are among the values. */
  private hasForeign = false
  /** Dates, buffers or similar objects are among the values. */
  private hasBuiltIns = false

  constructor(private readonly settings: ParseSettings) {
    this.root = newObject(settings)
  }

  add(name: string, given: unknown): void {
    const { settings } = this
    let { steps, isTooDeep } = pathOf(name, settings)
    if (steps.length === 0) return
    const inherits = steps.some(isInherited)
    if (inherits && !settings.allowPrototypes && !settings.plainObjects) return
    if (isTooDeep && settings.strictDepth) throw pastDepth(settings.depth)
    if (settings.throwOnLimitExceeded && settings.parseArrays) checkIndices(steps, settings)
    let value = typeof given === 'string' ? given : this.slotFor(given)
    if (inherits && steps.includes('__proto__')) {
      // As in qs, the lists below it are dropped, but are held to the limit first.
      if (settings.throwOnLimitExceeded) {
        const harmless = steps.map((step) => (step === '__proto__' ? '_' : step))
        this.grow(harmless, 1, value)
      }
      // The steps before it still make their objects.
      steps = steps.slice(0, steps.indexOf('__proto__'))
      value = newObject(settings)
      if (steps.length === 0) return
    }
    if (steps[0] === APPEND) this.addToRoot(this.grow(steps, 0, value))
    else this.insert(steps, value)
  }

  finish(): Holder {
    this.madeMerger?.finish()
    if (this.hasForeign && !this.settings.allowSparse) closeHoles(this.root)
    return this.root
  }

  /** Made on first use, since most queries need no merging. */
  private get merger(): Merger {
    this.madeMerger ??= new Merger(this.settings)
    return this.madeMerger
  }

  private slotFor(value: unknown): unknown {
    if (!(value instanceof Gathered)) {
      this.noteForeign(value)
      return value
    }
    const { items } = value
    for (const item of items) if (typeof item !== 'string') this.noteForeign(item)
    return this.limited(items)
  }

  private noteForeign(value: unknown): void {
    if (value !== undefined && !isContainer(value)) {
      this.hasBuiltIns ||= typeof value === 'object' && value !== null
      return
    }
    this.hasForeign = true
    this.merger.foreign ??= new Set()
    containersIn(value, this.merger.foreign)
  }

  /** Follows the steps that earlier names have taken, and grows the rest. */
  private insert(steps: Step[], value: unknown): void {
    let holder = this.root
    let key = steps[0]
    let depth = 1
    for (let isTaken = Object.hasOwn(holder, key); isTaken; depth++) {
      const held = holder[key]
      const step = depth < steps.length ? steps[depth] : APPEND
      const goesOn = depth + 1 < steps.length
      if (step === APPEND || !this.canEnter(held) || this.hasForeign) {
        this.merger.merge(holder, key, this.grow(steps, depth, value))
        return
      }
      if (Array.isArray(held) ? this.staysList(held, step, goesOn) : isPlainStep(held, step)) {
        holder = held as Holder
        key = step
        isTaken = Array.isArray(held) ? (step as number) < held.length : Object.hasOwn(held, step)
        continue
      }
      const { merger, settings } = this
      const branch = merger.open(holder, key)
      // The branch is past `arrayLimit` already, so a new highest index does not change its shape.
      if (branch.hasOverflowed && settings.parseArrays && typeof step === 'number' && step >= branch.length) {
        branch.add(step, this.grow(steps, depth + 1, value))
        return
      }
      const isKeyed = typeof step === 'string' || !settings.parseArrays
      const hasOverflowed = !isKeyed && !(step < settings.arrayLimit)
      const asList = merger.join(branch, { isKeyed, hasOverflowed })
      if (!(goesOn && branch.has(step) && this.canEnter(branch.get(step)))) {
        merger.mergeItem(branch, asList, step, this.grow(steps, depth + 1, value))
        return
      }
      holder = branch.items
      key = branch.keyOf(step)
    }
    put(holder, key, this.grow(steps, depth, value))
  }

  /** The same as `isContainer`, but quicker when no value is a date or a similar object. */
  private canEnter(slot: unknown): slot is object {
    return this.hasBuiltIns ? isContainer(slot) : typeof slot === 'object' && slot !== null
  }

  /** Whether the step appends to the list, or enters one of its containers. */
  private staysList(list: unknown[], step: Step, goesOn: boolean): boolean {
    const { arrayLimit, keepsLists, parseArrays } = this.settings
    if (typeof step !== 'number' || !parseArrays || !(keepsLists || step < arrayLimit)) return false
    if (step >= list.length) return step === list.length
    return goesOn && this.canEnter(list[step])
  }

  /** A name that starts with `[]` has no key of its own. */
  private addToRoot(container: unknown): void {
    const source = this.merger.branchOf(container)
    for (const step of source.steps()) this.insert([step], source.get(step))
  }

  /** Wraps a value in new containers, one for each step from `depth` on. */
  private grow(steps: Step[], depth: number, value: unknown): unknown {
    const { settings } = this
    let slot = value
    // A list past `arrayLimit` counts too, although it is an object.
    let isList = depth < steps.length && typeof slot === 'object' && isListSlot(slot)
    for (let i = steps.length - 1; i >= depth; i--) {
      const step = steps[i]
      if (!settings.parseArrays || (typeof step === 'string' && step !== APPEND)) {
        slot = this.objectOf(step === APPEND ? 0 : step, slot)
        isList = false
        continue
      }
      if (typeof step === 'string') slot = isList ? this.limitedAgain(slot) : this.appended(slot)
      else if (!(step < settings.arrayLimit)) slot = this.objectOf(step, slot)
      else slot = step === 0 ? listOf(slot) : this.merger.list([slot], step)
      isList = true
    }
    return slot
  }

  private objectOf(step: Step, slot: unknown): Holder {
    const { settings } = this
    const isLarge = typeof step === 'number' && step > SMALL_INDEX
    const object = isLarge ? objectWith(step, slot, settings) : newObject(settings)
    if (!isLarge || slot instanceof Branch) put(object, step, slot)
    return object
  }

  private appended(slot: unknown): unknown {
    const { allowEmptyArrays, strictNullHandling } = this.settings
    if (allowEmptyArrays && (slot === '' || (slot === null && strictNullHandling))) return []
    return this.limited(listOf(slot))
  }

  /** `[]` does not wrap a value that is a list already, but `arrayLimit` still applies to it. */
  private limitedAgain(list: unknown): unknown {
    if (!Array.isArray(list)) return list
    if (this.hasForeign) overflows(Object.keys(list).length, this.settings)
    return this.limited(list)
  }

  private limited(list: unknown[]): unknown {
    if (this.settings.keepsLists || !overflows(list.length, this.settings)) return list
    return this.merger.limit(this.merger.branchOf(list))
  }
}

function isPlainStep(held: object, step: Step): boolean {
  return typeof step === 'string' && !(held instanceof Branch)
}

function isListSlot(slot: unknown): boolean {
  return Array.isArray(slot) || slot instanceof Branch
}

function listOf(slot: unknown): unknown[] {
  const list = [slot]
  if (slot instanceof Branch) slot.moveTo(list as unknown as Holder, 0)
  return list
}
