// The hosts' limits, and how they count.
import { AMPERSAND } from '../engine/ascii.ts'
import type { Body } from '../form/fields.ts'
import { type FormSettings, formSettings } from '../form/settings.ts'

const UNLIMITED = Number.POSITIVE_INFINITY

/** V8 hashes a longer string by its length alone, so such names of one length take quadratic time. */
export const LONGEST_HASHED_NAME = 16_383

/** The hosts never discard bytes, and each counts fields in its own way. */
export const BODY_SETTINGS: FormSettings = /* @__PURE__ */ formSettings({
  maxFields: UNLIMITED,
  maxNameLength: LONGEST_HASHED_NAME,
})

/** Nothing here can throw. The server bounds the length of a URL. */
export const QUERY_SETTINGS: FormSettings = /* @__PURE__ */ formSettings({
  maxFields: UNLIMITED,
  maxNameLength: UNLIMITED,
})

/** How many parts the ampersands make, empty ones included, as the hosts count. Stops once past `limit`. */
export function countParts(body: Body, limit: number): number {
  let count = 0
  let at = -1
  do {
    at = typeof body === 'string' ? body.indexOf('&', at + 1) : body.indexOf(AMPERSAND, at + 1)
  } while (++count <= limit && at >= 0)
  return count
}

export function checkParameterLimit(limit: number): number {
  if (limit >= 1) return Math.floor(limit)
  throw new TypeError('option parameterLimit must be a positive number')
}
