// The record kernels: see src/engine/records.ts. They find a record's chosen fields, convert them and copy the
// rest. At a record that is irregular or unfinished they stop, and src/records/ takes that one.
import { DECLINED } from '../layout'
import { buildTables } from '../tables'
import { isUtf8 } from '../validate'
import { CHECKS_INPUT, FORMAT_JSON, FORMAT_LINES, FORMAT_LOG, FORMAT_TABLE, WRITE_RECORDS, WRITE_VALUES } from './flags'
import { scanJson } from './json'
import { FOUND, LONGEST_VALUE, READ, RECORDS, RESULTS, SPANS, SPANS_END, UNQUOTED } from './layout'
import { scanLine, scanLog } from './lines'
import { findMarks } from './marks'
import { writeQuery } from './query'
import { byteAt, copy, LF, put } from './search'
import { nextSuspect, shouldSieve } from './sieve'
import { ESCAPED, Job, Record, startRecord } from './state'
import { scanRow } from './table'
import { convert, encode, holdsSpecial, isEncodingAll, rewrite, staysAsItIs, unquote } from './value'

buildTables()

export function setFormat(format: i32, traits: i32, separator: i32, choices: i32, maxRecord: i32): void {
  Job.format = format
  Job.traits = traits
  Job.separator = separator
  Job.choices = choices
  Job.maxRecord = maxRecord
  Job.hasFound = false
  Job.sieves = false
}

export function setAction(action: i32, passes: i32, terminator: i32, paramLength: i32): void {
  Job.action = action
  Job.passes = passes
  Job.terminator = terminator
  Job.paramLength = paramLength
}

/** Prepares the bytes that have been put in RECORDS. */
export function prepare(length: i32): void {
  let end = RECORDS + length
  Job.end = end
  store<u8>(end, Job.format == FORMAT_LINES ? Job.separator : LF)
  Job.sieves = shouldSieve(length)
  if (!Job.sieves) findMarks(RECORDS, end)
  // A window can end within a character, but no whole record does.
  while (end > RECORDS && byteAt(end - 1) >= 0x80) end--
  Job.checksValues = (Job.traits & CHECKS_INPUT) != 0 && !isUtf8(RECORDS, end)
}

/** Takes the records from an offset in RECORDS on. Returns the number of bytes in RESULTS, and sets READ and FOUND. */
export function run(start: i32): i32 {
  Record.found = 0
  let from = RECORDS + start
  let out = RESULTS
  // Unchanged input waits from here on, to be copied in one go.
  let copied = from
  const onlyEncodes = isEncodingAll()
  while (true) {
    if (Job.sieves) copied = from = nextSuspect(from)
    const next = scan(from)
    if (next == DECLINED) break
    let written = out
    let done = copied
    if (Job.action != WRITE_RECORDS) {
      written = writeValues(out)
      done = next
    } else {
      for (let span = SPANS; span < Record.spansEnd && written != DECLINED; span += 12) {
        const first = load<i32>(span)
        const last = load<i32>(span, 4)
        const kind = load<i32>(span, 8)
        if (first == last || (kind != ESCAPED && staysAsItIs(first, last))) continue
        if (last - first > LONGEST_VALUE) written = DECLINED
        else if (onlyEncodes && kind != ESCAPED) written = encode(first, last, copy(done, first, written))
        else written = rewrite(first, last, kind, copy(done, first, written))
        done = last
      }
    }
    if (written == DECLINED) break
    out = written
    copied = done
    from = next
  }
  if (Record.found) Job.hasFound = true
  store<i32>(READ, from - RECORDS - start)
  store<i32>(FOUND, Record.found)
  return copy(copied, from, out) - RESULTS
}

/** Lists the chosen fields of a record in SPANS, and returns its end. */
@inline function scan(from: i32): i32 {
  startRecord()
  const format = Job.format
  const next = format == FORMAT_TABLE ? scanRow(from) : format == FORMAT_LOG ? scanLog(from) : format == FORMAT_JSON ? scanJson(from) : scanLine(from)
  return next > Job.end || next - from > Job.maxRecord || Record.spansEnd > SPANS_END ? DECLINED : next
}

function writeValues(out: i32): i32 {
  if (Record.spansEnd == SPANS) return Record.isBlank ? out : writeQuery(RECORDS, RECORDS, out)
  for (let span = SPANS; span < Record.spansEnd; span += 12) {
    let from = load<i32>(span)
    let to = load<i32>(span, 4)
    if (to - from > LONGEST_VALUE) return DECLINED
    if (load<i32>(span, 8) == ESCAPED) {
      to = unquote(from, to)
      from = UNQUOTED
      if (to == DECLINED) return DECLINED
    }
    const end = Job.action == WRITE_VALUES ? convert(from, to, out) : writeQuery(from, to, out)
    if (end == DECLINED || (Job.action == WRITE_VALUES && holdsSpecial(out, end))) return DECLINED
    out = Job.action == WRITE_VALUES ? put(end, Job.terminator) : end
  }
  return out
}
