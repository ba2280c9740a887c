// A target has `generate(random)`, which makes a case as plain data; `run(codec, case)`, which gives
// its outcome on one build; and `judge(case, outcome)`, which throws if that outcome is wrong.
import { bytes, columns, into } from './bytes.ts'
import { edits, secrets } from './changes.ts'
import { formStreams, forms, nesting, requests, stringify } from './forms.ts'
import { junk } from './junk.ts'
import { map } from './map.ts'
import { names } from './names.ts'
import { qs, qsObjects, qsStringify, querystring } from './qs.ts'
import {
  csv,
  extract,
  json,
  jsonToForms,
  lines,
  log,
  logfmt,
  longRecords,
  parse,
  tsv,
  urlsInText,
} from './records.ts'
import { multipart, pairs, shapes } from './shapes.ts'
import { nodeStreams, webStreams } from './streams.ts'
import { arrays, charsets, decode, encode, lanes, uriFunctions } from './strings.ts'
import { tables } from './tables.ts'
import { threads } from './threads.ts'
import { templates, urls } from './urls.ts'
import { vectors } from './vectors.ts'

export const targets = {
  encode,
  decode,
  arrays,
  uriFunctions,
  lanes,
  charsets,
  bytes,
  into,
  columns,
  vectors,
  webStreams,
  nodeStreams,
  forms,
  nesting,
  shapes,
  pairs,
  multipart,
  names,
  formStreams,
  requests,
  stringify,
  qs,
  qsObjects,
  qsStringify,
  querystring,
  urls,
  templates,
  lines,
  csv,
  tsv,
  log,
  logfmt,
  json,
  parse,
  extract,
  urlsInText,
  jsonToForms,
  longRecords,
  map,
  tables,
  threads,
  secrets,
  edits,
  junk,
}
