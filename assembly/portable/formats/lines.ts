// Input without fields. A value is a line, the text before a NUL, or the whole input.
import { byteAt, find, least, pastLast, wordAt } from '../../twins/primitives'
import { CR, LF } from '../bytes/ascii'
import { Fault, fail } from '../bytes/faults'
import { startOf } from '../bytes/frames'
import { holdsSpecial } from '../values/respell'
import { OVERLONG, Trait, UNFINISHED } from './codes'
import { addField, hasTrait } from './fields'
import { Job, Quoting } from './layout'

export function scanLine(from: i32, end: i32, ended: boolean): i32 {
  const separator = wordAt(Job.Separator)
  const tooFar = from + wordAt(Job.PartSize) + 1
  const limit = least(end, tooFar)
  const stop = separator < 0 ? limit : find(from, limit, separator)
  if (stop === tooFar) return OVERLONG
  if (stop === limit && !ended) return UNFINISHED
  if (stop < limit && !hasTrait(Trait.ManyLines)) {
    addField(from, withoutCr(stop), Quoting.Unquotable, 0)
    return stop + 1
  }
  const last = stop < limit ? pastLast(stop + 1, least(limit, from + wordAt(Job.MaxRecord)), LF) : stop
  addField(from, last, Quoting.Unquotable, 0)
  return last
}

/** The end of a line's text, without the CR of a CRLF. `stop` is the address of its separator. */
// @inline
export function withoutCr(stop: i32): i32 {
  return byteAt(stop) === LF && byteAt(stop - 1) === CR ? stop - 1 : stop
}

export function writeLine(field: i32, out: i32, written: i32): i32 {
  return holdsSpecial(out, written) ? fail(Fault.SplitsField, startOf(field)) : written
}
