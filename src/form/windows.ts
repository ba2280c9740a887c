// The fast way to a form's fields: the form kernel, a window at a time.
import { nextCut } from '../codec/cuts.ts'
import { byteLength } from '../codec/options/arguments.ts'
import { slice } from '../codec/source.ts'
import { WINDOW } from '../engine/flags.ts'
import { splitForm } from '../engine/pieces.ts'
import { addTo, type Body, plainBody, type Target } from './fields.ts'
import type { FormSettings } from './settings.ts'

/** Adds up to `room` fields to a list or to an empty form. If it stops before one that may be at fault, it gives their count. */
export function readWindows(given: Body, settings: FormSettings, into: Target, room: number) {
  const length = typeof given === 'string' ? given.length : byteLength(given, 'A form that is not a string')
  if (settings.charset) return 0
  const isLong = length > WINDOW
  const body = isLong ? plainBody(given) : given
  let count = 0
  // A window's last field goes on in the first piece of the next.
  let name = ''
  let value: string | undefined
  for (let from = 0, to: number; from < length; from = to) {
    to = isLong ? nextCut(body, from, length, WINDOW, settings.rule) : length
    const pieces = splitForm(isLong ? slice(body, from, to) : body, to - from, settings.rule)
    if (!pieces) return count
    do {
      pieces.advance()
      if (value === undefined) name = name === '' ? pieces.name() : name + pieces.name()
      value = value === undefined ? pieces.value() : value + pieces.whole()
      if (name.length > settings.maxNameLength) return count
      if (pieces.isLast && to < length) break
      if (value === undefined && name === '') continue
      if (count >= room) return count
      if (!isLong && !Array.isArray(into) && pieces.hasNewName()) into[name] = value ?? ''
      else addTo(into, name, value ?? '')
      count++
      name = ''
      value = undefined
    } while (!pieces.isLast)
  }
  return undefined
}
