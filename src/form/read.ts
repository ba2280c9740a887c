// From a body to its names and values: https://url.spec.whatwg.org/#urlencoded-parsing

import { codeAt, indexOrEnd, slice } from '../codec/source.ts'
import { convertLong } from '../codec/text/routes.ts'
import { AMPERSAND, EQUALS } from '../engine/ascii.ts'
import { REPLACE } from '../engine/flags.ts'
import { asFormError, nameTooLong, tooManyFields } from './errors.ts'
import { addTo, type Body, type Fields, plainBody, type Target, wrapLists } from './fields.ts'
import type { FlatForm } from './results.ts'
import type { FormSettings } from './settings.ts'
import { readShort, SHORT_FOR_FORM, SHORT_FOR_LIST } from './short.ts'
import { readWindows } from './windows.ts'

/** The longest spelling of one UTF-16 unit: three escapes, or four and a shift in a legacy charset. */
const MAX_BYTES_PER_UNIT = 16

/** Fills an empty list or form. When it throws, the fields before the fault are there. */
export function readInto<Into extends Target>(into: Into, body: Body, settings: FormSettings, room?: number) {
  room ??= settings.maxFields
  const done = readWindows(body, settings, into, room)
  if (done !== undefined) readEachField(plainBody(body), settings, into, room, done)
  return into
}

export function readFields(body: Body, settings: FormSettings): Fields {
  const isShort = typeof body === 'string' && body.length <= SHORT_FOR_LIST
  return (isShort && readShort<Fields>(body, settings, [])) || readInto<Fields>([], body, settings)
}

/** The fields of a body as an object. `prototype` must have no properties, of its own or inherited. */
export function readFlat(body: Body, settings: FormSettings, prototype: object | null = null): FlatForm {
  const isShort = typeof body === 'string' && body.length <= SHORT_FOR_FORM
  const short = isShort && readShort<FlatForm>(body, settings, Object.create(prototype))
  const form = short || readInto<FlatForm>(Object.create(prototype), body, settings)
  return settings.shape ? wrapLists(form, settings.shape) : form
}

/** The slow path. It handles legacy charsets and lone surrogates, and finds the offset of an error. */
function readEachField(body: Body, settings: FormSettings, into: Target, room: number, done: number): void {
  const { maxFields, maxNameLength } = settings
  for (let start = fieldOffset(body, done), end: number; start < body.length; start = end + 1) {
    let nameEnd = start
    while (nameEnd < body.length && !isDelimiter(codeAt(body, nameEnd))) nameEnd++
    end = fieldEnd(body, nameEnd)
    if (end === start) continue
    if (done++ >= room) throw tooManyFields(maxFields, 'maxFields', start)
    const mayFit = nameEnd - start <= (maxNameLength + 1) * MAX_BYTES_PER_UNIT
    const name = mayFit ? decodePart(body, start, nameEnd, settings) : ''
    if (!mayFit || name.length > maxNameLength) throw nameTooLong(maxNameLength, start)
    const value = nameEnd < end ? decodePart(body, nameEnd + 1, end, settings) : settings.bare
    addTo(into, name, value, settings.shape)
  }
}

const isDelimiter = (code: number) => code === EQUALS || code === AMPERSAND

function decodePart(body: Body, from: number, to: number, { rule, charset }: FormSettings): string {
  if (from >= to) return ''
  let start = 0
  try {
    if (charset && typeof body !== 'string') return charset.decode(body, from, to, rule)
    start = from
    let part = slice(body, from, to)
    if (typeof part === 'string' && rule.flags & REPLACE) part = part.replace(/\p{Surrogate}/gu, '\ufffd')
    return charset ? charset.decode(part, 0, part.length, rule) : convertLong(part, rule)
  } catch (error) {
    throw asFormError(error, (offset) => start + offset)
  }
}

/** Where the field with this index starts. */
export function fieldOffset(body: Body, index: number): number {
  const source = plainBody(body)
  for (let start = 0, seen = 0; start < source.length; ) {
    const end = fieldEnd(source, start)
    if (end > start && seen++ === index) return start
    start = end + 1
  }
  return source.length
}

function fieldEnd(body: Body, start: number): number {
  if (typeof body === 'string') return indexOrEnd(body, '&', start)
  // Most fields are short, and a typed array's `indexOf` is slow to start.
  let at = start
  while (at < body.length && body[at] !== AMPERSAND) at++
  return at
}
