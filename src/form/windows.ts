// The fast way to a form's fields: the form kernel, a window at a time.
import { nextCut } from '../codec/cuts.ts'
import { byteLength, plainBytes } from '../codec/options/arguments.ts'
import { slice } from '../codec/source.ts'
import { WINDOW } from '../engine/flags.ts'
import { splitForm } from '../engine/pieces.ts'
import { addField, type Body, type Fields, type FlatForm } from './fields.ts'
import type { FormSettings } from './settings.ts'

/** Adds up to `room` fields to a list or to an empty form. Returns false if it stopped before a field that may be at fault. */
export function readWindows(
  body: Body,
  settings: FormSettings,
  into: Fields | FlatForm,
  room: number,
): boolean {
  const length = typeof body === 'string' ? body.length : byteLength(body, 'A form that is not a string')
  if (settings.charset) return false
  if (length > WINDOW)
    return readMany(typeof body === 'string' ? body : plainBytes(body, 'The form'), settings, into, room)

  const pieces = splitForm(body, length, settings.rule)
  if (!pieces) return false
  for (;;) {
    pieces.advance()
    const name = pieces.name()
    const value = pieces.value()
    if (value !== undefined || name !== '') {
      if (room-- <= 0 || name.length > settings.maxNameLength) return false
      if (!Array.isArray(into) && pieces.hasNewName()) into[name] = value ?? ''
      else add(into, name, value ?? '')
    }
    if (pieces.isLast) return true
  }
}

/** A window's last field goes on in the first piece of the next. */
function readMany(
  body: Body,
  { rule, maxNameLength }: FormSettings,
  into: Fields | FlatForm,
  room: number,
): boolean {
  let name = ''
  let value: string | undefined
  for (let from = 0, to: number; from < body.length; from = to) {
    to = nextCut(body, from, body.length, WINDOW, rule)
    const pieces = splitForm(slice(body, from, to), to - from, rule)
    if (!pieces) return false
    for (;;) {
      pieces.advance()
      if (value === undefined) name += pieces.name()
      value = value === undefined ? pieces.value() : value + pieces.whole()
      if (name.length > maxNameLength) return false
      if (pieces.isLast && to < body.length) break
      if (value !== undefined || name !== '') {
        if (room-- <= 0) return false
        add(into, name, value ?? '')
      }
      if (pieces.isLast) break
      name = ''
      value = undefined
    }
  }
  return true
}

function add(into: Fields | FlatForm, name: string, value: string): void {
  if (Array.isArray(into)) into.push(name, value)
  else addField(into, name, value)
}
