// What the drop-ins share.
import { decodeString } from '../codec/text.ts'
import { AMPERSAND, EQUALS, PERCENT, PLUS_SIGN } from '../engine/ascii.ts'
import { type Body, readFlat } from '../form/fields.ts'
import { addField, type FlatForm } from '../form/flat.ts'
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

/** Up to this length, a trip through the engine costs more than it saves. */
const SHORT_QUERY = 24

/** `readFlat`, for settings that have no limits. Many queries are a few plain characters. */
export function readQuery(query: string, settings: FormSettings, prototype: object | null = null): FlatForm {
  if (query.length > SHORT_QUERY) return readFlat(query, settings, prototype)
  const form: FlatForm = Object.create(prototype)
  let start = 0
  let equals = -1
  let escaped = -1
  for (let at = 0; at <= query.length; at++) {
    const code = at < query.length ? query.charCodeAt(at) : AMPERSAND
    if (code === PERCENT || code === PLUS_SIGN) escaped = at
    else if (code === EQUALS && equals < start) equals = at
    else if (code === AMPERSAND) {
      if (equals < start) equals = at
      const name = query.slice(start, equals)
      const value = query.slice(equals + 1, at)
      if (escaped >= start)
        addField(form, decodeString(name, settings.rule), decodeString(value, settings.rule))
      else if (at > start) addField(form, name, value)
      start = at + 1
    }
  }
  return form
}

/** How many parts the ampersands make, empty ones included, as the hosts count. Stops once past `limit`. */
export function countParts(body: Body, limit: number): number {
  let count = 0
  let at = -1
  do {
    at = typeof body === 'string' ? body.indexOf('&', at + 1) : body.indexOf(AMPERSAND, at + 1)
  } while (++count <= limit && at >= 0)
  return count
}

export function withoutBom(body: Buffer): Buffer {
  return body[0] === 0xef && body[1] === 0xbb && body[2] === 0xbf ? body.subarray(3) : body
}

export function checkParameterLimit(limit: number): number {
  if (limit >= 1) return Math.floor(limit)
  throw new TypeError('option parameterLimit must be a positive number')
}
