// Writes a query as the JSON of the tree that `parseForm` builds. Its shape depends on the names alone, so JavaScript
// makes a template of those, and the values are filled in here.
//
//   query      a[]=x&b=y&a[]=z
//   names      ["a[]","b","a[]"]
//   template   {"a":["·0","·2"],"b":"·1"}      · is HOLE
import { nestNames } from '../../twins/callbacks'
import { byteAt, copy, find, setWord, wordAt } from '../../twins/primitives'
import { QUOTE } from '../bytes/ascii'
import { letters } from '../bytes/characters'
import { FAILED } from '../bytes/faults'
import { append, pastDraft, put, reserve } from '../bytes/output'
import { HOLE } from '../formats/codes'
import { countPieces, nameEnd, nextPair, pairEnd, valueStart } from '../values/pairs'
import { decodeToString } from './object'

/** The addresses of a pair's two strings of JSON, and of their end. */
const enum Pair {
  Name = 0,
  Value = Name + 4,
  End = Value + 4,
  Size = End + 4,
}

/** Returns the end of the output, or FAILED. */
export function writeNested(from: i32, to: i32, out: i32): i32 {
  const most = countPieces(from, to)
  const pairs = reserve(out, most < 0x8000000 ? most * Pair.Size : 0x7fffffff)
  let pairsEnd = pairs
  let written = pairs + most * Pair.Size
  for (let at = nextPair(from, to), end = at; at < to; at = nextPair(end + 1, to)) {
    end = pairEnd(at, to)
    const equals = nameEnd(at, end)
    setWord(pairsEnd + Pair.Name, written)
    written = decodeToString(at, equals, written)
    setWord(pairsEnd + Pair.Value, written)
    if (written !== FAILED) written = decodeToString(valueStart(equals, end), end, written)
    if (written === FAILED) return FAILED
    setWord(pairsEnd + Pair.End, written)
    pairsEnd += Pair.Size
  }
  const template = pastDraft(written)
  const templateEnd = nestNames(template, listNames(pairs, pairsEnd, template), from, to)
  if (templateEnd === FAILED) return FAILED
  const draft = pastDraft(templateEnd)
  return copy(draft, fill(template, templateEnd, pairs, draft), out)
}

function listNames(pairs: i32, pairsEnd: i32, out: i32): i32 {
  out = put(out, letters('['))
  for (let pair = pairs; pair < pairsEnd; pair += Pair.Size) {
    if (pair > pairs) out = put(out, letters(','))
    out = append(wordAt(pair + Pair.Name), wordAt(pair + Pair.Value), out)
  }
  return put(out, letters(']'))
}

function fill(at: i32, end: i32, pairs: i32, out: i32): i32 {
  for (let hole = find(at, end, HOLE); hole < end; hole = find(++at, end, HOLE)) {
    // A value brings its own quotes.
    out = append(at, hole - 1, out)
    let index = 0
    for (at = hole + 1; byteAt(at) !== QUOTE; at++) index = index * 10 + byteAt(at) - letters('0')
    const pair = pairs + index * Pair.Size
    out = append(wordAt(pair + Pair.Value), wordAt(pair + Pair.End), out)
  }
  return append(at, end, out)
}
