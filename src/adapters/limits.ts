// The limits of the originals, which are the packages that the adapters replace, and how they count fields.
import { AMPERSAND } from '../engine/ascii.ts'
import { tooManyFields } from '../form/errors.ts'
import type { Body } from '../form/fields.ts'
import { fieldOffset } from '../form/read.ts'
import { DEFAULT_MAX_FIELDS, type FormSettings, formSettings } from '../form/settings.ts'

/** V8 hashes a longer string by its length alone, so such names of one length take quadratic time. */
export const LONGEST_HASHED_NAME = 16_383

/** Bad bytes stay as escapes, since the originals never discard any. Each adapter counts fields as its own original does. */
export const BODY_SETTINGS: FormSettings = /* @__PURE__ */ formSettings({
  maxFields: Infinity,
  maxNameLength: LONGEST_HASHED_NAME,
})

/** Nothing here can throw. The server bounds the length of a URL. */
export const QUERY_SETTINGS: FormSettings = /* @__PURE__ */ formSettings({
  maxFields: Infinity,
  maxNameLength: Infinity,
})

/** How many parts the ampersands make, empty ones included, as the originals count. Stops once past `limit`. */
export function countParts(body: Body, limit: number): number {
  let count = 0
  let at = -1
  do {
    at = typeof body === 'string' ? body.indexOf('&', at + 1) : body.indexOf(AMPERSAND, at + 1)
  } while (++count <= limit && at >= 0)
  return count
}

/**
 * For adapters that keep the fields which their original would drop. They apply the default limit of `parseForm` instead.
 */
export function checkFieldCount(query: string, delimiter: string | RegExp, option: string): void {
  if (query.length <= DEFAULT_MAX_FIELDS) return
  const offset = delimiter === '&' ? fieldOffset(query, DEFAULT_MAX_FIELDS) : undefined
  const isPast =
    offset === undefined
      ? query.split(delimiter).filter(Boolean).length > DEFAULT_MAX_FIELDS
      : offset < query.length
  if (isPast) throw tooManyFields(DEFAULT_MAX_FIELDS, option, offset)
}

export function checkParameterLimit(limit: number): number {
  if (limit >= 1) return Math.floor(limit)
  throw new TypeError('option parameterLimit must be a positive number')
}
