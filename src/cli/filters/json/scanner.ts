import { CR, SPACE, TAB } from '../../../engine/ascii.ts'
import { ByteList } from '../../byte-list.ts'
import { find } from '../../words.ts'
import { BACKSLASH, QUOTE, unescapeString } from './strings.ts'

const COMMA = 0x2c
const DOT = 0x2e
const COLON = 0x3a
const OPEN_ARRAY = 0x5b
const CLOSE_ARRAY = 0x5d
const OPEN_OBJECT = 0x7b
const CLOSE_OBJECT = 0x7d

// What is known of a value: how many bytes of the path lead to it, or one of these.
const OFF_PATH = -1
const IN_ARRAY = -2

/** Python writes the last three, and they do no harm to a copy. */
const WORDS = ['true', 'false', 'null', 'NaN', 'Infinity', '-Infinity'].map((word) => Buffer.from(word))
const IN_NUMBER = new Uint8Array(256)
for (const byte of Buffer.from('0123456789+-.eE')) IN_NUMBER[byte] = 1

/** Walks the structure of a line of JSON to the strings at one path. It builds no value, so it changes none. */
export class JsonScanner {
  /** Whether any line so far had a string or null at the path. */
  found = false
  private readonly path: Buffer
  private readonly key = new ByteList()
  private readonly containers: number[] = []
  /** Whether the last string passed holds a backslash. */
  private escaped = false

  /** A dot in `path` is either part of a key or the step into an object. */
  constructor(
    path: string,
    private readonly onString: (bytes: Buffer, start: number, end: number, escaped: boolean) => void,
  ) {
    this.path = Buffer.from(`${path}.`)
  }

  /** Returns -1 for a line that is blank or holds one JSON value, or else the place of the fault. */
  scan(bytes: Buffer, words: DataView, at: number, end: number): number {
    const { containers, path } = this
    let depth = 0
    let matched = 0
    at = skipSpace(bytes, at, end)
    if (at === end) return -1
    for (;;) {
      if (depth > 0) matched = containers[depth - 1]
      if (depth > 0 && matched !== IN_ARRAY) {
        const close = at < end && bytes[at] === QUOTE ? this.closingQuote(words, at, end) : -1
        if (close < 0) return at
        if (matched >= 0) matched = this.matchKey(bytes, at + 1, close, matched)
        at = skipSpace(bytes, close + 1, end)
        if (at === end || bytes[at] !== COLON) return at
        at = skipSpace(bytes, at + 1, end)
      }

      if (at === end) return at
      const first = bytes[at]
      if (first === QUOTE) {
        const close = this.closingQuote(words, at, end)
        if (close < 0) return at
        if (matched === path.length) {
          this.found = true
          this.onString(bytes, at + 1, close, this.escaped)
        }
        at = close + 1
      } else if (first === OPEN_OBJECT || first === OPEN_ARRAY) {
        containers[depth++] = first === OPEN_ARRAY ? IN_ARRAY : Math.max(matched, OFF_PATH)
        at = skipSpace(bytes, at + 1, end)
        if (at === end || (bytes[at] !== CLOSE_OBJECT && bytes[at] !== CLOSE_ARRAY)) continue
      } else {
        const next = skipScalar(bytes, at, end)
        if (next === at) return at
        if (matched === path.length && first === WORDS[2][0]) this.found = true
        at = next
      }

      for (; ; at++, depth--) {
        at = skipSpace(bytes, at, end)
        if (depth === 0) return at === end ? -1 : at
        if (at === end) return at
        if (bytes[at] === COMMA) break
        if (bytes[at] !== (containers[depth - 1] === IN_ARRAY ? CLOSE_ARRAY : CLOSE_OBJECT)) return at
      }
      at = skipSpace(bytes, at + 1, end)
    }
  }

  private closingQuote(words: DataView, open: number, end: number): number {
    this.escaped = false
    for (let at = open + 1; ; at += 2) {
      at = find(words, at, end, QUOTE, BACKSLASH, 0)
      if (at >= end) return -1
      if (words.getUint8(at) === QUOTE) return at
      this.escaped = true
    }
  }

  /** How much of the path is matched once this key is added. */
  private matchKey(bytes: Buffer, from: number, to: number, matched: number): number {
    const { path, key } = this
    if (this.escaped) {
      key.length = 0
      if (unescapeString(bytes, from, to, key) < to) return OFF_PATH
      bytes = key.bytes
      from = 0
      to = key.length
    }
    const next = matched + to - from
    if (next >= path.length || path[next] !== DOT) return OFF_PATH
    while (from < to) if (bytes[from++] !== path[matched++]) return OFF_PATH
    return next + 1
  }
}

function skipSpace(bytes: Buffer, at: number, end: number): number {
  for (; at < end; at++) {
    const byte = bytes[at]
    if (byte > SPACE || (byte !== SPACE && byte !== TAB && byte !== CR)) break
  }
  return at
}

function skipScalar(bytes: Buffer, start: number, end: number): number {
  let at = start
  while (at < end && IN_NUMBER[bytes[at]] === 1) at++
  if (at > start && bytes[at - 1] >> 4 === 3) return at
  for (const word of WORDS) {
    let length = 0
    while (length < word.length && start + length < end && bytes[start + length] === word[length]) length++
    if (length === word.length) return start + length
  }
  return start
}
