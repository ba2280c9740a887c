// A very short query is read in a plain loop: a trip through the engine would cost more.
import { decodeShort } from '../codec/text/short-decode.ts'
import { AMPERSAND, EQUALS, PERCENT, PLUS_SIGN } from '../engine/ascii.ts'
import { addField } from './fields.ts'
import type { FlatForm } from './results.ts'
import type { FormSettings } from './settings.ts'

/** At most SHORT_TO_DECODE, which is all that `decodeShort` has room for. */
export const SHORT_QUERY = 32

const recentNames = /* @__PURE__ */ new Array<string>(64).fill('')

/** Returns an earlier copy of the name if there is one, since V8 is quicker with a string that was a key before. */
function recall(name: string): string {
  // A longer slice could keep its parent alive.
  if (name.length > 12) return name
  const slot = (name.charCodeAt(0) + name.length * 7) & 63
  if (recentNames[slot] !== name) recentNames[slot] = name
  return recentNames[slot]
}

/**
 * Fills an empty form. Gives undefined for what it leaves to the engine: bad input, surrogates, and a query that could
 * pass a limit.
 */
export function readShort(query: string, settings: FormSettings, form: FlatForm): FlatForm | undefined {
  const { length } = query
  if (settings.charset || length > settings.maxFields || length > settings.maxNameLength) return undefined
  let name: string | undefined
  let isPlain = true
  for (let start = 0, at = 0; at <= length; at++) {
    const code = at < length ? String.prototype.charCodeAt.call(query, at) : AMPERSAND
    if (code > EQUALS && code < 0xd800) continue
    if (code >= 0xd800) return undefined
    if (code === PERCENT || code === PLUS_SIGN) isPlain = false
    if (code !== AMPERSAND && (code !== EQUALS || name !== undefined)) continue

    const part = isPlain ? query.slice(start, at) : decodeShort(query.slice(start, at), settings.rule)
    if (part === undefined) return undefined
    if (name !== undefined) addField(form, recall(name), part, settings.shape)
    else if (code === AMPERSAND && at > start) addField(form, recall(part), '', settings.shape)
    name = code === EQUALS ? part : undefined
    start = at + 1
    isPlain = true
  }
  return form
}
