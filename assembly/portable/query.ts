// Finds the request line, the URL and the query in a value, and splits the query into pairs.
import { areEqual, byteAt, find, findEither, isPlain, setWord, wordAt } from '../twins/primitives'
import { AMPERSAND, BACKSLASH, DOT, EQUALS, HASH, QUESTION_MARK, QUOTE, SLASH } from './ascii'
import { quotedEnd } from './formats/log-words'
import { FAILED, NAME_RULE } from './records/codes'
import { decodeValue } from './records/convert'
import { endOf, quotingOf, startOf, whichOf } from './records/fields'
import { flagsOf } from './records/job'
import { LOG_QUOTED } from './records/kinds'
import {
  COLUMN_NAME,
  COLUMN_NAME_LENGTH,
  COLUMN_SIZE,
  HAS_PARAM,
  IS_FORMLESS,
  JOB_COLUMNS_END,
  JOB_PARAMS,
  PARAM_STARTS,
  UNESCAPED_AREA,
} from './records/layout'
import { openValue, placeInField, placeInQuoted, unquote, valueEnd, valueStart } from './records/unquote'
import {
  findQuotedRequest,
  followsUsualTime,
  isInErrorLog,
  isRequestLine,
  schemeEnd,
  startsUrl,
  targetEnd,
  targetStart,
} from './request'

// What `openQuery` has found. A part that is absent starts at 0.
export let methodStart: i32 = 0
export let urlStart: i32 = 0
export let urlEnd: i32 = 0
/** Where the URL's query or fragment starts, with its delimiter. */
export let pathEnd: i32 = 0
export let queryStart: i32 = 0
export let queryEnd: i32 = 0
/** The request line that the value holds in quotes, as it is written. */
let quotedFrom: i32 = 0
let quotedTo: i32 = 0

/** Finds the query in a field's value, or returns FAILED. */
export function openQuery(field: i32): i32 {
  if (openValue(startOf(field), endOf(field), quotingOf(field)) === FAILED) return FAILED
  const from = valueStart
  const to = valueEnd
  methodStart = urlStart = queryStart = queryEnd = 0
  if (isRequestLine(from, to)) return openRequest(from)
  const quote = find(from, to, QUOTE)
  if (quote < to) {
    const open = findQuotedRequest(from, to)
    if (open < to) return openQuotedRequest(open + 1, quotedEnd)
    // This is a line of an access log whose request is malformed, so it has no query.
    if (followsUsualTime(from, quote)) return 0
  }

  if (from === to) return 0
  const colon = schemeEnd(from, to)
  const isUrl = startsUrl(from, colon, to) || isBareUrl(from, to)
  // A scheme without `//`: `mailto:a@h.example` has one, and `h.example:443` does not.
  const hasScheme = !isUrl && colon > from && find(from, colon, DOT) === colon
  if (isUrl || hasScheme) {
    urlStart = from
    urlEnd = to
    pathEnd = findEither(from, to, QUESTION_MARK, HASH)
  }
  if (isUrl && pathEnd < to && byteAt(pathEnd) === QUESTION_MARK) {
    queryStart = pathEnd + 1
    queryEnd = find(queryStart, to, HASH)
  } else if (!isUrl && byteAt(IS_FORMLESS + whichOf(field)) === 0) {
    queryStart = from
    queryEnd = to
  }
  return 0
}

/** A URL without its scheme has a `?` before any `=` or `&`, or has a `/` and no `=`. */
// @inline
function isBareUrl(from: i32, to: i32): boolean {
  const first = findEither(from, to, QUESTION_MARK, EQUALS)
  if (first < to && byteAt(first) === EQUALS) return false
  if (first < to && find(from, first, AMPERSAND) === first) return true
  return find(first, to, EQUALS) === to && find(from, to, SLASH) < to
}

/** A client sends no fragment, so in a request a `#` is data. */
// @inline
function openRequest(from: i32): i32 {
  methodStart = from
  urlStart = targetStart
  urlEnd = targetEnd
  pathEnd = find(urlStart, urlEnd, QUESTION_MARK)
  if (pathEnd < urlEnd) {
    queryStart = pathEnd + 1
    queryEnd = urlEnd
  }
  return 0
}

function openQuotedRequest(from: i32, to: i32): i32 {
  if (isInErrorLog(valueStart, from - 1) || find(from, to, BACKSLASH) === to) return openRequest(from)
  const line = wordAt(UNESCAPED_AREA)
  quotedFrom = from
  quotedTo = to
  isRequestLine(line, unquote(from, to, LOG_QUOTED, line, false))
  return openRequest(line)
}

/** Changes FAULT_AT from an address in the unescaped value to the matching address in the input. Returns FAILED. */
export function placeInQuery(field: i32): i32 {
  placeInQuoted(quotedFrom, quotedTo, LOG_QUOTED, wordAt(UNESCAPED_AREA))
  return placeInField(startOf(field), endOf(field), quotingOf(field))
}

// The pair that `nextPair` has found: https://url.spec.whatwg.org/#urlencoded-parsing
export let nameStart: i32 = 0
export let nameEnd: i32 = 0
/** Where its value starts. Without a `=`, that is its end. */
export let pairValue: i32 = 0
export let pairEnd: i32 = 0

/** Finds the next pair from `at` on. With `onlyWanted`, it skips pairs whose first byte rules out every wanted name. */
// @inline
export function nextPair(at: i32, onlyWanted: boolean): boolean {
  for (let end = at; at < queryEnd; at = end + 1) {
    end = find(at, queryEnd, AMPERSAND)
    if (end === at || (onlyWanted && byteAt(PARAM_STARTS + byteAt(at)) === 0)) continue
    const equals = find(at, end, EQUALS)
    nameStart = at
    nameEnd = equals
    pairValue = equals < end ? equals + 1 : end
    pairEnd = end
    return true
  }
  return false
}

/** The column that asks for the current pair's name, or 0, or FAILED. It may use `out` as scratch space. */
export function wantedColumn(out: i32): i32 {
  const isEscaped = !isPlain(nameStart, nameEnd, flagsOf(NAME_RULE))
  const name = isEscaped ? out : nameStart
  const end = isEscaped ? decodeValue(nameStart, nameEnd, out, NAME_RULE) : nameEnd
  if (end === FAILED) return FAILED
  for (let column = wordAt(JOB_PARAMS); column < wordAt(JOB_COLUMNS_END); column += COLUMN_SIZE) {
    const length = wordAt(column + COLUMN_NAME_LENGTH)
    if (length !== end - name || !areEqual(name, wordAt(column + COLUMN_NAME), length)) continue
    setWord(HAS_PARAM, 1)
    return column
  }
  return 0
}
