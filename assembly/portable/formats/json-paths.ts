// CHOICE holds the automaton of src/records/readers/json-paths.ts, with its root at word 1. Node 0 means that no chosen
// path leads here.
//
//   node   where its list of fields is, or 0; the node of any item; that of any key; the number of edges; the edges
//   edge   a key's length or ~(an item's index); its node; where the key's bytes are
//   list   the fields whose path ends at a node, and then -1. MAX_FIELDS plus a level stands for the start of an item
import { areEqual, wordAt } from '../../twins/primitives'
import { startsWord } from '../values/words'
import { listField } from './fields'
import { CHOICE, MAX_FIELDS, Quoting } from './layout'

export const ROOT = 1

// @inline
function word(index: i32): i32 {
  return wordAt(CHOICE + index * 4)
}

/** Follows an edge from a node, or gives 0. `label` is a key's length, or `~index` for a list's item. */
// @inline
export function child(node: i32, label: i32, key: i32): i32 {
  for (let edge = node + 4, end = edge + word(node + 3) * 3; edge < end; edge += 3) {
    if (word(edge) === label && areEqual(key, CHOICE + word(edge + 2) * 4, label)) return word(edge + 1)
  }
  return word(node + (label < 0 ? 1 : 2))
}

// @inline
export function endsPath(node: i32): boolean {
  return word(node) > 0
}

/** A list or an object counts only if no path leads into it. */
export function listFieldsOf(node: i32, start: i32, end: i32, quoting: Quoting): void {
  const isEntered = quoting === Quoting.JsonContainer && (word(node + 2) | word(node + 3)) !== 0
  for (let entry = word(node); word(entry) >= 0; entry++) {
    if (word(entry) >= MAX_FIELDS) listField(start, end, Quoting.Item, word(entry) - MAX_FIELDS)
    else if (!isEntered) listField(start, end, quoting, word(entry))
  }
}

/** For logfmt: the node of the chosen key that ends at `end`, in a line that starts at `from`. It is 0 if there is none. */
// @inline
export function childByKeyEnd(from: i32, end: i32): i32 {
  for (let edge = ROOT + 4, last = edge + word(ROOT + 3) * 3; edge < last; edge += 3) {
    const key = end - word(edge)
    if (key >= from && startsWord(from, key) && areEqual(key, CHOICE + word(edge + 2) * 4, end - key))
      return word(edge + 1)
  }
  return 0
}
