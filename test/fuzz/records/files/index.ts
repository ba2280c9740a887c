// Random files of each format. Each gives its `rows`, the `names` of fields to choose, and any `head` and `settings`.
import { json } from './json.ts'
import { log } from './log.ts'
import { logfmt } from './logfmt.ts'
import { type Makers, rowsOf } from './makers.ts'
import { csv, tsv } from './table.ts'

function lines(makers: Makers) {
  return { rows: rowsOf(makers, () => makers.value().replaceAll('\n', makers.random.pick(['', '\0']))) }
}

export const FORMATS = { lines, csv, tsv, log, logfmt, json }
