// A form that is decoded already: a FormData, a URLSearchParams, or any other pairs.
import { kindOf, tagOf } from '../codec/options/arguments.ts'
import { nameTooLong, tooManyFields } from './errors.ts'
import { addField, type FieldValue, wrapLists } from './fields.ts'
import { collectNested } from './nested/tree.ts'
import type { FlatForm, NestedForm } from './results.ts'
import type { FormSettings } from './settings.ts'

export function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.iterator in value
}

export function checkPair(entry: unknown): asserts entry is [string, unknown] {
  if (Array.isArray(entry) && entry.length === 2 && typeof entry[0] === 'string') return
  throw new TypeError('Each entry of a form must be a [name, value] pair with a string for its name')
}

/** The `offset` of an error is the index of its pair. */
export function parsePairs(pairs: Iterable<unknown>, settings: FormSettings): NestedForm<FieldValue> {
  const fields = checkedFields(pairs, settings)
  if (settings.nested) return collectNested(fields, settings)
  const { shape } = settings
  const form: FlatForm<FieldValue> = Object.create(null)
  for (let i = 0; i < fields.length; i += 2) addField(form, fields[i] as string, fields[i + 1], shape)
  return shape ? wrapLists(form, shape) : form
}

function checkedFields(pairs: Iterable<unknown>, { maxFields, maxNameLength }: FormSettings): FieldValue[] {
  const fields: FieldValue[] = []
  for (const pair of pairs) {
    checkPair(pair)
    const { 0: name, 1: value } = pair
    const index = fields.length / 2
    if (index >= maxFields) throw tooManyFields(maxFields, 'maxFields', index)
    if (name.length > maxNameLength) throw nameTooLong(maxNameLength, index)
    if (typeof value !== 'string' && !isBlob(value)) {
      throw new TypeError(`The value of pair ${index + 1} must be a string or a File, not ${kindOf(value)}`)
    }
    fields.push(name, value)
  }
  return fields
}

function isBlob(value: unknown): value is Blob {
  const tag = tagOf(value)
  return tag === 'File' || tag === 'Blob'
}
