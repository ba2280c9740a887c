// Server logs: https://www.w3.org/TR/WD-logfile.html
import { readDirective } from '../../twins/host'
import { byteAt, find, findEither, findFar, pastLast, setWord, wordAt } from '../../twins/primitives'
import { BACKSLASH, CLOSE_BRACKET, HASH, LF, OPEN_BRACKET, QUESTION_MARK, QUOTE, SPACE, TAB } from '../ascii'
import { FAILED, NEEDS_QUERY, UNFINISHED } from '../records/codes'
import { startOf } from '../records/fields'
import { hasTrait } from '../records/job'
import { BARE, BLANK_RECORD, BRACKETED, LOG_QUOTED, UNQUOTABLE } from '../records/kinds'
import {
  CHOICE,
  FIELD_SIZE,
  FOUND_FIELDS,
  FOUND_FIELDS_END,
  IS_FOUND,
  JOB_NAME_COUNT,
  NAMED_CHOICE,
  RECORD_KIND,
} from '../records/layout'
import { withoutCr } from './lines'
import { findNamed } from './log-named'
import {
  addLogField as add,
  closingBracket,
  closingQuote,
  isQuotedWord,
  nextQuoted,
  opensBrackets,
  quotedEnd,
  skipGaps,
  wordEnd,
} from './log-words'

const BYTE_ORDER_MARK = 0xbfbbef

export function scanLogLine(from: i32, end: i32, ended: boolean): i32 {
  // Skip ahead to a line that may hold a query, a directive or a backslash escape. This starts only once the field has
  // been found, since until then every line counts in deciding whether it is missing.
  if (hasTrait(NEEDS_QUERY) && byteAt(IS_FOUND) !== 0) {
    const suspect = pastLast(from, findFar(from, end - 1, QUESTION_MARK, HASH, BACKSLASH), LF)
    if (suspect > from) return suspect
  }
  const lf = findFar(from, end, LF, LF, LF)
  if (lf === end && !ended) return UNFINISHED
  const to = lf < end ? withoutCr(from, lf) : end
  const next = lf < end ? lf + 1 : end
  // `cat` leaves the byte order mark of each file in place.
  const first = (wordAt(from) & 0xffffff) === BYTE_ORDER_MARK ? from + 3 : from
  let text = from
  while (text < to && byteAt(text) === SPACE) text++
  if (text === to || byteAt(first) === HASH) {
    setWord(RECORD_KIND, BLANK_RECORD)
    const mayBeDirective = text < to && (byteAt(first + 1) | 0x20) === 0x66
    return mayBeDirective && readDirective(first, to) === FAILED ? FAILED : next
  }
  if (wordAt(CHOICE) >= 0) findColumns(from, to)
  if (wordAt(NAMED_CHOICE) >= 0 && findNamed(from, to) === FAILED) return FAILED
  if (wordAt(FOUND_FIELDS_END) > FOUND_FIELDS + FIELD_SIZE) sortFields()
  return next
}

/** Puts the fields in the order of the line. They are few, and nearly in order already. */
function sortFields(): void {
  for (let last = FOUND_FIELDS + FIELD_SIZE; last < wordAt(FOUND_FIELDS_END); last += FIELD_SIZE) {
    for (
      let field = last;
      field > FOUND_FIELDS && startOf(field) < startOf(field - FIELD_SIZE);
      field -= FIELD_SIZE
    ) {
      for (let at = field; at < field + FIELD_SIZE; at += 4) {
        const word = wordAt(at)
        setWord(at, wordAt(at - FIELD_SIZE))
        setWord(at - FIELD_SIZE, word)
      }
    }
  }
}

function findColumns(from: i32, to: i32): void {
  if (isTabbed(from, to)) splitAtTabs(from, to)
  else splitAtGaps(from, to, hasWordForEachName(from, to))
}

/** Whether a line's first tab stands outside quotes. */
function isTabbed(from: i32, to: i32): boolean {
  const tab = find(from, to, TAB)
  if (tab === to) return false
  if (find(from, tab, QUOTE) === tab) return true
  let open = nextQuoted(from, from, to)
  while (quotedEnd < tab) open = nextQuoted(from, quotedEnd + 1, to)
  return open > tab
}

function splitAtTabs(at: i32, to: i32): void {
  for (let column = 0, choice = CHOICE; at <= to && wordAt(choice) >= 0; column++) {
    const end = find(at, to, TAB)
    if (column === wordAt(choice)) choice = add(choice, at, end, UNQUOTABLE)
    at = end + 1
  }
}

/**
 * Whether the line has one word for each name in `#Fields`. IIS quotes nothing, so on such a line a quote or a bracket
 * that a client sent must not join words into one field.
 */
function hasWordForEachName(from: i32, to: i32): boolean {
  if (wordAt(JOB_NAME_COUNT) === 0 || findEither(from, to, QUOTE, OPEN_BRACKET) === to) return false
  let words = 0
  for (let at = skipGaps(from, to); at < to; at = skipGaps(wordEnd(at, to), to)) words++
  return words === wordAt(JOB_NAME_COUNT)
}

/** Splits at spaces and tabs. Unless `byWords` is set, a field in quotes or brackets may contain them. */
function splitAtGaps(at: i32, to: i32, byWords: boolean): void {
  // A search for a closing quote or bracket is not repeated once it has failed, so a line takes linear time.
  let quotesClose = !byWords
  let bracketsClose = !byWords
  for (let column = 0, choice = CHOICE; wordAt(choice) >= 0; column++) {
    at = skipGaps(at, to)
    if (at === to) break
    const first = byteAt(at)
    let close = to
    if (first === QUOTE && quotesClose) {
      close = closingQuote(at, to)
      quotesClose = close < to
    } else if (first === OPEN_BRACKET && bracketsClose && opensBrackets(at, to)) {
      close = closingBracket(at, to)
      bracketsClose = close < to
    }
    const end = wordEnd(close < to ? close : at, to)
    if (column === wordAt(choice)) {
      const last = byteAt(end - 1)
      if (byWords && isQuotedWord(at, end)) close = end - 1
      if (first === QUOTE && close < to) choice = add(choice, at + 1, close, LOG_QUOTED)
      else choice = add(choice, at, end, first === OPEN_BRACKET && last === CLOSE_BRACKET ? BRACKETED : BARE)
    }
    at = end
  }
}
