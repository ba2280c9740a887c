// The action behind the commands `encode`, `decode` and `show`.
import { findInSet, setWord, wordAt } from '../../twins/primitives'
import { STRICT } from '../flags'
import { rewrite } from '../formats/index'
import { FAILED, FAULT_SPLITS_AT_NUL, HAS_SPECIALS, VALUE_RULE } from '../records/codes'
import { convert, staysAsItIs } from '../records/convert'
import { endOf, quotingOf, startOf } from '../records/fields'
import { fail, flagsOf, hasTrait } from '../records/job'
import { BACKSLASHED, PARTIAL_RECORD } from '../records/kinds'
import {
  COPIED_TO,
  FIELD_SIZE,
  FOUND_FIELDS,
  FOUND_FIELDS_END,
  JOB_TERMINATOR,
  RECORD_KIND,
  SPECIALS,
} from '../records/layout'
import { append, put } from '../records/output'
import { AS_PERCENT, escapeLast } from '../records/requote'

/** Converts the chosen fields, and copies every other byte. */
// @inline
export function edit(out: i32): i32 {
  for (let field = FOUND_FIELDS; field < wordAt(FOUND_FIELDS_END); field += FIELD_SIZE) {
    const start = startOf(field)
    const end = endOf(field)
    const quoting = quotingOf(field)
    // A field that was chosen twice is converted once.
    const isDone = start === end || start < wordAt(COPIED_TO)
    if (isDone || quoting > BACKSLASHED) continue
    if (quoting !== BACKSLASHED && staysAsItIs(start, end)) continue
    out = rewrite(start, end, quoting, append(wordAt(COPIED_TO), start, out))
    if (out === FAILED) break
    setWord(COPIED_TO, end)
  }
  return out
}

/** Converts a line's value, and ends it in the job's terminator. */
export function writeValue(out: i32): i32 {
  const from = startOf(FOUND_FIELDS)
  const to = endOf(FOUND_FIELDS)
  // The codec catches an escaped NUL, but not a raw one, which would also split the result in two.
  const nul = hasTrait(HAS_SPECIALS) ? findInSet(from, to, SPECIALS) : to
  if (nul < to && flagsOf(VALUE_RULE) & STRICT) return fail(FAULT_SPLITS_AT_NUL, nul)
  let end = convert(from, to, out)
  if (end === FAILED) return FAILED
  if (nul < to) end = escapeLast(out, end, AS_PERCENT)
  return wordAt(RECORD_KIND) === PARTIAL_RECORD ? end : put(end, wordAt(JOB_TERMINATOR))
}
