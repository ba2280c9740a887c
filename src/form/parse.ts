import { asFormError } from './errors.ts'
import type { Body, FlatForm } from './fields.ts'
import { collectNested, type NestedForm } from './nested/tree.ts'
import { readFields, readFlat } from './read.ts'
import {
  ENTRIES_OPTIONS,
  type FormEntriesOptions,
  type FormOptions,
  type FormSettings,
  formSettings,
} from './settings.ts'

/**
 * Parses `application/x-www-form-urlencoded` into an object that inherits nothing. A name that
 * repeats holds a list, and a bad escape stays as written. A string loses one leading `?`.
 *
 * @throws {PercentError} with an HTTP `status`, when a limit is passed
 */
export function parseForm(body: string | Uint8Array, options?: FormOptions & { nested?: false }): FlatForm
/** With `nested`, names such as `a[b][]` become objects and lists. */
export function parseForm(body: string | Uint8Array, options?: FormOptions): NestedForm
export function parseForm(body: string | Uint8Array, options?: FormOptions): NestedForm {
  return pastMark(body, formSettings(options), parseWith)
}

/** Drops a string's `?` as URLSearchParams does, so that `location.search` can be passed. */
function pastMark<Form>(body: Body, settings: FormSettings, read: (...given: [Body, FormSettings]) => Form) {
  if (typeof body !== 'string' || !body.startsWith('?')) return read(body, settings)
  try {
    return read(body.slice(1), settings)
  } catch (error) {
    throw asFormError(error, (offset) => offset + 1)
  }
}

export function parseWith(body: Body, settings: FormSettings): NestedForm {
  return settings.nested
    ? collectNested(readFields(body, settings), settings, body)
    : readFlat(body, settings)
}

/**
 * Parses a form into its `[name, value]` pairs, in order.
 *
 * @throws {PercentError} with an HTTP `status`, when a limit is passed
 */
export function parseFormEntries(
  body: string | Uint8Array,
  options?: FormEntriesOptions,
): [string, string][] {
  const fields = pastMark(body, formSettings(options, ENTRIES_OPTIONS), readFields)
  const entries: [string, string][] = []
  for (let i = 0; i < fields.length; i += 2) entries.push([fields[i], fields[i + 1]])
  return entries
}
