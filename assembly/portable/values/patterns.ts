// Patterns for names, in which `*` stands for any text. src/engine/patterns.ts writes them into memory.
import { byteAt, wordAt } from '../../twins/primitives'
import { letters } from '../bytes/characters'
import { endOf, startOf } from '../bytes/frames'
import { Pattern, TRIGRAMS } from './layout'

/** The low five bits of three bytes, which are the same in either letter case. */
// @inline
export function trigramOf(word: i32): i32 {
  return (word & 0x1f) | ((word >> 3) & 0x3e0) | ((word >> 6) & 0x7c00)
}

/** If this is false, no chosen pattern matches the name or any part of it. Its time does not depend on their number. */
// @inline
export function mayBeChosen(from: i32, to: i32): boolean {
  let bits = 0
  do {
    const trigram = trigramOf(wordAt(from))
    bits |= byteAt(TRIGRAMS + (trigram >> 3)) >> (trigram & 7)
  } while (++from < to)
  return (bits & 1) !== 0
}

/** A bit for the low five bits of each byte. */
// @inline
export function lettersOf(at: i32, to: i32): i32 {
  let bits = 0
  for (; at < to; at++) bits |= 1 << (byteAt(at) & 0x1f)
  return bits
}

/** If this is false, the pattern matches no part of a name with these letters. */
// @inline
export function mayMatch(pattern: i32, nameLetters: i32): boolean {
  return (wordAt(pattern + Pattern.Letters) & ~nameLetters) === 0
}

export function matches(pattern: i32, at: i32, to: i32): boolean {
  const end = endOf(pattern)
  let step = startOf(pattern)
  // After a mismatch, the last star takes one more byte. Earlier stars never need to.
  let afterStar = 0
  let starEnd = 0
  while (at < to) {
    if (step < end && byteAt(step) === letters('*')) {
      step += 2
      if (step === end) return true
      afterStar = step
      starEnd = at
    } else if (step < end && (byteAt(at) === byteAt(step) || byteAt(at) === byteAt(step + 1))) {
      step += 2
      at++
    } else if (afterStar === 0) return false
    else {
      step = afterStar
      at = ++starEnd
    }
  }
  while (step < end && byteAt(step) === letters('*')) step += 2
  return step === end
}

/** Whether any of the patterns from `list` to `end` matches. */
export function anyMatches(list: i32, end: i32, from: i32, to: i32): boolean {
  const nameLetters = lettersOf(from, to)
  for (let pattern = list; pattern < end; pattern += Pattern.Size)
    if (mayMatch(pattern, nameLetters) && matches(pattern, from, to)) return true
  return false
}
