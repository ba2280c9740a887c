// The fast way to a form's fields: the form kernel, a window at a time.
import { nextCut } from '../codec/cuts.ts'
import { byteLength } from '../codec/options/arguments.ts'
import { slice } from '../codec/source.ts'
import { WINDOW } from '../engine/flags.ts'
import { splitForm } from '../engine/pieces.ts'
import { addTo, type Body, plainBody, type Target } from './fields.ts'
import type { FormSettings } from './settings.ts'
import { omits } from './shape.ts'

/**
 * Adds up to `room` fields to a list or an empty form. Returns undefined when done. If it stops at a field that may be
 * faulty, it returns how many it has added.
 */
export function readWindows(body: Body, settings: FormSettings, into: Target, room: number) {
  const length = typeof body === 'string' ? body.length : byteLength(body, 'A form that is not a string')
  if (settings.charset) return 0
  if (length > WINDOW) return readMany(plainBody(body), settings, into, room)
  const pieces = splitForm(body, length, settings.rule)
  if (!pieces) return 0
  for (let count = 0; !pieces.isLast; ) {
    pieces.advance()
    const name = pieces.name()
    const value = pieces.value()
    if (value === undefined && name === '') continue
    if (count++ >= room || name.length > settings.maxNameLength) return count - 1
    if (!Array.isArray(into) && pieces.hasNewName() && !omits(settings.shape, value ?? ''))
      into[name] = value ?? ''
    else addTo(into, name, value ?? '', settings.shape)
  }
}

/** For a body of several windows, where a field can span two. One loop for both cases would slow short forms by 3%. */
function readMany(body: Body, { rule, maxNameLength, shape }: FormSettings, into: Target, room: number) {
  let count = 0
  let name = ''
  let value: string | undefined
  for (let from = 0, to: number; from < body.length; from = to) {
    to = nextCut(body, from, body.length, WINDOW, rule)
    const pieces = splitForm(slice(body, from, to), to - from, rule)
    if (!pieces) return count
    while (!pieces.isLast) {
      pieces.advance()
      if (value === undefined) name += pieces.name()
      value = value === undefined ? pieces.value() : value + pieces.whole()
      if (name.length > maxNameLength) return count
      if ((pieces.isLast && to < body.length) || (value === undefined && name === '')) continue
      if (count++ >= room) return count - 1
      addTo(into, name, value ?? '', shape)
      name = ''
      value = undefined
    }
  }
}
