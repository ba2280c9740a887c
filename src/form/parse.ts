import { kindOf, tagOf } from '../codec/options/arguments.ts'
import { asFormError } from './errors.ts'
import type { Body, FieldValue } from './fields.ts'
import { collectNested } from './nested/tree.ts'
import { isIterable, parsePairs } from './pairs.ts'
import { readFields, readFlat } from './read.ts'
import type { FlatResult, NestedForm, NestedResult } from './results.ts'
import {
  ENTRIES_OPTIONS,
  type FormEntriesOptions,
  type FormOptions,
  type FormSettings,
  formSettings,
  type ShapeOptions,
} from './settings.ts'
import type { Duplicates } from './shape.ts'

/** Text or bytes to decode, or pairs of strings that are decoded already, such as a URLSearchParams. */
type TextSource = string | Uint8Array | ArrayBufferLike | Iterable<readonly string[]>

/** Pairs that may hold files, such as a FormData. */
type Pairs<Value> = Iterable<readonly [string, Value]>

/**
 * Parses `application/x-www-form-urlencoded`, or gathers pairs, into an object that inherits nothing. A name
 * that repeats holds a list, and a bad escape stays as written. A string loses one leading `?`.
 *
 * @throws {PercentError} with an HTTP `status`, when a limit is passed
 */
export function parseForm<List extends string = never, Rule extends Duplicates = 'list'>(
  source: TextSource,
  options?: FormOptions & ShapeOptions<List, Rule> & { nested?: false },
): FlatResult<string, List, Rule>
/** With `nested`, names such as `a[b][]` become objects and lists. */
export function parseForm<List extends string = never>(
  source: TextSource,
  options?: FormOptions & ShapeOptions<List>,
): NestedResult<string, List>
/** A file among the pairs is a value of the form. */
export function parseForm<
  Value extends FieldValue,
  List extends string = never,
  Rule extends Duplicates = 'list',
>(
  source: Pairs<Value> | TextSource,
  options?: FormOptions & ShapeOptions<List, Rule> & { nested?: false },
): FlatResult<string | Value, List, Rule>
/** With `nested`, a file may be at any level. */
export function parseForm<Value extends FieldValue, List extends string = never>(
  source: Pairs<Value> | TextSource,
  options?: FormOptions & ShapeOptions<List>,
): NestedResult<string | Value, List>
export function parseForm(
  source: TextSource | Pairs<FieldValue>,
  options?: FormOptions,
): NestedForm<FieldValue> {
  const settings = formSettings(options)
  if (typeof source === 'string' || ArrayBuffer.isView(source)) return pastMark(source, settings, parseWith)
  if (isIterable(source)) return parsePairs(source, settings)
  if (isArrayBuffer(source)) return parseWith(new Uint8Array(source), settings)
  throw new TypeError(
    `The form must be a string, a Uint8Array, an ArrayBuffer or pairs, not ${kindOf(source)}`,
  )
}

const isArrayBuffer = (value: unknown): value is ArrayBufferLike => tagOf(value).endsWith('ArrayBuffer')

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
  source: string | Uint8Array | ArrayBufferLike,
  options?: FormEntriesOptions,
): [string, string][] {
  const body = typeof source !== 'string' && isArrayBuffer(source) ? new Uint8Array(source) : source
  const fields = pastMark(body, formSettings(options, ENTRIES_OPTIONS), readFields)
  const entries: [string, string][] = []
  for (let i = 0; i < fields.length; i += 2) entries.push([fields[i], fields[i + 1]])
  return entries
}
