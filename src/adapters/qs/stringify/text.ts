// Turns a value into text, for a field or for an item of a list that commas join.
import { tagOf } from '../../../codec/options/arguments.ts'
import { MAX_RECURSION } from '../../../form/flatten.ts'

export function isDate(value: unknown): value is Date {
  return value instanceof Date
}

/** Needs no global `Buffer`. */
export function isBuffer(value: object): boolean {
  const maker = value.constructor as { isBuffer?: unknown } | undefined
  return maker !== Object && typeof maker?.isBuffer === 'function' && Boolean(maker.isBuffer(value))
}

/** As `String`, but it also takes an object that has no `toString` to call, as parsed data may be. */
export function textOf(value: unknown): string {
  if (typeof value === 'string') return value
  if (typeof value !== 'object' || value === null) return String(value)
  if (Array.isArray(value)) return String(mapLists(value, (item) => item))
  if (typeof value.toString === 'function' || Symbol.toPrimitive in value) return String(value)
  const primitive = typeof value.valueOf === 'function' ? value.valueOf() : value
  return Object(primitive) === primitive ? `[object ${tagOf(value)}]` : String(primitive)
}

/** A copy of nested lists that `String` can join, with each item converted first. A cycle is empty. */
export function mapLists(
  list: unknown[],
  convert: (item: unknown) => unknown,
  outer: unknown[] = [],
): unknown {
  if (outer.includes(list)) return ''
  if (list.join !== Array.prototype.join && Object.hasOwn(list, 'join')) return list
  if (outer.push(list) > MAX_RECURSION) {
    throw new RangeError(`Lists that commas join nest more than ${MAX_RECURSION} deep`)
  }
  const copy = list.map((item) => {
    if (Array.isArray(item)) return mapLists(item, convert, outer)
    const converted = convert(item)
    return converted === null || converted === undefined ? converted : textOf(converted)
  })
  outer.pop()
  return copy
}
