// What a form is read from, and into.
import { plainBytes } from '../codec/options/arguments.ts'

export type Body = string | Uint8Array

export const plainBody = (body: Body): Body =>
  typeof body === 'string' ? body : plainBytes(body, 'The form')

/** Names and values by turns. */
export type Fields = string[]

/** A name that repeats holds a list. */
export type FlatForm = Record<string, string | string[]>

/** `form` must inherit nothing. */
export function addField(form: FlatForm, name: string, value: string): void {
  const held = form[name]
  if (held === undefined) form[name] = value
  else if (typeof held === 'string') form[name] = [held, value]
  else held.push(value)
}

/** Either kind of result. */
export type Target = Fields | FlatForm

export function addTo(into: Target, name: string, value: string): void {
  if (Array.isArray(into)) into.push(name, value)
  else addField(into, name, value)
}
