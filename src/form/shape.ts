// The options that give a form the shape that a schema expects.
import { checkBoolean, kindOf, unknownChoice } from '../codec/options/arguments.ts'
import { splitName } from './nested/steps.ts'

/** What a key holds when it gets more than one value: all of them, the first or the last. */
export type Duplicates = 'list' | 'first' | 'last'

/** The options `lists`, `duplicates` and `empty`, checked. */
export interface Shape {
  readonly lists: readonly string[]
  readonly duplicates: Duplicates
  readonly omitsEmpty: boolean
}

const NO_LISTS: readonly string[] = []

export function checkShape(lists: unknown, duplicates: unknown = 'list', empty: unknown = 'keep'): Shape {
  if (duplicates !== 'list' && duplicates !== 'first' && duplicates !== 'last') {
    throw unknownChoice('duplicates', ['list', 'first', 'last'])
  }
  if (empty !== 'keep' && empty !== 'omit') throw unknownChoice('empty', ['keep', 'omit'])
  return {
    lists: lists === undefined ? NO_LISTS : checkLists(lists),
    duplicates,
    omitsEmpty: empty === 'omit',
  }
}

/** Gives a copy, so that none of the caller's code runs while the engine is in use. */
function checkLists(lists: unknown): string[] {
  if (!Array.isArray(lists)) throw notNames(lists)
  const names: unknown[] = [...lists]
  for (let i = 0; i < names.length; i++) if (typeof names[i] !== 'string') throw notNames(names[i])
  return names as string[]
}

const notNames = (found: unknown) =>
  new TypeError(`The option "lists" must be an array of strings; found ${kindOf(found)}`)

/** In a nested form, a path such as `user[tags]` would match no key. */
export function checkListKeys({ lists }: Shape, dots: boolean): void {
  for (let i = 0; i < lists.length; i++) {
    const steps = splitName(lists[i], dots)
    if (steps.length === 1) continue
    const key = steps.filter((step) => typeof step === 'string' && step !== '').at(-1)
    throw new TypeError(
      `With "nested", the option "lists" takes keys, at any level: give "${key}", not "${lists[i]}"`,
    )
  }
}

export function checkDots(dots: unknown, nested: unknown): boolean {
  if (dots === true && !nested) throw new TypeError('The option "dots" needs "nested: true"')
  return checkBoolean(dots, 'dots')
}

export function isList({ lists }: Shape, key: string | number): boolean {
  const name = typeof key === 'string' ? key : `${key}`
  // A loop, since `includes` is slow to start and the names are few.
  for (let i = 0; i < lists.length; i++) if (lists[i] === name) return true
  return false
}

export function keepsOne(shape: Shape | undefined, key: string | number): shape is Shape {
  return shape !== undefined && shape.duplicates !== 'list' && !isList(shape, key)
}

/** Whether `empty: 'omit'` leaves this value out. An untouched file input sends a file with no name and no bytes. */
export function omits(shape: Shape | undefined, value: string | Blob): boolean {
  if (shape === undefined || !shape.omitsEmpty) return false
  return typeof value === 'string' ? value === '' : value.size === 0 && !(value as File).name
}

/** Which of two values to keep for a repeated key. */
export function pick<Value>({ duplicates }: Shape, earlier: Value, later: Value): Value {
  return duplicates === 'first' ? earlier : later
}
