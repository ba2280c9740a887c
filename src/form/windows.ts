// The fast way to a form's fields: the form kernel, a window at a time.
import { nextCut } from '../codec/cuts.ts'
import { byteLength } from '../codec/options/arguments.ts'
import { slice } from '../codec/source.ts'
import { WINDOW } from '../engine/flags.ts'
import { splitForm } from '../engine/pieces.ts'
import { addField, type Body, plainBody, type Target } from './fields.ts'
import type { FormSettings } from './settings.ts'
import { omits } from './shape.ts'

/**
 * Adds up to `room` fields to a list or an empty form. Returns undefined when done. If it stops at a field that may be
 * faulty, it returns how many it has added.
 */
export function readWindows(body: Body, settings: FormSettings, into: Target, room: number) {
  const length = typeof body === 'string' ? body.length : byteLength(body, 'A form that is not a string')
  if (settings.charset) return 0
  const { rule, maxNameLength, shape, bare } = settings
  const isOneWindow = length <= WINDOW
  const source = isOneWindow ? body : plainBody(body)
  // A field can span windows, so these outlast one.
  let name = ''
  let value: string | undefined
  for (let count = 0, from = 0, to: number; from < length; from = to) {
    to = isOneWindow ? length : nextCut(source, from, length, WINDOW, rule)
    const pieces = splitForm(isOneWindow ? source : slice(source, from, to), to - from, rule)
    if (!pieces) return count
    while (!pieces.isLast) {
      pieces.advance()
      if (value === undefined) {
        name += pieces.name()
        value = pieces.value()
      } else value += pieces.whole()
      if (name.length > maxNameLength) return count
      if ((to < length && pieces.isLast) || (value === undefined && name === '')) continue
      if (count++ >= room) return count - 1
      const text = value ?? bare
      if (Array.isArray(into)) into.push(name, text)
      else if (isOneWindow && pieces.hasNewName() && !omits(shape, text)) into[name] = text
      else addField(into, name, text, shape)
      name = ''
      value = undefined
    }
  }
}
