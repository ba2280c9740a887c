// Writes a query as the JSON of an object, in which a repeated name holds a list.
//
// Memory holds a hash table of the names, then an entry for each pair, then the pairs' JSON in input order. For most
// forms that JSON is the result. If a name repeats, the result is assembled from its pieces.
import { areEqual, copy, copyPlain, multiply, setWord, wordAt } from '../../twins/primitives'
import { QUOTE } from '../bytes/ascii'
import { letters } from '../bytes/characters'
import { FAILED } from '../bytes/faults'
import { append, pastDraft, put, reserve } from '../bytes/output'
import { Job } from '../formats/layout'
import { decodeValue, flagsOf } from '../values/convert'
import { RuleId } from '../values/layout'
import { countPieces, nameEnd, nextPair, pairEnd, valueStart } from '../values/pairs'
import { escapeLast } from '../values/respell'
import { Spelling } from '../values/spelling'

const enum Entry {
  /** The addresses of `"name":`, of `"value"` and of the comma after it. */
  Name = 0,
  Value = Name + 4,
  End = Value + 4,
  /** The next entry with that name, or 0. */
  Next = End + 4,
  /** The last such entry. It is set only in the first. */
  Last = Next + 4,
  Size = Last + 4,
}

/** Decodes a name or a value to a string of JSON. Returns its end, or FAILED. */
// @inline
export function decodeToString(from: i32, to: i32, out: i32): i32 {
  const text = put(reserve(out, to - from), QUOTE)
  const plain = copyPlain(from, to, text, flagsOf(RuleId.Value))
  return plain === to - from ? put(text + plain, QUOTE) : finishString(from, to, text)
}

function finishString(from: i32, to: i32, text: i32): i32 {
  const end = decodeValue(from, to, text, RuleId.Value)
  return end === FAILED ? FAILED : put(escapeLast(text, end, Spelling.Json), QUOTE)
}

/** Returns the end of the output, or FAILED. */
export function writeObject(from: i32, to: i32, out: i32): i32 {
  const most = countPieces(from, to)
  let tableSize = 16
  while (tableSize < most * 8 && most < 0x2000000) tableSize <<= 1
  const table = reserve(out, most < 0x2000000 ? tableSize + most * Entry.Size : 0x7fffffff)
  const entries = table + tableSize
  const text = entries + most * Entry.Size
  for (let slot = table; slot < entries; slot += 4) setWord(slot, 0)

  let written = put(text, letters('{'))
  let entry = entries
  let hasRepeats = false
  for (let at = nextPair(from, to), end = at; at < to; at = nextPair(end + 1, to)) {
    end = pairEnd(at, to)
    const equals = nameEnd(at, end)
    setWord(entry + Entry.Name, written)
    written = decodeToString(at, equals, written)
    if (written === FAILED) return FAILED
    setWord(entry + Entry.Value, written + 1)
    written = decodeToString(valueStart(equals, end), end, put(written, letters(':')))
    if (written === FAILED) return FAILED
    setWord(entry + Entry.End, written)
    written = put(written, letters(','))
    if (most > 1 && !addName(table, tableSize, entry)) hasRepeats = true
    entry += Entry.Size
  }
  if (!hasRepeats) return copy(text, put(entry > entries ? written - 1 : written, letters('}')), out)
  const draft = pastDraft(written)
  written = put(draft, letters('{'))
  for (let first = entries; first < entry; first += Entry.Size)
    if (wordAt(first + Entry.Last) !== 0) written = writeGroup(first, written)
  return copy(draft, put(written - 1, letters('}')), out)
}

/** Adds an entry to the table. If its name is already there, links it to the earlier entries and returns false. */
// @inline
function addName(table: i32, tableSize: i32, entry: i32): boolean {
  const name = wordAt(entry + Entry.Name)
  const length = wordAt(entry + Entry.Value) - name
  let slot = hashOf(name + 1, name + length - 2)
  let first = wordAt(table + ((slot << 2) & (tableSize - 1)))
  while (first !== 0 && !areEqual(name, wordAt(first + Entry.Name), length)) {
    first = wordAt(table + ((++slot << 2) & (tableSize - 1)))
  }
  setWord(entry + Entry.Next, 0)
  setWord(entry + Entry.Last, first === 0 ? entry : 0)
  if (first === 0) {
    setWord(table + ((slot << 2) & (tableSize - 1)), entry)
    return true
  }
  setWord(wordAt(first + Entry.Last) + Entry.Next, entry)
  setWord(first + Entry.Last, entry)
  return false
}

// @inline
function hashOf(at: i32, to: i32): i32 {
  const seed = wordAt(Job.Seed)
  let hash = seed
  for (; at < to; at += 4) {
    const word = to - at < 4 ? wordAt(at) << ((4 - to + at) << 3) : wordAt(at)
    hash = multiply(hash ^ word, seed)
    hash ^= (hash >> 16) & 0xffff
  }
  return (multiply(hash, seed) >> 6) & 0x3ffffff
}

function writeGroup(first: i32, out: i32): i32 {
  const name = wordAt(first + Entry.Name)
  if (wordAt(first + Entry.Next) === 0) return append(name, wordAt(first + Entry.End) + 1, out)
  out = put(append(name, wordAt(first + Entry.Value), out), letters('['))
  for (let entry = first; entry !== 0; entry = wordAt(entry + Entry.Next)) {
    out = append(wordAt(entry + Entry.Value), wordAt(entry + Entry.End) + 1, out)
  }
  return put(put(out - 1, letters(']')), letters(','))
}
