// From the caller's objects and lists to names and values.
import { isUrl, kindOf, tagOf } from '../codec/options/arguments.ts'
import { formError } from './errors.ts'
import type { Fields } from './fields.ts'
import { checkPair, isIterable } from './pairs.ts'

/** What one field can hold. `null` is written as empty, and `undefined` not at all. */
export type FormValue = string | number | bigint | boolean | Date | URL | null | undefined

type FlatValue = FormValue | readonly FormValue[]
type Method = (...values: never[]) => unknown
type Opaque = Method | Iterable<unknown> | PromiseLike<unknown> | RegExp | Blob | ArrayBufferLike

/** A class may have methods, which are not written. In an object literal, a function would be a field. */
type MethodOf<Form> = Form extends Record<string, unknown> ? never : Method

type Nestable<Value> = Value extends FormValue
  ? Value
  : Value extends readonly (infer Item)[]
    ? readonly Nestable<Item>[]
    : Value extends Opaque | symbol
      ? never
      : unknown extends Value
        ? FormValue
        : { [Key in keyof Value]: Nestable<Value[Key]> | MethodOf<Value> }

/** These two accept a form of a generic type by its constraint, which the conditional types below cannot do. */
export type FlatRecord = { readonly [name: string]: FlatValue }
export type NestedRecord = { readonly [name: string]: NestedItem }
type NestedItem = FormValue | readonly NestedItem[] | NestedRecord

/** The type that a form must also have for a flat `stringifyForm` to take it. */
export type FlatInput<Form> = Form extends FormData | Iterable<readonly [string, FlatValue] | string[]>
  ? Form
  : Form extends Opaque | FormValue
    ? never
    : { [Name in keyof Form]: FlatValue | MethodOf<Form> }

/** The same, with `nested`. */
export type NestedInput<Form> = Form extends FormData | Iterable<string[]>
  ? Form
  : Form extends Iterable<readonly [string, infer Value]>
    ? Iterable<readonly [string, Nestable<Value>]>
    : Form extends Opaque | FormValue
      ? never
      : Nestable<Form>

/** Well within any runtime's stack. */
export const MAX_RECURSION = 1000

export function flatten(form: unknown, nested: boolean, dots = false): Fields {
  const fields: Fields = []
  const add = nested ? addNested : addFlat
  if (isIterable(form)) {
    for (const entry of form) {
      checkPair(entry)
      add(fields, entry[0], entry[1], dots)
    }
  } else if (hasFields(form)) {
    for (const name in form) {
      // biome-ignore lint/suspicious/noPrototypeBuiltins: only with this test does V8 know where each value lies
      if (Object.prototype.hasOwnProperty.call(form, name)) add(fields, name, form[name], dots)
    }
  } else {
    throw new TypeError(`The form must be an object of fields or an iterable of pairs, not ${kindOf(form)}`)
  }
  return fields
}

function addFlat(fields: Fields, name: string, value: unknown): void {
  if (typeof value === 'string') fields.push(name, value)
  else if (Array.isArray(value)) for (const item of value) addScalar(fields, name, item)
  else addScalar(fields, name, value)
}

function addNested(
  fields: Fields,
  name: string,
  value: unknown,
  dots: boolean,
  ancestors: object[] = [],
): void {
  if (!Array.isArray(value) && !hasFields(value)) {
    addScalar(fields, name, value)
    return
  }
  if (ancestors.includes(value)) throw unwritable(name, 'it contains itself')
  if (ancestors.push(value) > MAX_RECURSION)
    throw formError('TOO_DEEP', `A value nests more than ${MAX_RECURSION} deep`)
  if (Array.isArray(value)) {
    // An item that writes nothing leaves a gap, so that the others keep their places.
    for (let index = 0; index < value.length; index++)
      addNested(fields, `${name}[${index}]`, value[index], dots, ancestors)
  } else {
    for (const key of Object.keys(value)) {
      if (/^$|[[\]]/.test(key))
        throw unwritable(name, 'a key that is empty or has a bracket cannot be read back')
      // A dot between brackets is data.
      const step = dots && !key.includes('.') ? `.${key}` : `[${key}]`
      addNested(fields, name + step, value[key], dots, ancestors)
    }
  }
  ancestors.pop()
}

function addScalar(fields: Fields, name: string, value: unknown): void {
  if (value === undefined) return
  const isPrimitive = typeof value !== 'symbol' && Object(value) !== value
  fields.push(name, isPrimitive ? `${value ?? ''}` : objectText(name, value))
}

function objectText(name: string, value: unknown): string {
  if (isUrl(value)) return value.href
  if (tagOf(value) === 'Date') {
    if (Number.isNaN(Date.prototype.getTime.call(value))) throw unwritable(name, 'it is an invalid Date')
    return Date.prototype.toISOString.call(value)
  }
  if (Array.isArray(value) || hasFields(value)) throw unwritable(name, 'it needs the option "nested"')
  throw unwritable(name, `its type is ${kindOf(value)}`)
}

function unwritable(name: string, why: string): TypeError {
  return new TypeError(`The value of ${JSON.stringify(name)} cannot be written as a form field: ${why}`)
}

/** True for object literals of any realm, for objects that inherit nothing, and for most instances of a class. */
function hasFields(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false
  const prototype = Object.getPrototypeOf(value)
  if (prototype === Object.prototype || prototype === null || isRoot(prototype)) return true
  return tagOf(value) === 'Object' && !isIterable(value) && !hidesItsData(value)
}

const isRoot = (prototype: object) => Object.getPrototypeOf(prototype) === null

/**
 * Whether an instance's own fields are not its data. That is so for classes with `toJSON` or `toString`, such as ids
 * and decimals, and for those that have only getters.
 */
function hidesItsData(instance: object): boolean {
  const isEmpty = Object.keys(instance).length === 0
  for (let type = Object.getPrototypeOf(instance); !isRoot(type); type = Object.getPrototypeOf(type)) {
    if (Object.hasOwn(type, 'toJSON') || Object.hasOwn(type, 'toString')) return true
    if (isEmpty && Object.values(Object.getOwnPropertyDescriptors(type)).some(({ get }) => get)) return true
  }
  return false
}
