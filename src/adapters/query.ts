import { decodeString } from '../codec/text/routes.ts'
import { AMPERSAND, EQUALS, PERCENT, PLUS_SIGN } from '../engine/ascii.ts'
import { addField, type FlatForm } from '../form/fields.ts'
import { readFlat } from '../form/read.ts'
import type { FormSettings } from '../form/settings.ts'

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
