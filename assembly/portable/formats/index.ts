// Dispatches to the job's format. A new format needs a case in both switches.
import { wordAt } from '../../twins/primitives'
import { FORMAT_JSON, FORMAT_LOG, FORMAT_TABLE } from '../records/codes'
import { convert } from '../records/convert'
import { JOB_FORMAT } from '../records/layout'
import { scanJson } from './json'
import { rewriteString } from './json-writer'
import { scanLine } from './lines'
import { scanLogLine } from './log'
import { rewriteLogField } from './log-writer'
import { rewriteCell, scanRow } from './table'

/**
 * Lists the chosen fields of the record at `from`, and returns its end, UNFINISHED or FAILED. It may look as far as
 * `end`. With `ended`, the input stops there.
 */
// @inline
export function scan(from: i32, end: i32, ended: boolean): i32 {
  switch (wordAt(JOB_FORMAT)) {
    case FORMAT_TABLE:
      return scanRow(from, end, ended)
    case FORMAT_LOG:
      return scanLogLine(from, end, ended)
    case FORMAT_JSON:
      return scanJson(from, end, ended)
    default:
      return scanLine(from, end, ended)
  }
}

/** Writes what takes the place of a field's span. Returns the end of the output, or FAILED. */
// @inline
export function rewrite(start: i32, end: i32, quoting: i32, out: i32): i32 {
  switch (wordAt(JOB_FORMAT)) {
    case FORMAT_TABLE:
      return rewriteCell(start, end, quoting, out)
    case FORMAT_LOG:
      return rewriteLogField(start, end, quoting, out)
    case FORMAT_JSON:
      return rewriteString(start, end, quoting, out)
    default:
      return convert(start, end, out)
  }
}
