// The loop over records: a format finds each record's fields, and an action writes the output for them.
import { least, setWord, wordAt } from '../../twins/primitives'
import { act } from '../actions/index'
import { scan } from '../formats/index'
import { ACTION_EDIT, FAILED, FAULT_LONG_RECORD, MANY_LINES, UNFINISHED } from './codes'
import { checkInput, markInput } from './input'
import { fail, hasTrait } from './job'
import { BLANK_RECORD, PARTIAL_RECORD, WHOLE_RECORD } from './kinds'
import {
  COPIED_TO,
  FAULT,
  FOUND_FIELDS,
  FOUND_FIELDS_END,
  HAS_RECORDS,
  INPUT_END,
  IS_MID_RECORD,
  JOB_ACTION,
  JOB_MAX_RECORD,
  JOB_TRAITS,
  OUTPUT_AREA,
  OUTPUT_BATCH,
  READ_TO,
  RECORD_KIND,
  RECORDS,
  RESUME_AT,
  WRITTEN_TO,
} from './layout'
import { append } from './output'

/**
 * Converts records up to an unfinished or a faulty one, and sets READ_TO and WRITTEN_TO to the end of the one before.
 * With `ended`, no more input will come. Returns true if it has stopped only because it has written enough.
 */
export function run(ended: boolean): boolean {
  const end = wordAt(INPUT_END)
  const maxRecord = wordAt(JOB_MAX_RECORD)
  const full = wordAt(OUTPUT_AREA) + OUTPUT_BATCH
  let from = RECORDS
  let out = wordAt(OUTPUT_AREA)
  /** A bit for each kind of record that has been met. */
  let kinds = 0
  checkInput()
  markInput()
  setWord(COPIED_TO, from)
  while (out < full) {
    const awaitsLastPart = ended && wordAt(IS_MID_RECORD) !== 0
    if (from === end && !awaitsLastPart) break
    if (wordAt(RESUME_AT) === 0) setWord(FOUND_FIELDS_END, FOUND_FIELDS)
    setWord(RECORD_KIND, WHOLE_RECORD)
    setWord(WRITTEN_TO, out)

    // The scanner never sees past the limit on a record, so the result does not depend on how the input was chunked.
    const seen = least(end, from + maxRecord + 1)
    const next = scan(from, seen, ended && end - from <= maxRecord)
    if ((next === UNFINISHED ? seen : next) - from > maxRecord) fail(FAULT_LONG_RECORD, from)
    if (next < 0 || wordAt(FAULT) !== 0) break
    setWord(RESUME_AT, 0)

    const copied = wordAt(COPIED_TO)
    const written = act(from, out)
    if (written === FAILED) {
      setWord(COPIED_TO, copied)
      if (!hasTrait(MANY_LINES)) break
      // Try again a line at a time, because the lines before the faulty one must still be written.
      setWord(JOB_TRAITS, wordAt(JOB_TRAITS) & ~MANY_LINES)
      setWord(FAULT, 0)
      continue
    }
    const kind = wordAt(RECORD_KIND)
    kinds |= 1 << kind
    setWord(IS_MID_RECORD, kind & PARTIAL_RECORD)
    out = written
    from = next
  }
  if (kinds & ~(1 << BLANK_RECORD)) setWord(HAS_RECORDS, 1)
  setWord(READ_TO, from)
  setWord(WRITTEN_TO, wordAt(JOB_ACTION) === ACTION_EDIT ? append(wordAt(COPIED_TO), from, out) : out)
  return out >= full
}
