// Dispatches to the job's format. A new format needs a case in both switches.
import { wordAt } from '../../twins/primitives'
import { Format } from './codes'
import { scanJson } from './json'
import { writeString } from './json-strings'
import { Job } from './layout'
import { scanLine, writeLine } from './lines'
import { scanLogLine } from './log'
import { writeLogField } from './log-writer'
import { scanLogfmt, writeLogfmtValue } from './logfmt'
import { scanRow } from './table'
import { writeCell } from './table-writer'

/** Lists the chosen fields of the record at `from`, and returns its end. It may look as far as `end`. */
// @inline
export function scan(from: i32, end: i32, ended: boolean, frame: i32): i32 {
  switch (wordAt(Job.Format)) {
    case Format.Table:
      return scanRow(from, end, ended, frame)
    case Format.Log:
      return scanLogLine(from, end, ended, frame)
    case Format.Logfmt:
      return scanLogfmt(from, end, ended)
    case Format.Json:
      return scanJson(from, end, ended, frame)
    default:
      return scanLine(from, end, ended)
  }
}

/** Makes the result at `out`, of a field's whole `value`, fit to take the field's place. Returns its end, or FAILED. */
// @inline
export function writeBack(field: i32, value: i32, out: i32, written: i32): i32 {
  switch (wordAt(Job.Format)) {
    case Format.Table:
      return writeCell(field, value, out, written)
    case Format.Log:
      return writeLogField(field, out, written)
    case Format.Logfmt:
      return writeLogfmtValue(field, value, out, written)
    case Format.Json:
      return writeString(field, value, out, written)
    default:
      return writeLine(field, out, written)
  }
}
