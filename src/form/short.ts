// A short query is read in a plain loop. Through the engine, it would take 1.1 to 2.1 times as long.

import { indexOrEnd } from '../codec/source.ts'
import { decodeShort, SHORT_TO_DECODE } from '../codec/text/short-decode.ts'
import { REPLACE } from '../engine/flags.ts'
import { findLoneSurrogate } from '../engine/memory.ts'
import { addTo, type Target } from './fields.ts'
import type { FormSettings } from './settings.ts'

/** A list gains less than an object does from the engine's cache of names, so the loop wins there for longer. */
export const SHORT_FOR_FORM = SHORT_TO_DECODE
export const SHORT_FOR_LIST = 128

const recentNames = /* @__PURE__ */ new Array<string>(64).fill('')

/** Returns an earlier copy of the name if there is one, since V8 is quicker with a string that was a key before. */
function recall(name: string): string {
  // A longer slice could keep its parent alive.
  if (name.length > 12) return name
  const slot = (name.charCodeAt(0) + name.length * 7) & 63
  if (recentNames[slot] !== name) recentNames[slot] = name
  return recentNames[slot]
}

function nextEscape(query: string, from: number): number {
  return from < query.length ? Math.min(indexOrEnd(query, '%', from), indexOrEnd(query, '+', from)) : from
}

/**
 * Fills an empty list or form. Gives undefined for what it leaves to the engine: bad input, escapes in all but the
 * shortest queries, and a query that could pass a limit.
 */
export function readShort<Into extends Target>(query: string, settings: FormSettings, into: Into) {
  const { length } = query
  const { rule } = settings
  if (settings.charset || length > settings.maxFields || length > settings.maxNameLength) return undefined
  if (rule.flags & REPLACE && findLoneSurrogate(query) >= 0) return undefined
  let escapeAt = nextEscape(query, 0)
  if (escapeAt < length && length > SHORT_TO_DECODE) return undefined
  for (let start = 0, end: number; start < length; start = end + 1) {
    end = indexOrEnd(query, '&', start)
    if (end === start) continue
    const nameEnd = Math.min(indexOrEnd(query, '=', start), end)
    let name: string | undefined = query.slice(start, nameEnd)
    let value: string | undefined = nameEnd < end ? query.slice(nameEnd + 1, end) : settings.bare
    if (escapeAt < end) {
      if (escapeAt < nameEnd) name = decodeShort(name, rule)
      value &&= decodeShort(value, rule)
      escapeAt = nextEscape(query, end)
    }
    if (name === undefined || value === undefined) return undefined
    addTo(into, Array.isArray(into) ? name : recall(name), value, settings.shape)
  }
  return into
}
