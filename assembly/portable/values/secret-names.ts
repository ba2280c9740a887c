// Whether the name of a parameter is one that `redact` masks.
import { copyPlain, findEither, setWord, wordAt } from '../../twins/primitives'
import { SPACE } from '../bytes/ascii'
import { letters } from '../bytes/characters'
import { PLUS } from '../bytes/flags'
import { endOf } from '../bytes/frames'
import { put, reserve } from '../bytes/output'
import { putPoint } from '../bytes/utf8'
import { Edits, Pattern } from './layout'
import { lettersOf, matches, mayBeChosen, mayMatch } from './patterns'
import { readSign, UNIT } from './signs'

/** Writes a name with every layer of escapes undone, and returns its end. */
// @inline
export function decodeName(from: i32, to: i32, out: i32, sign: i32): i32 {
  const plain = copyPlain(from, to, reserve(out, to - from), PLUS)
  return plain === to - from ? out + plain : decodeRest(from + plain, to, out + plain, sign)
}

function decodeRest(at: i32, to: i32, out: i32, sign: i32): i32 {
  for (; at < to; at = endOf(sign)) {
    const code = readSign(at, to, sign)
    const isSpace = code === letters('+') && endOf(sign) === at + 1
    out = code >= UNIT ? putPoint(out, code - UNIT) : put(out, isSpace ? SPACE : code)
  }
  return out
}

/** The first pattern that makes a name secret, or 0. */
// @inline
export function secretPattern(from: i32, to: i32): i32 {
  return mayBeChosen(from, to) ? firstUnspared(from, to) : 0
}

function firstUnspared(from: i32, to: i32): i32 {
  const chosen = wordAt(Edits.Chosen)
  const end = wordAt(Edits.PatternsEnd)
  const pattern = firstMatch(chosen, end, from, to)
  return pattern < end && firstMatch(wordAt(Edits.Spared), chosen, from, to) === chosen ? pattern : 0
}

/** Counts a masked value for the first pattern that matches its name, and for any more of the user's that do. */
export function countSecret(pattern: i32, from: i32, to: i32): void {
  const usual = wordAt(Edits.Usual)
  do {
    setWord(pattern + Pattern.Count, wordAt(pattern + Pattern.Count) + 1)
    pattern = firstMatch(pattern + Pattern.Size, usual, from, to)
  } while (pattern < usual)
}

/** The first pattern that matches a name or any of its bracketed keys. If there is none, it is not below `end`. */
function firstMatch(pattern: i32, end: i32, from: i32, to: i32): i32 {
  if (pattern >= end) return pattern
  const bracket = findEither(from, to, letters('['), letters(']'))
  const nameLetters = lettersOf(from, to)
  for (; pattern < end; pattern += Pattern.Size) {
    if (!mayMatch(pattern, nameLetters)) continue
    if (matches(pattern, from, to)) break
    for (let key = from, stop = bracket; bracket < to && key < to; key = stop + 1) {
      stop = findEither(key, to, letters('['), letters(']'))
      if (matches(pattern, key, stop)) return pattern
    }
  }
  return pattern
}
