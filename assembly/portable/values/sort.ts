// Sorts a list of the addresses of pairs, by the bytes of their names. The empty pieces of `a&&b` are no pairs.
import { byteAt, setWord, wordAt } from '../../twins/primitives'
import { endOf, startOf } from '../bytes/frames'
import { Pair } from './frames'

export function isSorted(list: i32, end: i32): boolean {
  for (let previous = 0; list < end; list += 4) {
    const pair = wordAt(list)
    if (startOf(pair) === endOf(pair)) continue
    if (previous !== 0 && compareNames(previous, pair) > 0) return false
    previous = pair
  }
  return true
}

/** Leaves out the empty pieces, and returns the list's new end. A heap sort needs no room and has no bad case. */
export function sortPairs(list: i32, end: i32): i32 {
  let count = 0
  for (let at = list; at < end; at += 4)
    if (startOf(wordAt(at)) < endOf(wordAt(at))) setWord(list + count++ * 4, wordAt(at))
  for (let root = (count >> 1) - 1; root >= 0; root--) sink(list, root, wordAt(list + root * 4), count)
  for (let last = count - 1; last > 0; last--) {
    const pair = wordAt(list + last * 4)
    setWord(list + last * 4, wordAt(list))
    sink(list, 0, pair, last)
  }
  return list + count * 4
}

function sink(list: i32, at: i32, pair: i32, count: i32): void {
  for (let child = at * 2 + 1; child < count; child = at * 2 + 1) {
    if (child + 1 < count && precedes(wordAt(list + child * 4), wordAt(list + child * 4 + 4))) child++
    if (!precedes(pair, wordAt(list + child * 4))) break
    setWord(list + at * 4, wordAt(list + child * 4))
    at = child
  }
  setWord(list + at * 4, pair)
}

/** Pairs of one name lie in memory in their order, so comparing their addresses makes the sort stable. */
function precedes(one: i32, other: i32): boolean {
  const order = compareNames(one, other)
  return order === 0 ? one < other : order < 0
}

function compareNames(one: i32, other: i32): i32 {
  const oneEnd = endOf(one + Pair.Name)
  const otherEnd = endOf(other + Pair.Name)
  let a = startOf(one + Pair.Name)
  let b = startOf(other + Pair.Name)
  for (; a < oneEnd && b < otherEnd; a++, b++) if (byteAt(a) !== byteAt(b)) return byteAt(a) - byteAt(b)
  return oneEnd - a - (otherEnd - b)
}
