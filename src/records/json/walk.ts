import { Buffer } from 'node:buffer'
import { BACKSLASH, CR, QUOTE, SPACE, TAB } from '../../engine/ascii.ts'

const COMMA = 0x2c
const COLON = 0x3a
const OPEN_LIST = 0x5b
const CLOSE_LIST = 0x5d
const OPEN_OBJECT = 0x7b
const CLOSE_OBJECT = 0x7d

/** Python writes the last three, and they do no harm to a copy. */
const WORDS = ['null', 'true', 'false', 'NaN', 'Infinity', '-Infinity'].map((word) => Buffer.from(word))
const IN_NUMBER = new Uint8Array(256)
for (const byte of Buffer.from('0123456789+-.eE')) IN_NUMBER[byte] = 1

/** Meets a line's parts in order. The span of a key or a string is without its quotes. */
export interface Visitor {
  open(at: number, isList: boolean): void
  close(): void
  key(from: number, to: number): void
  scalar(from: number, to: number, kind: 'string' | 'null' | 'other'): void
}

/** Builds no value, so it changes none. Returns -1 if the span is blank or holds one JSON value, or else the place of the fault. */
export function walkJson(bytes: Buffer, at: number, end: number, visitor: Visitor): number {
  /** What closes each open list or object. */
  const closers: number[] = []
  at = skipSpace(bytes, at, end)
  if (at === end) return -1
  for (;;) {
    if (closers.at(-1) === CLOSE_OBJECT) {
      const close = at < end && bytes[at] === QUOTE ? closingQuote(bytes, at, end) : -1
      if (close < 0) return at
      visitor.key(at + 1, close)
      at = skipSpace(bytes, close + 1, end)
      if (at === end || bytes[at] !== COLON) return at
      at = skipSpace(bytes, at + 1, end)
    }

    if (at === end) return at
    const first = bytes[at]
    if (first === QUOTE) {
      const close = closingQuote(bytes, at, end)
      if (close < 0) return at
      visitor.scalar(at + 1, close, 'string')
      at = close + 1
    } else if (first === OPEN_OBJECT || first === OPEN_LIST) {
      visitor.open(at, first === OPEN_LIST)
      closers.push(first === OPEN_LIST ? CLOSE_LIST : CLOSE_OBJECT)
      at = skipSpace(bytes, at + 1, end)
      if (at === end || (bytes[at] !== CLOSE_OBJECT && bytes[at] !== CLOSE_LIST)) continue
    } else {
      const next = skipScalar(bytes, at, end)
      if (next === at) return at
      visitor.scalar(at, next, first === WORDS[0][0] ? 'null' : 'other')
      at = next
    }

    for (; ; at++) {
      at = skipSpace(bytes, at, end)
      if (closers.length === 0) return at === end ? -1 : at
      if (at === end) return at
      if (bytes[at] === COMMA) break
      if (bytes[at] !== closers.pop()) return at
      visitor.close()
    }
    at = skipSpace(bytes, at + 1, end)
  }
}

function closingQuote(bytes: Buffer, open: number, end: number): number {
  for (let at = open + 1; at < end; at++) {
    if (bytes[at] === QUOTE) return at
    if (bytes[at] === BACKSLASH) at++
  }
  return -1
}

export function skipSpace(bytes: Buffer, at: number, end: number): number {
  while (at < end && (bytes[at] === SPACE || bytes[at] === TAB || bytes[at] === CR)) at++
  return at
}

function skipScalar(bytes: Buffer, start: number, end: number): number {
  let at = start
  while (at < end && IN_NUMBER[bytes[at]] === 1) at++
  if (at > start && bytes[at - 1] >> 4 === 3) return at
  const word = WORDS.find(
    (one) => start + one.length <= end && one.every((byte, i) => bytes[start + i] === byte),
  )
  return start + (word?.length ?? 0)
}
