// CHOICE holds the automaton of src/records/readers/json-paths.ts, with its root at word 1. Node 0 means that no chosen
// path leads here.
//
//   node   where its list of fields is, or 0; the node of any item; the number of edges; the edges
//   edge   a key's length or ~(an item's index); its node; where the key's bytes are
//   list   the fields whose path ends at a node, and then -1
import { areEqual, wordAt } from '../../twins/primitives'
import { listField } from './fields'
import { CHOICE, Quoting } from './layout'

export const ROOT = 1

// @inline
function word(index: i32): i32 {
  return wordAt(CHOICE + index * 4)
}

/** Follows an edge from a node, or gives 0. `label` is a key's length, or `~index` for a list's item. */
// @inline
export function child(node: i32, label: i32, key: i32): i32 {
  for (let edge = node + 3, end = edge + word(node + 2) * 3; edge < end; edge += 3) {
    if (word(edge) === label && areEqual(key, CHOICE + word(edge + 2) * 4, label)) return word(edge + 1)
  }
  return label < 0 ? word(node + 1) : 0
}

// @inline
export function endsPath(node: i32): boolean {
  return word(node) > 0
}

// @inline
export function hasEdges(node: i32): boolean {
  return word(node + 2) > 0
}

export function listFieldsOf(node: i32, start: i32, end: i32, quoting: Quoting): void {
  for (let entry = word(node); word(entry) >= 0; entry++) listField(start, end, quoting, word(entry))
}
