// What a form is read from, and into.
import { plainBytes } from '../codec/options/arguments.ts'
import type { FlatForm } from './results.ts'
import { keepsOne, omits, pick, type Shape } from './shape.ts'

export type Body = string | Uint8Array

export const plainBody = (body: Body): Body =>
  typeof body === 'string' ? body : plainBytes(body, 'The form')

/** What one field holds. Only pairs and multipart bodies bring files. */
export type FieldValue = string | Blob

/** A flat list of alternating names and values. */
export type Fields = string[]

/** `form` must inherit nothing. */
export function addField(form: FlatForm<FieldValue>, name: string, value: FieldValue, shape?: Shape): void {
  if (omits(shape, value)) return
  const held = form[name]
  if (held === undefined) form[name] = value
  else if (Array.isArray(held)) held.push(value)
  else form[name] = keepsOne(shape, name) ? pick(shape, held, value) : [held, value]
}

/** Once all fields are in, makes a list of each name in `lists` that came only once. */
export function wrapLists<Value>(form: FlatForm<Value>, { lists }: Shape): FlatForm<Value> {
  for (let i = 0; i < lists.length; i++) {
    const name = lists[i]
    const held = form[name]
    if (held !== undefined && !Array.isArray(held)) form[name] = [held]
  }
  return form
}

/** Either kind of result. */
export type Target = Fields | FlatForm

export function addTo(into: Target, name: string, value: string, shape?: Shape): void {
  if (Array.isArray(into)) into.push(name, value)
  else addField(into, name, value, shape)
}
