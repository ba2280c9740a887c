import type { Fields } from './fields.ts'

/** A name that repeats holds a list. */
export type FlatForm = Record<string, string | string[]>

/** Adds fields to `form`, which must inherit nothing. */
export function collectFlat(fields: Fields, form: FlatForm): FlatForm {
  for (let i = 0; i < fields.length; i += 2) {
    const name = fields[i]
    const held = form[name]
    if (held === undefined) form[name] = fields[i + 1]
    else if (typeof held === 'string') form[name] = [held, fields[i + 1]]
    else held.push(fields[i + 1])
  }
  return form
}
