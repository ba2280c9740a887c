// From a body to its names and values: https://url.spec.whatwg.org/#urlencoded-parsing
import { FIELDS, INPUT, REPLACE, WINDOW } from '../../assembly/layout.ts'
import { byteLength, plainBytes } from '../codec/arguments.ts'
import { decodeLegacy } from '../codec/legacy.ts'
import { convertLong } from '../codec/text.ts'
import { AMPERSAND, EQUALS } from '../engine/ascii.ts'
import { liveEngine } from '../engine/index.ts'
import type { Text } from '../engine/kernels.ts'
import { asFormError, formError } from './errors.ts'
import type { FormSettings } from './settings.ts'

export type Body = string | Uint8Array

/** Names and values by turns. */
export type Fields = string[]

/** A slice keeps its parent alive, so values are sliced from strings of at most 4 KiB. */
const MAX_PARENT_UNITS = 2048
/** The longest spelling of one UTF-16 unit: three escapes, or four and a shift in a legacy charset. */
const MAX_BYTES_PER_UNIT = 16

/**
 * Appends the fields of a body to `fields`; when it throws, those before the fault are there.
 * `earlier` counts the fields that a stream has already given.
 */
export function readFields(body: Body, settings: FormSettings, fields: Fields = [], earlier = 0): Fields {
  const length = typeof body === 'string' ? body.length : byteLength(body, 'A form that is not a string')
  const room = settings.maxFields - earlier
  if (length <= WINDOW && readWindow(body, length, settings, fields, room)) return fields

  const source = typeof body === 'string' ? body : plainBytes(body, 'The form')
  for (let from = 0, to: number; from < length; from = to + 1) {
    to = length - from <= WINDOW ? length : from + lastAmpersand(slice(source, from, from + WINDOW + 1))
    const fits = to >= from
    if (!fits) to = find(source, AMPERSAND, from, length)
    if (fits && readWindow(slice(source, from, to), to - from, settings, fields, room)) continue
    readEachField(source, from, to, settings, fields, room)
  }
  return fields
}

/** The fast way, for whole fields that fit the window. If anything is amiss it adds none and returns false. */
function readWindow(
  body: Body,
  length: number,
  settings: FormSettings,
  fields: Fields,
  room: number,
): boolean {
  if (settings.charset) return false
  const { kernels, memory } = liveEngine()
  let text: Text
  if (typeof body === 'string') {
    text = kernels.decodeFormText(body, settings.rule)
  } else {
    memory.bytes.set(body, INPUT)
    text = kernels.decodeForm(length, settings.rule)
  }
  if (text < 0) return false

  const { words } = memory
  const total = text >> 1
  const before = fields.length
  let parent = ''
  let parentStart = 0
  let parentEnd = 0
  function part(from: number, to: number): string {
    if (from >= to) return ''
    if (to > parentEnd) {
      parentStart = from
      parentEnd = Math.max(to, Math.min(from + MAX_PARENT_UNITS, total))
      parent = memory.read(text, parentStart, parentEnd)
    }
    return parent.slice(from - parentStart, to - parentStart)
  }

  for (let start = 0, word = FIELDS >> 2; start < total; word += 2) {
    const nameEnd = words[word]
    const end = words[word + 1]
    if (end > start) {
      if (fields.length >> 1 >= room || nameEnd - start > settings.maxNameLength) {
        fields.length = before
        return false
      }
      fields.push(part(start, nameEnd), part(nameEnd + 1, end))
    }
    start = end + 1
  }
  return true
}

/** The general way: for a field longer than the window, for a legacy charset, and to place an error. */
function readEachField(
  body: Body,
  from: number,
  to: number,
  settings: FormSettings,
  fields: Fields,
  room: number,
) {
  const { maxFields, maxNameLength } = settings
  for (let start = from, end: number; start < to; start = end + 1) {
    end = find(body, AMPERSAND, start, to)
    if (end === start) continue
    if (fields.length >> 1 >= room) {
      throw formError('TOO_MANY_FIELDS', `The form has more than ${maxFields} fields (maxFields)`, start)
    }
    const nameEnd = find(body, EQUALS, start, end)
    const mayFit = nameEnd - start <= (maxNameLength + 1) * MAX_BYTES_PER_UNIT
    const name = mayFit ? decodePart(body, start, nameEnd, settings) : ''
    if (!mayFit || name.length > maxNameLength) {
      throw formError(
        'NAME_TOO_LONG',
        `A name is longer than ${maxNameLength} characters (maxNameLength)`,
        start,
      )
    }
    fields.push(name, decodePart(body, nameEnd + 1, end, settings))
  }
}

function decodePart(body: Body, from: number, to: number, { rule, charset }: FormSettings): string {
  if (from >= to) return ''
  let part = slice(body, from, to)
  if (typeof part === 'string' && rule.flags & REPLACE) part = part.replace(/\p{Surrogate}/gu, '\ufffd')
  try {
    return charset ? decodeLegacy(part, rule, charset) : convertLong(part, rule)
  } catch (error) {
    throw asFormError(error, (offset) => from + offset)
  }
}

/** Where the field with this index starts. */
export function fieldOffset(body: Body, index: number): number {
  const source = typeof body === 'string' ? body : plainBytes(body, 'The form')
  for (let start = 0, seen = 0; start < source.length; ) {
    const end = find(source, AMPERSAND, start, source.length)
    if (end > start && seen++ === index) return start
    start = end + 1
  }
  return source.length
}

function slice(body: Body, from: number, to: number): Body {
  return typeof body === 'string' ? body.slice(from, to) : body.subarray(from, to)
}

function lastAmpersand(body: Body): number {
  return typeof body === 'string' ? body.lastIndexOf('&') : body.lastIndexOf(AMPERSAND)
}

/** The first `code` between two places, or `to`. */
function find(body: Body, code: number, from: number, to: number): number {
  const at =
    typeof body === 'string'
      ? body.slice(from, to).indexOf(String.fromCharCode(code))
      : body.subarray(from, to).indexOf(code)
  return at < 0 ? to : from + at
}
