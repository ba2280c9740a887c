// Server logs: https://www.w3.org/TR/WD-logfile.html
import { readDirective } from '../../twins/callbacks'
import { byteAt, find, findEither, findFar, pastLast, setWord, wordAt } from '../../twins/primitives'
import { BACKSLASH, LF, QUOTE, SPACE, TAB } from '../bytes/ascii'
import { letters, smallLetterAt } from '../bytes/characters'
import { FAILED } from '../bytes/faults'
import { endOf, startOf } from '../bytes/frames'
import { closingRequestQuote, hasHaproxyTime } from '../values/request'
import {
  closingBracket,
  closingQuote,
  isQuotedWord,
  openingQuote,
  opensBrackets,
  pastByteOrderMark,
  skipGaps,
  wordEnd,
} from '../values/words'
import { RecordKind, Trait, UNFINISHED } from './codes'
import { hasTrait } from './fields'
import { CHOICE, FIELDS, Field, IS_FOUND, Job, NAMED_CHOICE, Quoting, State } from './layout'
import { withoutCr } from './lines'
import { addLogField, findNamed } from './log-named'

export function scanLogLine(from: i32, end: i32, ended: boolean, frame: i32): i32 {
  // Skip ahead to a line that may hold a query, a directive or a backslash escape. This starts only once the field has
  // been found, since until then every line counts in deciding whether it is missing.
  if (hasTrait(Trait.NeedsQuery) && byteAt(IS_FOUND) !== 0) {
    const suspect = pastLast(from, findFar(from, end - 1, letters('?'), letters('#'), BACKSLASH), LF)
    if (suspect > from) return suspect
  }
  const lf = findFar(from, end, LF, LF, LF)
  if (lf === end && !ended) return UNFINISHED
  const to = lf < end ? withoutCr(lf) : end
  const next = lf < end ? lf + 1 : end
  // `cat` leaves the byte order mark of each file in place.
  const first = pastByteOrderMark(from)
  let text = from
  while (text < to && byteAt(text) === SPACE) text++
  if (text === to || byteAt(first) === letters('#')) {
    setWord(State.RecordKind, RecordKind.Blank)
    const mayBeDirective = smallLetterAt(first + 1) === letters('f')
    return mayBeDirective && readDirective(first, to) === FAILED ? FAILED : next
  }
  if (wordAt(CHOICE) >= 0) findColumns(from, to)
  if (wordAt(NAMED_CHOICE) >= 0 && findNamed(from, to, frame) === FAILED) return FAILED
  if (wordAt(State.FieldsEnd) > FIELDS + Field.Size) sortFields()
  return next
}

/** Puts the fields in the order of the line, each before any within it. They are few, and nearly in order already. */
function sortFields(): void {
  for (let last = FIELDS + Field.Size; last < wordAt(State.FieldsEnd); last += Field.Size) {
    for (let field = last; field > FIELDS && precedes(field, field - Field.Size); field -= Field.Size) {
      for (let at = field; at < field + Field.Size; at += 4) {
        const word = wordAt(at)
        setWord(at, wordAt(at - Field.Size))
        setWord(at - Field.Size, word)
      }
    }
  }
}

// @inline
function precedes(field: i32, other: i32): boolean {
  return startOf(field) === startOf(other) ? endOf(field) > endOf(other) : startOf(field) < startOf(other)
}

function findColumns(from: i32, to: i32): void {
  if (isTabbed(from, to)) splitAtTabs(from, to)
  else splitAtGaps(from, to, hasWordForEachName(from, to))
}

/** Whether a line's first tab stands outside quotes. */
function isTabbed(from: i32, to: i32): boolean {
  const tab = find(from, to, TAB)
  if (tab === to) return false
  for (let open = openingQuote(from, from, tab); open < tab; ) {
    const close = closingQuote(open, to)
    if (close > tab) return close === to
    open = openingQuote(from, close + 1, tab)
  }
  return true
}

function splitAtTabs(at: i32, to: i32): void {
  for (let column = 0, choice = CHOICE; at <= to && wordAt(choice) >= 0; column++) {
    const end = find(at, to, TAB)
    if (column === wordAt(choice)) choice = addLogField(choice, at, end, Quoting.Unquotable)
    at = end + 1
  }
}

/**
 * Whether the line has one word for each name in `#Fields`. IIS quotes nothing, so on such a line a quote or a bracket
 * that a client sent must not join words into one field.
 */
function hasWordForEachName(from: i32, to: i32): boolean {
  if (wordAt(Job.NameCount) === 0 || findEither(from, to, QUOTE, letters('[')) === to) return false
  let words = 0
  for (let at = skipGaps(from, to); at < to; at = skipGaps(wordEnd(at, to), to)) words++
  return words === wordAt(Job.NameCount)
}

/** Splits at spaces and tabs. Unless `byWords` is set, a field in quotes or brackets may contain them. */
function splitAtGaps(from: i32, to: i32, byWords: boolean): void {
  let at = from
  let quoted = 0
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
      if (quotesClose) close = closingRequestQuote(at, close, to)
    } else if (first === letters('[') && bracketsClose && opensBrackets(at, to)) {
      close = closingBracket(at, to)
      bracketsClose = close < to
    }
    const end = wordEnd(close < to ? close : at, to)
    if (column === wordAt(choice)) {
      const isBracketed = first === letters('[') && byteAt(end - 1) === letters(']')
      if (byWords && isQuotedWord(at, end)) close = end - 1
      if (first === QUOTE && close < to) {
        if (quoted === 0) quoted = hasHaproxyTime(from, at) ? Quoting.Hashed : Quoting.ServerEscaped
        choice = addLogField(choice, at + 1, close, quoted)
      } else choice = addLogField(choice, at, end, isBracketed ? Quoting.Bracketed : Quoting.Bare)
    }
    at = end
  }
}
