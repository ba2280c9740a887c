// The formats. A new one is a row here, a scanner in assembly/portable/formats/, and the Reader that sets it up.
import type { Job } from '../job.ts'
import type { Writer } from '../writers/writer.ts'
import { jsonReader } from './json.ts'
import { lineReader } from './lines.ts'
import { logReader } from './log.ts'
import { logfmtReader } from './logfmt.ts'
import type { Reader } from './reader.ts'
import { tableReader } from './table/reader.ts'

export const READERS: Record<Job['format'], (job: Job, writer: Writer) => Reader> = {
  lines: lineReader,
  csv: tableReader,
  tsv: tableReader,
  log: logReader,
  logfmt: logfmtReader,
  json: jsonReader,
}
