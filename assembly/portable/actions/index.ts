// Dispatches to the job's action. A new action needs a case here.
import { wordAt } from '../../twins/primitives'
import { ACTION_EXTRACT, ACTION_PARSE, ACTION_STRINGIFY, ACTION_VALUES } from '../records/codes'
import { JOB_ACTION } from '../records/layout'
import { edit, writeValue } from './edit'
import { extract } from './extract'
import { parse } from './parse'
import { stringify } from './stringify'

/** Writes what becomes of the record at `from`, which has been scanned. Returns the end of the output, or FAILED. */
// @inline
export function act(from: i32, out: i32): i32 {
  switch (wordAt(JOB_ACTION)) {
    case ACTION_VALUES:
      return writeValue(out)
    case ACTION_PARSE:
      return parse(out)
    case ACTION_STRINGIFY:
      return stringify(from, out)
    case ACTION_EXTRACT:
      return extract(from, out)
    default:
      return edit(out)
  }
}
