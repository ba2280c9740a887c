// From the caller's objects and lists to names and values.
import { kindOf } from '../codec/arguments.ts'
import type { Fields } from './fields.ts'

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
  if (typeof value !== 'object' || value === null) {
    addScalar(fields, name, value)
    return
  }
  if (ancestors.includes(value)) throw unwritable(name, 'it contains itself')
  ancestors.push(value)
  if (Array.isArray(value)) {
    // An item that writes nothing takes no index: a gap would turn the list into an object.
    let index = 0
    for (const item of value) {
      const before = fields.length
      addNested(fields, `${name}[${index}]`, item, ancestors)
      if (fields.length > before) index++
    }
  } else if (isPlainObject(value)) {
    for (const key of Object.keys(value)) {
      if (/^$|[[\]]/.test(key))
        throw unwritable(name, 'a key that is empty or has a bracket cannot be read back')
      addNested(fields, `${name}[${key}]`, value[key], ancestors)
    }
  } else {
    throw unwritable(name, `its type is ${kindOf(value)}`)
  }
  ancestors.pop()
}

function addScalar(fields: Fields, name: string, value: unknown): void {
  if (value === undefined) return
  if (Array.isArray(value) || isPlainObject(value)) throw unwritable(name, 'it needs the option "nested"')
  if (typeof value === 'symbol' || Object(value) === value)
    throw unwritable(name, `its type is ${kindOf(value)}`)
  fields.push(name, `${value ?? ''}`)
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
