// The loop over records: a format finds each record's fields, and an action writes the output for them.
import { least, setWord, wordAt } from '../twins/primitives'
import { extract } from './actions/extract'
import { parse } from './actions/parse'
import { convertLine, cutLine } from './actions/pieces'
import { rewrite } from './actions/rewrite'
import { stringify } from './actions/stringify'
import { FAILED, Fault, fail } from './bytes/faults'
import { Kernel } from './bytes/layout'
import { append } from './bytes/output'
import { Action, OVERLONG, RecordKind, Trait, UNFINISHED } from './formats/codes'
import { hasTrait } from './formats/fields'
import { scan } from './formats/index'
import { checkInput, markInput } from './formats/input'
import { FIELDS, Job, OUTPUT_BATCH, RECORDS, State } from './formats/layout'
import { FRAMES } from './values/layout'

// With `run`, these are all that src/engine/records/ calls.
export { countCharacters, countLines, dropInput, markInput } from './formats/input'
export { sampleCell, sampleRow } from './formats/table'

/**
 * Converts records up to an unfinished or a faulty one, and sets ReadTo and WrittenTo to the end of the one before.
 * With `ended`, no more input will come. Returns true if it has stopped only because it has written enough.
 */
export function run(ended: boolean): boolean {
  const end = wordAt(State.InputEnd)
  const maxRecord = wordAt(Job.MaxRecord)
  const full = wordAt(Job.OutputArea) + OUTPUT_BATCH
  let from = RECORDS
  let out = wordAt(Job.OutputArea)
  /** A bit for each kind of record that has been met. */
  let kinds = 0
  checkInput()
  markInput()
  setWord(State.CopiedTo, from)
  while (out < full) {
    const awaitsLastPart = ended && wordAt(State.IsMidRecord) !== 0
    if (from === end && !awaitsLastPart) break
    if (wordAt(State.ResumeAt) === 0) setWord(State.FieldsEnd, FIELDS)
    setWord(State.RecordKind, RecordKind.Whole)

    // The scanner never sees past the limit on a record, so the result does not depend on how the input was chunked.
    const seen = least(end, from + maxRecord + 1)
    let next = scan(from, seen, ended && end - from <= maxRecord, FRAMES)
    if (next === OVERLONG) next = cutLine(from, out)
    if ((next === UNFINISHED ? seen : next) - from > maxRecord) fail(Fault.LongRecord, from)
    if (next < 0 || wordAt(Kernel.Fault) !== Fault.None) break
    setWord(State.ResumeAt, 0)

    const copied = wordAt(State.CopiedTo)
    const written = act(from, out)
    if (written === FAILED) {
      setWord(State.CopiedTo, copied)
      if (!hasTrait(Trait.ManyLines)) break
      // Try again a line at a time, because the lines before the faulty one must still be written.
      setWord(Job.Traits, wordAt(Job.Traits) & ~Trait.ManyLines)
      setWord(Kernel.Fault, Fault.None)
      continue
    }
    const kind = wordAt(State.RecordKind)
    kinds |= 1 << kind
    setWord(State.IsMidRecord, kind === RecordKind.Partial ? 1 : 0)
    out = written
    from = next
  }
  if (kinds & ~(1 << RecordKind.Blank)) setWord(State.HasRecords, 1)
  setWord(State.ReadTo, from)
  const rewrites = wordAt(Job.Action) === Action.Rewrite
  setWord(State.WrittenTo, rewrites ? append(wordAt(State.CopiedTo), from, out) : out)
  return out >= full
}

/** Writes what becomes of the record at `from`, which has been scanned. A new action needs a case here. */
// @inline
function act(from: i32, out: i32): i32 {
  switch (wordAt(Job.Action)) {
    case Action.Values:
      return convertLine(out, FRAMES)
    case Action.Parse:
      return parse(out, FRAMES)
    case Action.Stringify:
      return stringify(from, out, FRAMES)
    case Action.Extract:
      return extract(from, out, FRAMES)
    default:
      return rewrite(out, FRAMES)
  }
}
