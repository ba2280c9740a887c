// Writes a query as the JSON of the object that `parseForm` gives. A repeated name holds a list, and names that are
// array indices come first, as in any JavaScript object.
//
// Memory holds a hash table of the names, then an entry for each pair, then the pairs' JSON in input order. For most
// forms that JSON is the result. If a name repeats or starts with a digit, the result is assembled from its pieces.
import {
  areEqual,
  byteAt,
  copy,
  copyPlain,
  countBytes,
  multiply,
  setWord,
  wordAt,
} from '../../twins/primitives'
import {
  AMPERSAND,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  OPEN_BRACE,
  OPEN_BRACKET,
  QUOTE,
  ZERO,
} from '../ascii'
import { isDigit } from '../characters'
import { nameEnd, nameStart, nextPair, pairEnd, pairValue, queryEnd, queryStart } from '../query'
import { FAILED, VALUE_RULE } from '../records/codes'
import { decodeValue } from '../records/convert'
import { flagsOf } from '../records/job'
import { JOB_SEED } from '../records/layout'
import { append, pastDraft, put, reserve } from '../records/output'
import { AS_JSON, escapeLast } from '../records/requote'

// The words of an entry. NAME, VALUE and END are the addresses of `"name":`, `"value"` and the comma after it. NEXT is
// the next entry with that name, or 0. LAST is the last such entry, and is set only in the first.
const NAME = 0
const VALUE = 4
const END = 8
const NEXT = 12
const LAST = 16
const ENTRY_SIZE = 20

/** Decodes a name or a value to a string of JSON. Returns its end, or FAILED. */
// @inline
export function writeString(from: i32, to: i32, out: i32): i32 {
  const text = put(reserve(out, to - from), QUOTE)
  const plain = copyPlain(from, to, text, flagsOf(VALUE_RULE))
  return plain === to - from ? put(text + plain, QUOTE) : finishString(from, to, text)
}

function finishString(from: i32, to: i32, text: i32): i32 {
  const end = decodeValue(from, to, text, VALUE_RULE)
  return end === FAILED ? FAILED : put(escapeLast(text, end, AS_JSON), QUOTE)
}

/** Returns the end of the output, or FAILED. */
export function writeObject(out: i32): i32 {
  const most = countBytes(queryStart, queryEnd, 0xff, AMPERSAND) + 1
  let tableSize = 16
  while (tableSize < most * 8 && most < 0x2000000) tableSize <<= 1
  const table = reserve(out, most < 0x2000000 ? tableSize + most * ENTRY_SIZE : 0x7fffffff)
  const entries = table + tableSize
  const text = entries + most * ENTRY_SIZE
  for (let slot = table; slot < entries; slot += 4) setWord(slot, 0)

  let end = put(text, OPEN_BRACE)
  let entry = entries
  let isInOrder = true
  for (let at = queryStart; nextPair(at, false); at = pairEnd + 1) {
    const name = end
    end = writeString(nameStart, nameEnd, name)
    if (end === FAILED) return FAILED
    setWord(entry + NAME, name)
    setWord(entry + VALUE, end + 1)
    end = writeString(pairValue, pairEnd, put(end, COLON))
    if (end === FAILED) return FAILED
    setWord(entry + END, end)
    end = put(end, COMMA)
    if (most > 1 && (!addName(table, tableSize, entry) || isDigit(byteAt(name + 1)))) isInOrder = false
    entry += ENTRY_SIZE
  }
  if (isInOrder) return copy(text, put(entry > entries ? end - 1 : end, CLOSE_BRACE), out)
  const draft = pastDraft(end)
  return copy(draft, writeGroups(table, entries, entry, draft), out)
}

/** Adds an entry to the table. If its name is already there, links it to the earlier entries and returns false. */
// @inline
function addName(table: i32, tableSize: i32, entry: i32): boolean {
  const name = wordAt(entry + NAME)
  const length = wordAt(entry + VALUE) - name
  let slot = hashOf(name + 1, name + length - 2)
  let first = wordAt(table + ((slot << 2) & (tableSize - 1)))
  while (first !== 0 && !areEqual(name, wordAt(first + NAME), length)) {
    first = wordAt(table + ((++slot << 2) & (tableSize - 1)))
  }
  setWord(entry + NEXT, 0)
  setWord(entry + LAST, first === 0 ? entry : 0)
  if (first === 0) {
    setWord(table + ((slot << 2) & (tableSize - 1)), entry)
    return true
  }
  setWord(wordAt(first + LAST) + NEXT, entry)
  setWord(first + LAST, entry)
  return false
}

// @inline
function hashOf(at: i32, to: i32): i32 {
  const seed = wordAt(JOB_SEED)
  let hash = seed
  for (; at < to; at += 4) {
    const word = to - at < 4 ? wordAt(at) << ((4 - to + at) << 3) : wordAt(at)
    hash = multiply(hash ^ word, seed)
    hash ^= (hash >> 16) & 0xffff
  }
  return (multiply(hash, seed) >> 6) & 0x3ffffff
}

/** Writes each name once, with indices first. `list` is the memory of the hash table, reused to sort the indices. */
function writeGroups(list: i32, entries: i32, entriesEnd: i32, start: i32): i32 {
  let count = 0
  for (let entry = entries; entry < entriesEnd; entry += ENTRY_SIZE) {
    if (wordAt(entry + LAST) !== 0 && isIndex(entry)) setWord(list + count++ * 4, entry)
  }
  sortIndices(list, count)
  let out = put(start, OPEN_BRACE)
  for (let i = 0; i < count; i++) out = writeGroup(wordAt(list + i * 4), out)
  for (let entry = entries; entry < entriesEnd; entry += ENTRY_SIZE) {
    if (wordAt(entry + LAST) !== 0 && !isIndex(entry)) out = writeGroup(entry, out)
  }
  return put(out - 1, CLOSE_BRACE)
}

function writeGroup(first: i32, out: i32): i32 {
  if (wordAt(first + NEXT) === 0) return append(wordAt(first + NAME), wordAt(first + END) + 1, out)
  out = put(append(wordAt(first + NAME), wordAt(first + VALUE), out), OPEN_BRACKET)
  for (let entry = first; entry !== 0; entry = wordAt(entry + NEXT)) {
    out = append(wordAt(entry + VALUE), wordAt(entry + END) + 1, out)
  }
  return put(put(out - 1, CLOSE_BRACKET), COMMA)
}

/** Whether a name is a whole number below 2^32 - 1: https://tc39.es/ecma262/#array-index */
function isIndex(entry: i32): boolean {
  const from = wordAt(entry + NAME) + 1
  const to = wordAt(entry + VALUE) - 2
  if (!isDigit(byteAt(from)) || to - from > 10) return false
  let tens = 0
  for (let at = from; at < to - 1; at++) {
    if (!isDigit(byteAt(at + 1))) return false
    tens = tens * 10 + byteAt(at) - ZERO
  }
  if (byteAt(from) === ZERO) return to - from === 1
  return tens === 429496729 ? byteAt(to - 1) - ZERO < 5 : tens < 429496729
}

/** A heap sort, since it needs no room and has no bad case. */
function sortIndices(list: i32, count: i32): void {
  for (let root = (count >> 1) - 1; root >= 0; root--) sink(list, root, wordAt(list + root * 4), count)
  for (let last = count - 1; last > 0; last--) {
    const entry = wordAt(list + last * 4)
    setWord(list + last * 4, wordAt(list))
    sink(list, 0, entry, last)
  }
}

function sink(list: i32, at: i32, entry: i32, count: i32): void {
  for (let child = at * 2 + 1; child < count; child = at * 2 + 1) {
    if (child + 1 < count && isLess(wordAt(list + child * 4), wordAt(list + child * 4 + 4))) child++
    if (!isLess(entry, wordAt(list + child * 4))) break
    setWord(list + at * 4, wordAt(list + child * 4))
    at = child
  }
  setWord(list + at * 4, entry)
}

/** Compares the names of two entries as numbers. They must be different indices. */
function isLess(one: i32, other: i32): boolean {
  let a = wordAt(one + NAME)
  let b = wordAt(other + NAME)
  const longerBy = wordAt(one + VALUE) - a - (wordAt(other + VALUE) - b)
  if (longerBy !== 0) return longerBy < 0
  for (; byteAt(a) === byteAt(b); b++) a++
  return byteAt(a) < byteAt(b)
}
