import { type Body, readFields, readFlat } from './fields.ts'
import type { FlatForm } from './flat.ts'
import { collectNested, type NestedForm } from './nested.ts'
import {
  ENTRIES_OPTIONS,
  type FormEntriesOptions,
  type FormOptions,
  type FormSettings,
  formSettings,
} from './settings.ts'

/**
 * Parses `application/x-www-form-urlencoded` as the URL Standard does, into an object that inherits
 * nothing. A name that repeats holds a list. A leading `?` is data.
 *
 * @throws {PercentError} with an HTTP `status`, when a limit is passed
 */
export function parseForm(body: string | Uint8Array, options?: FormOptions & { nested?: false }): FlatForm
/** With `nested`, names such as `a[b][]` become objects and lists. */
export function parseForm(body: string | Uint8Array, options?: FormOptions): NestedForm
export function parseForm(body: string | Uint8Array, options?: FormOptions): NestedForm {
  return parseWith(body, formSettings(options))
}

export function parseWith(body: Body, settings: FormSettings): NestedForm {
  return settings.nested
    ? collectNested(readFields(body, settings), settings.maxDepth, body)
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
  const fields = readFields(body, formSettings(options, ENTRIES_OPTIONS))
  const entries: [string, string][] = []
  for (let i = 0; i < fields.length; i += 2) entries.push([fields[i], fields[i + 1]])
  return entries
}
