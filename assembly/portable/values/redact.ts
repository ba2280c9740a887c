// Masks the values of secret parameters, and userinfo. Nothing is decoded: it looks for each `=` and `@`, however often
// escaped, and only then at what stands around it. It may be given many lines at once.
import { byteAt, find, findSecretSign, setWord, wordAt } from '../../twins/primitives'
import { BACKSLASH, QUOTE, SPACE } from '../bytes/ascii'
import { isDigit, isLetterOrDigit, isOneOf, letters, spells } from '../bytes/characters'
import { endOf, setSpan, startOf } from '../bytes/frames'
import { append } from '../bytes/output'
import { wordStart } from './extent'
import { Around, Sign } from './frames'
import { Edits } from './layout'
import { countSecret, decodeName, isSecret } from './secret-names'
import { authorityStart, escapeStart, readSign } from './signs'
import { pastBackslashes, pastEntity } from './spelling'
import { cutOut } from './splice'
import { isInJson, Kind, surround } from './surroundings'
import { originOf } from './value'

/** Takes a value whose surroundings have been opened, and returns the end of the output. */
export function redact(value: i32, splice: i32, out: i32, around: i32): i32 {
  const to = endOf(value)
  // The text's own search uses the memory after its frame for a sign too.
  const sign = around + Around.Size + Sign.Size
  const secret = sign + Sign.Size
  let from = startOf(value)
  let checked = from
  for (let at = findSecretSign(from, to); at < to; at = findSecretSign(at + 1, to)) {
    const start = isDigit(byteAt(at)) ? escapeStart(from, at) : at
    if (start === 0) continue
    const code = readSign(start, to, sign)
    let isFound = false
    if (code === letters('=')) isFound = findValue(from, start, out, around, sign, secret)
    else if (code === letters('@') && wordAt(Edits.MasksUserinfo) !== 0 && start >= checked) {
      isFound = findUserinfo(checked, start, around, sign, secret)
      checked = endOf(secret)
    }
    if (!isFound) continue
    const first = originOf(value, startOf(secret))
    out = append(
      startOf(Edits.Text),
      endOf(Edits.Text),
      cutOut(splice, first, originOf(value, endOf(secret)), out),
    )
    from = endOf(secret)
    checked = from
    if (from > at) at = from - 1
  }
  return out
}

/** Given the `sign` of a `=`, finds the value after it if its name is secret. `out` is free memory. */
// @inline
function findValue(from: i32, equals: i32, out: i32, around: i32, sign: i32, secret: i32): boolean {
  let name = wordStart(from, equals, false, secret)
  // Only a backslash can make the start of a name depend on the rest of its line.
  if (find(name, equals, BACKSLASH) < equals && isInJson(equals, around))
    name = wordStart(from, equals, true, secret)
  const end = decodeName(name, equals, out, secret)
  if (end === out || !isSecret(out, end) || !readValue(from, name, around, sign, secret)) return false
  countSecret(out, end)
  return true
}

/** A value ends at an `&` or `#` that is escaped no more often than its `=`. One that is only `=` is no secret. */
function readValue(from: i32, name: i32, around: i32, sign: i32, secret: i32): boolean {
  const start = endOf(sign)
  const depth = wordAt(sign + Sign.Depth)
  surround(startOf(sign), around)
  const to = endOf(around)
  const kind = wordAt(around + Around.Kind)
  // In `key="a b"`, the word is followed by another.
  if (kind === Kind.Word && byteAt(pastBackslashes(start, to)) === QUOTE) return false
  const isPathParameter = followsSemicolon(from, name, sign)
  let isPadding = true
  let at = start
  for (; at < to; at = endOf(sign)) {
    const code = readSign(at, to, sign)
    if (!isLetterOrDigit(code) && wordAt(sign + Sign.Depth) <= depth) {
      const isFragment = code === letters('#') && (kind !== Kind.Query || wordAt(sign + Sign.Depth) > 0)
      if (code === letters('&') || isFragment || (isPathParameter && isOneOf(code, letters(';?')))) break
    }
    if (code !== letters('=')) isPadding = false
  }
  setSpan(secret, start, at)
  return !isPadding
}

/** The semicolon that ends `&amp;` does not count. */
function followsSemicolon(from: i32, name: i32, sign: i32): boolean {
  const mark = byteAt(name - 1) === letters(';') ? name - 1 : escapeStart(from, name - 2)
  if (mark < from || readSign(mark, name, sign) !== letters(';')) return false
  return (
    !spells(mark - 3, letters('amp')) &&
    pastEntity(mark - 3, name) !== name &&
    pastEntity(mark - 4, name) !== name
  )
}

/** Given an `@`, finds the userinfo that it ends or lies in. In any case, `secret` ends where the search has. */
function findUserinfo(from: i32, atSign: i32, around: i32, sign: i32, secret: i32): boolean {
  setSpan(secret, atSign, atSign + 1)
  let start = 0
  // In a text, a URL holds no space.
  const isInKnown = atSign < endOf(around)
  for (let at = atSign - 1; at > from && start === 0 && (isInKnown || byteAt(at) > SPACE); at--)
    if (isOneOf(byteAt(at), letters(':%'))) start = authorityStart(at, atSign, sign)
  if (start === 0) return false
  const depth = wordAt(sign + Sign.Depth)
  surround(start, around)
  if (start < startOf(around)) return false

  let end = start
  /** Where a port would start. If there is none at the authority's end, a password holds the sign that seems to end it. */
  let port = 0
  let at = start
  for (; at < endOf(around); at = endOf(sign)) {
    const code = readSign(at, endOf(around), sign)
    const own = wordAt(sign + Sign.Depth)
    if (code === letters('&') && own < depth) break
    if (own > depth) continue
    if (isOneOf(code, letters('/?#')) && (end > start || at > atSign || !isPassword(start, port, at))) break
    if (code === letters('@')) end = at
    if (code === letters(':') && port === 0) port = endOf(sign)
  }
  setSpan(secret, start, end > start ? end : at > atSign ? at : atSign + 1)
  if (end > start) setWord(Edits.Userinfos, wordAt(Edits.Userinfos) + 1)
  return end > start
}

/** Whether what follows the first colon of an authority is no port. */
function isPassword(authority: i32, port: i32, to: i32): boolean {
  if (port === 0 || byteAt(authority) === letters('[')) return false
  for (let at = port; at < to && at - port < 6; at++) if (!isDigit(byteAt(at))) return true
  return to - port > 5
}
