// From the caller's objects and lists to names and values.
import { isUrl, kindOf, tagOf } from '../codec/options/arguments.ts'
import { formError } from './errors.ts'
import type { Fields } from './fields.ts'

/** What one field can hold. `null` is written as empty, and `undefined` not at all. */
export type FormValue = string | number | bigint | boolean | Date | URL | null | undefined

type FlatValue = FormValue | readonly FormValue[]
type Opaque = ((...values: never[]) => unknown) | Iterable<unknown> | PromiseLike<unknown> | RegExp

type Nestable<Value> = Value extends FormValue
  ? Value
  : Value extends readonly (infer Item)[]
    ? readonly Nestable<Item>[]
    : Value extends Opaque | symbol
      ? never
      : unknown extends Value
        ? FormValue
        : { [Key in keyof Value]: Nestable<Value[Key]> }

/** The type that a form must also have for a flat `stringifyForm` to take it. */
export type FlatInput<Form> = Form extends FormData | Iterable<readonly [string, FlatValue] | string[]>
  ? Form
  : Form extends Opaque | FormValue
    ? never
    : { [Name in keyof Form]: FlatValue }

/** The same, with `nested`. */
export type NestedInput<Form> = Form extends FormData | Iterable<string[]>
  ? Form
  : Form extends Iterable<readonly [string, infer Value]>
    ? Iterable<readonly [string, Nestable<Value>]>
    : Form extends Opaque | FormValue
      ? never
      : Nestable<Form>

/** Well within any runtime's stack. */
const MAX_DEPTH = 1000

export function flatten(form: unknown, nested: boolean): Fields {
  const fields: Fields = []
  const add = nested ? addNested : addFlat
  if (typeof form === 'object' && form !== null && Symbol.iterator in form) {
    for (const entry of form as Iterable<unknown>) {
      if (!Array.isArray(entry) || entry.length !== 2 || typeof entry[0] !== 'string') {
        throw new TypeError('Each entry of a form must be a [name, value] pair with a string for its name')
      }
      add(fields, entry[0], entry[1])
    }
  } else if (isPlainObject(form)) {
    for (const name of Object.keys(form)) add(fields, name, form[name])
  } else {
    throw new TypeError(`The form must be a plain object or an iterable of pairs, not ${kindOf(form)}`)
  }
  return fields
}

function addFlat(fields: Fields, name: string, value: unknown): void {
  if (typeof value === 'string') fields.push(name, value)
  else if (Array.isArray(value)) for (const item of value) addScalar(fields, name, item)
  else addScalar(fields, name, value)
}

function addNested(fields: Fields, name: string, value: unknown, ancestors: object[] = []): void {
  if (!Array.isArray(value) && !isPlainObject(value)) {
    addScalar(fields, name, value)
    return
  }
  if (ancestors.includes(value)) throw unwritable(name, 'it contains itself')
  if (ancestors.push(value) > MAX_DEPTH)
    throw formError('TOO_DEEP', `A value nests more than ${MAX_DEPTH} deep`)
  if (Array.isArray(value)) {
    // An item that writes nothing leaves a gap, so that the others keep their places.
    for (let index = 0; index < value.length; index++)
      addNested(fields, `${name}[${index}]`, value[index], ancestors)
  } else {
    for (const key of Object.keys(value)) {
      if (/^$|[[\]]/.test(key))
        throw unwritable(name, 'a key that is empty or has a bracket cannot be read back')
      addNested(fields, `${name}[${key}]`, value[key], ancestors)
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
  if (Array.isArray(value) || isPlainObject(value)) throw unwritable(name, 'it needs the option "nested"')
  throw unwritable(name, `its type is ${kindOf(value)}`)
}

function unwritable(name: string, why: string): TypeError {
  return new TypeError(`The value of ${JSON.stringify(name)} cannot be written as a form field: ${why}`)
}

/** True for object literals of any realm, and for objects that inherit nothing. */
function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false
  const prototype = Object.getPrototypeOf(value)
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null
}
