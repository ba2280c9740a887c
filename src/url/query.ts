import { checkString } from '../codec/options/arguments.ts'
import { indexOrEnd } from '../codec/source.ts'
import { asFormError } from '../form/errors.ts'
import { parseWith } from '../form/parse.ts'
import type { FlatResult, NestedForm, NestedResult } from '../form/results.ts'
import { type FormOptions, formSettings, type ShapeOptions } from '../form/settings.ts'
import type { Duplicates } from '../form/shape.ts'

/**
 * `parseForm` of a URL's query, which runs from the first `?` to any `#`. A URL without one gives an empty object.
 *
 * @throws {PercentError} with an HTTP `status`, when a limit is passed
 */
export function parseQuery<List extends string = never, Rule extends Duplicates = 'list'>(
  url: string,
  options?: FormOptions & ShapeOptions<List, Rule> & { nested?: false },
): FlatResult<string, List, Rule>
/** With `nested`, names such as `a[b][]` become objects and lists. */
export function parseQuery<List extends string = never>(
  url: string,
  options?: FormOptions & ShapeOptions<List>,
): NestedResult<string, List>
export function parseQuery(url: string, options?: FormOptions): NestedForm {
  checkString(url, 'The URL')
  const settings = formSettings(options)
  const end = indexOrEnd(url, '#')
  const start = url.indexOf('?') + 1 || end
  try {
    return parseWith(url.slice(start, end), settings)
  } catch (error) {
    throw asFormError(error, (offset) => offset + start)
  }
}
