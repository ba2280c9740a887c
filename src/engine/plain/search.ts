// The TypeScript engine's twins of assembly/vector/search.ts and marks.ts. They take four bytes at a time.

import { SPLATS } from '../../../assembly/portable/bytes/layout.ts'
import { letters } from '../../../assembly/portable/bytes/letters.ts'
import { BACKSLASH, LF, lanesEqual, PERCENT, PLUS_SIGN, QUOTE, SPACE } from '../ascii.ts'
import { PLUS } from '../flags.ts'
import { bytes, least, view } from './memory.ts'

/** From this length on, the runtime's own copy is the quicker. */
const LONG_COPY = 64

/** The first of a word's bytes that has its high bit set. */
export const firstLane = (lanes: number): number => 3 - (Math.clz32(lanes & -lanes) >> 3)

export function find(at: number, to: number, byte: number): number {
  for (; at < to; at = (at + 4) | 0) {
    const found = lanesEqual(view.getInt32(at, true), byte)
    if (found !== 0) return least(at + firstLane(found), to)
  }
  return to
}

export function findEither(at: number, to: number, a: number, b: number): number {
  for (; at < to; at = (at + 4) | 0) {
    const word = view.getInt32(at, true)
    const found = lanesEqual(word, a) | lanesEqual(word, b)
    if (found !== 0) return least(at + firstLane(found), to)
  }
  return to
}

export function findFar(at: number, to: number, a: number, b: number, c: number): number {
  if (a === b && b === c) return find(at, to, a)
  for (; at < to; at = (at + 4) | 0) {
    const word = view.getInt32(at, true)
    const found = lanesEqual(word, a) | lanesEqual(word, b) | lanesEqual(word, c)
    if (found !== 0) return least(at + firstLane(found), to)
  }
  return to
}

export function pastLast(from: number, at: number, byte: number): number {
  while (at > from && bytes[at - 1] !== byte) at--
  return at
}

const isMember = (set: number, byte: number) => ((bytes[set + (byte & 15)] >> (byte >> 4)) & 1) !== 0

export function copyMembers(from: number, to: number, out: number, rule: number): number {
  let at = from
  for (; at < to && isMember(rule, bytes[at]); at++)
    bytes[out++] = bytes[at] === SPACE ? PLUS_SIGN : bytes[at]
  return at - from
}

export function findInSet(at: number, to: number, set: number): number {
  while (at < to && !isMember(set, bytes[at])) at++
  return at
}

/** Sets the high bit of each byte that is `%`, or is not printable ASCII. */
function unusual(word: number): number {
  const low = word & 0x7f7f7f7f
  return ((word | ~(low + 0x60606060) | (low + 0x01010101)) & ~0x7f7f7f7f) | lanesEqual(word, PERCENT)
}

export function isPlain(at: number, to: number, flags: number): boolean {
  for (; at < to; at = (at + 4) | 0) {
    const word = view.getInt32(at, true)
    const found = unusual(word) | (flags & PLUS ? lanesEqual(word, PLUS_SIGN) : 0)
    if (found !== 0) return at + firstLane(found) >= to
  }
  return true
}

export const plusToSpace = (word: number): number =>
  word ^ Math.imul(lanesEqual(word, PLUS_SIGN) >>> 7, PLUS_SIGN ^ SPACE)

export function copyPlain(from: number, to: number, out: number, flags: number): number {
  for (let at = from; at < to; at = (at + 4) | 0, out = (out + 4) | 0) {
    const word = view.getInt32(at, true)
    view.setInt32(out, flags & PLUS ? plusToSpace(word) : word, true)
    const found = unusual(word) | lanesEqual(word, QUOTE) | lanesEqual(word, BACKSLASH)
    if (found !== 0) return least(at + firstLane(found), to) - from
  }
  return to - from
}

export function areEqual(a: number, b: number, length: number): boolean {
  for (let at = 0; at < length; at++) if (bytes[a + at] !== bytes[b + at]) return false
  return true
}

export function copy(from: number, to: number, out: number): number {
  const length = to - from
  if (length >= LONG_COPY) bytes.copyWithin(out, from, to)
  else for (let at = 0; at < length; at += 4) view.setInt32(out + at, view.getInt32(from + at, true), true)
  return out + length
}

export function countBytes(at: number, to: number, mask: number, value: number): number {
  const bits = Math.imul(mask, 0x01010101)
  const words = view
  let count = 0
  while (at + 4 <= to) {
    // Each lane can count to 63, and the product then adds up the four.
    let lanes = 0
    for (const stop = least(at + 63 * 4, to - 3); at < stop; at = (at + 4) | 0)
      lanes = (lanes + (lanesEqual(words.getInt32(at, true) & bits, value) >>> 7)) | 0
    count += Math.imul(lanes, 0x01010101) >>> 24
  }
  for (; at < to; at++) count += Number((bytes[at] & mask) === value)
  return count
}

/**
 * Only notes which bytes `nextMark` stops at, where the other build has a vector table. Without vectors, building a
 * bitmap first would not be quicker.
 */
export function markBytes(_from: number, _end: number, _marks: number, ...marked: number[]): void {
  bytes.fill(0, SPLATS, SPLATS + 256)
  for (const byte of [LF, ...marked]) bytes[SPLATS + byte] = 1
}

export function nextMark(at: number): number {
  while (bytes[SPLATS + bytes[at]] === 0) at++
  return at
}

export function findBreak(at: number, to: number, a: number, b: number): number {
  for (; at < to; at++) {
    const byte = bytes[at]
    const isInvisible = byte <= SPACE || byte >= 0x7f
    const isAngle = byte === letters('<') || byte === letters('>')
    if (isInvisible || isAngle || byte === QUOTE || byte === BACKSLASH || byte === a || byte === b) return at
  }
  return to
}

export function findUrlSign(at: number, to: number): number {
  for (; ; at++) {
    at = findEither(at, to, letters('?'), letters(':'))
    if (
      at === to ||
      bytes[at] !== letters(':') ||
      bytes[at + 1] === letters('/') ||
      bytes[at + 1] === BACKSLASH
    )
      return at
  }
}

export function findSecretSign(at: number, to: number): number {
  for (; at < to; at = (at + 4) | 0) {
    const word = view.getInt32(at, true)
    const next = view.getInt32(at + 1, true)
    const raw = lanesEqual(word, letters('=')) | lanesEqual(word, letters('@'))
    const escapedEquals = lanesEqual(word, letters('3')) & lanesEqual(next | 0x20202020, letters('d'))
    const escapedAt = lanesEqual(word, letters('4')) & lanesEqual(next, letters('0'))
    const found =
      raw | escapedEquals | escapedAt | (lanesEqual(word, letters('&')) & lanesEqual(next, letters('#')))
    if (found !== 0) return least(at + firstLane(found), to)
  }
  return to
}
