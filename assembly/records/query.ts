// The query in a value, as one name's values or as JSON. src/records/parse.ts is the definition.
import { DECLINED } from '../layout'
import { FORMAT_LOG, WRITE_PARAM } from './flags'
import { DRAFT_A, PARAM, STACK, STACK_END } from './layout'
import { escapeJson } from './quoting'
import { areEqual, BACKSLASH, byteAt, copy, findBefore, isPlain, LF, put, QUOTE, SPACE } from './search'
import { Job } from './state'
import { convert, holdsSpecial, staysAsItIs } from './value'

const AMPERSAND = 0x26
const SLASH = 0x2f
const EQUALS = 0x3d
const QUESTION_MARK = 0x3f

@inline function isLetter(byte: i32): bool {
  return <u32>((byte | 0x20) - 0x61) < 26
}

@inline function isDigit(byte: i32): bool {
  return <u32>(byte - 0x30) < 10
}

/** Whether these nine bytes are ` HTTP/n.n`. */
@inline function isVersion(at: i32): bool {
  return (load<u64>(at) & 0xff00_ffff_ffff_ffff) == 0x2e00_2f50_5454_4820 && isDigit(byteAt(at + 6)) && isDigit(byteAt(at + 8))
}

function startsWithScheme(at: i32, to: i32): bool {
  if (!isLetter(byteAt(at))) return false
  for (let byte = byteAt(at); isLetter(byte) || isDigit(byte) || byte == 0x2b || byte == 0x2d || byte == 0x2e; ) {
    if (++at >= to) return false
    byte = byteAt(at)
  }
  return at + 3 <= to && (load<u32>(at) & 0xffffff) == 0x2f2f3a // ://
}

/** Returns the end of the output. Of request lines, it takes only `METHOD /target HTTP/n.n`. */
export function writeQuery(from: i32, to: i32, out: i32): i32 {
  if (Job.format == FORMAT_LOG && to - from == 1 && byteAt(from) == 0x2d) to = from
  let at = from
  while (at < to && <u32>(byteAt(at) - 0x41) < 26) at++
  if (at > from && at < to && byteAt(at) == SPACE) {
    if (to - at <= 10 || !isVersion(to - 9) || byteAt(at + 1) != SLASH) return DECLINED
    from = at + 1
    to -= 9
  }
  if (from < to && (byteAt(from) == SLASH || byteAt(from) == QUESTION_MARK || startsWithScheme(from, to))) {
    from = findBefore(from, to, QUESTION_MARK, 0x23)
    from = from < to && byteAt(from) == QUESTION_MARK ? from + 1 : to
    to = findBefore(from, to, 0x23, 0x23)
  }
  return Job.action == WRITE_PARAM ? writeParam(from, to, out) : writeObject(from, to, out)
}

@inline function decodePart(from: i32, to: i32, out: i32): i32 {
  return staysAsItIs(from, to) ? copy(from, to, out) : convert(from, to, out)
}

function writeParam(from: i32, to: i32, out: i32): i32 {
  for (let end = from; from < to; from = end + 1) {
    end = findBefore(from, to, AMPERSAND, AMPERSAND)
    const first = byteAt(from)
    if (first != byteAt(PARAM) && first != 0x25 && first != 0x2b && first < 0x80) continue
    const equals = findBefore(from, end, EQUALS, EQUALS)
    const nameEnd = decodePart(from, equals, out)
    if (nameEnd == DECLINED) return DECLINED
    if (nameEnd - out != Job.paramLength || !areEqual(out, PARAM, Job.paramLength)) continue
    const valueEnd = decodePart(min(equals + 1, end), end, out)
    if (valueEnd == DECLINED || holdsSpecial(out, valueEnd)) return DECLINED
    out = put(valueEnd, LF)
  }
  return out
}

function writeString(from: i32, to: i32, out: i32): i32 {
  out = put(out, QUOTE)
  if (isPlain(from, to, 0x2b, QUOTE, BACKSLASH)) return put(copy(from, to, out), QUOTE)
  let end = convert(from, to, out)
  if (end != DECLINED && holdsSpecial(out, end)) end = escapeJson(DRAFT_A, copy(out, end, DRAFT_A), out)
  return end == DECLINED ? DECLINED : put(end, QUOTE)
}

/** Declines a name that repeats, since it makes a list, and one that may be an index, since those come first. */
function writeObject(from: i32, to: i32, out: i32): i32 {
  let names = STACK
  out = put(out, 0x7b)
  for (let end = from; from < to; from = end + 1) {
    end = findBefore(from, to, AMPERSAND, AMPERSAND)
    if (end == from) continue
    if (names > STACK) out = put(out, 0x2c)
    const equals = findBefore(from, end, EQUALS, EQUALS)
    const nameEnd = writeString(from, equals, out)
    if (nameEnd == DECLINED || names == STACK_END || nameEnd - out > 1024 || isDigit(byteAt(out + 1))) return DECLINED
    for (let name = STACK; name < names; name += 8) {
      if (load<i32>(name, 4) == nameEnd - out && areEqual(load<i32>(name), out, nameEnd - out)) return DECLINED
    }
    store<i32>(names, out)
    store<i32>(names, nameEnd - out, 4)
    names += 8
    out = writeString(min(equals + 1, end), end, put(nameEnd, 0x3a))
    if (out == DECLINED) return DECLINED
  }
  return put(put(out, 0x7d), LF)
}
