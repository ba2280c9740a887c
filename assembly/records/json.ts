// Lines of JSON. CHOICE holds the nodes of src/records/json/paths.ts, with the root at index 1. In i32:
//
//   node   the bits of the fields that end here, the node of any item, the number of edges, the edges
//   edge   a key's length or ~(an item's index), its node, where the key's bytes are
//
// Node 0 is off every path. The marks are the quotes, backslashes and LFs.
import { DECLINED } from '../layout'
import { CHOICE, STACK, STACK_END } from './layout'
import { nextMark } from './marks'
import { areEqual, BACKSLASH, byteAt, CR, LF, QUOTE, SPACE, TAB } from './search'
import { addSpan, ESCAPED, QUOTED, Record } from './state'

const IN_OBJECT = -1

@inline function word(index: i32): i32 {
  return load<i32>(CHOICE + index * 4)
}

/** `label` is as in an edge. */
function child(node: i32, label: i32, key: i32): i32 {
  for (let edge = node + 3, end = edge + word(node + 2) * 3; edge < end; edge += 3) {
    if (word(edge) == label && areEqual(key, CHOICE + word(edge + 2) * 4, label)) return word(edge + 1)
  }
  return label < 0 ? word(node + 1) : 0
}

@inline function skipSpace(at: i32): i32 {
  for (let byte = byteAt(at); byte <= SPACE && (byte == SPACE || byte == TAB || byte == CR); ) byte = byteAt(++at)
  return at
}

/** From the first backslash of a string to its closing quote, or to the line's end. */
function pastEscapes(at: i32): i32 {
  while (byteAt(at) == BACKSLASH && byteAt(at + 1) != LF) at = nextMark(at + 2)
  return at
}

function skipScalar(start: i32): i32 {
  const four = load<u32>(start)
  if (four == 0x65757274 || four == 0x6c6c756e) return start + 4 // true, null
  if (four == 0x736c6166 && byteAt(start + 4) == 0x65) return start + 5 // false
  let at = start
  for (let byte = byteAt(at); <u32>(byte - 0x30) < 10 || byte == 0x2e || byte == 0x2d || byte == 0x2b || (byte | 0x20) == 0x65; ) {
    byte = byteAt(++at)
  }
  return at > start && byteAt(at - 1) >> 4 == 3 ? at : DECLINED
}

/** Checks the whole line, and returns its end. It declines all that is not JSON, and escapes in a key on a path. */
export function scanJson(from: i32): i32 {
  let at = skipSpace(from)
  Record.isBlank = byteAt(at) == LF
  if (Record.isBlank) return at + 1
  let top = STACK
  let node = 1
  // The innermost open list or object: its node, and its next index or IN_OBJECT.
  let parent = 0
  let index = 0
  while (true) {
    const first = byteAt(at)
    let isOpen = false
    if (first == QUOTE) {
      const stop = nextMark(at + 1)
      const close = byteAt(stop) == QUOTE ? stop : pastEscapes(stop)
      if (byteAt(close) != QUOTE) return DECLINED
      if (word(node)) {
        Record.found |= word(node)
        addSpan(at + 1, close, close == stop ? QUOTED : ESCAPED)
      }
      at = close + 1
    } else if ((first | 0x20) == 0x7b) {
      if (top == STACK_END) return DECLINED
      store<i32>(top, parent)
      store<i32>(top, index, 4)
      top += 8
      parent = node
      index = first == 0x7b ? IN_OBJECT : 0
      at = skipSpace(at + 1)
      isOpen = (byteAt(at) | 0x20) != 0x7d
    } else {
      at = skipScalar(at)
      if (at == DECLINED) return DECLINED
      if (first == 0x6e) Record.found |= word(node)
    }

    while (!isOpen) {
      at = skipSpace(at)
      const byte = byteAt(at++)
      if (top == STACK) return byte == LF ? at : DECLINED
      if (byte == 0x2c) break
      if (byte != (index == IN_OBJECT ? 0x7d : 0x5d)) return DECLINED
      top -= 8
      parent = load<i32>(top)
      index = load<i32>(top, 4)
    }

    at = skipSpace(at)
    if (index != IN_OBJECT) {
      node = parent ? child(parent, ~index, 0) : 0
      index++
      continue
    }
    if (byteAt(at) != QUOTE) return DECLINED
    let close = nextMark(at + 1)
    if (!parent && byteAt(close) != QUOTE) close = pastEscapes(close)
    if (byteAt(close) != QUOTE) return DECLINED
    node = parent ? child(parent, close - at - 1, at + 1) : 0
    at = skipSpace(close + 1)
    if (byteAt(at) != 0x3a) return DECLINED
    at = skipSpace(at + 1)
  }
  return unreachable()
}
