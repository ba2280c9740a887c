// Masks the values of secret parameters, and userinfo. Nothing is decoded: it looks for each `=` and `@`, however often
// escaped, and only then at what stands around it. It may be given many lines at once.
import { byteAt, find, findSecretSign, pastLast, setWord, wordAt } from '../../twins/primitives'
import { BACKSLASH, QUOTE, SPACE } from '../bytes/ascii'
import { isDigit, isLetterOrDigit, isOneOf, letters, spells } from '../bytes/characters'
import { endOf, setSpan, startOf } from '../bytes/frames'
import { append } from '../bytes/output'
import { wordStart } from './extent'
import { Around, Sign } from './frames'
import { Edits } from './layout'
import { countSecret, decodeName, secretPattern } from './secret-names'
import { authorityStart, escapeStart, readReference, readSign } from './signs'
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
  let masked = from
  for (let at = findSecretSign(from, to); at < to; at = findSecretSign(at + 1, to)) {
    const start = isDigit(byteAt(at)) ? escapeStart(from, at) : at
    if (start === 0) continue
    const code = byteAt(start) === letters('&') ? readReference(start, to, sign) : readSign(start, to, sign)
    let isFound = false
    if (code === letters('=')) isFound = findValue(from, start, out, around, sign, secret)
    else if (code === letters('@') && wordAt(Edits.MasksUserinfo) !== 0 && start >= checked) {
      isFound = findUserinfo(checked, start, around, sign, secret)
      checked = endOf(secret)
    }
    if (!isFound) continue
    if (startOf(secret) > masked) {
      const first = originOf(value, startOf(secret))
      out = cutOut(splice, first, originOf(value, endOf(secret)), out)
      out = append(startOf(Edits.Text), endOf(Edits.Text), out)
    } else if (endOf(secret) > masked) setWord(splice, originOf(value, endOf(secret)))
    if (endOf(secret) > masked) masked = endOf(secret)
    checked = masked
    // What looks like userinfo may hold the start of a value, as in `//h&to=a@b&pwd=c@d`, so the search goes on within it.
    from = startOf(secret) < start ? start : endOf(secret)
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
  const pattern = end > out ? secretPattern(out, end) : 0
  if (pattern === 0) return false
  // In `https://token:abc=@h`, what looks like a name is a password.
  const mayBeUserinfo = wordAt(Edits.MasksUserinfo) !== 0 && find(out, end, letters(':')) < end
  if (mayBeUserinfo && findUserinfo(name, equals, around, secret + Sign.Size, secret)) return true
  if (!readValue(from, name, around, sign, secret)) return false
  countSecret(pattern, out, end)
  if (wordAt(Edits.MasksUserinfo) !== 0) joinUserinfo(from, equals, around, sign, secret)
  return true
}

/** A value may lie in a password, as in `//u:a&sig=b@h`. Its mask would hide the `@`, so it takes the userinfo in. */
function joinUserinfo(from: i32, equals: i32, around: i32, sign: i32, secret: i32): void {
  const start = from > startOf(around) ? from : startOf(around)
  const pastColon = pastLast(start, equals, letters(':'))
  const mayFollowPassword =
    byteAt(equals) === letters('%') || (pastColon > start && !isOneOf(byteAt(pastColon), letters('/\\')))
  const userinfo = secret + Sign.Size
  if (!mayFollowPassword || !findUserinfo(start, equals, around, sign, userinfo)) return
  setSpan(secret, startOf(userinfo), endOf(userinfo) > endOf(secret) ? endOf(userinfo) : endOf(secret))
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
  const isField = wordAt(around + Around.IsField) !== 0
  let isPadding = true
  let at = start
  for (; at < to; at = endOf(sign)) {
    const code = readSign(at, to, sign)
    const mayEnd = !isLetterOrDigit(code) && wordAt(sign + Sign.Depth) <= depth
    if (mayEnd && (byteAt(at) !== BACKSLASH || (!isField && isInJson(at, around)))) {
      const isFragment = code === letters('#') && (kind !== Kind.Query || wordAt(sign + Sign.Depth) > 0)
      const reference = code === letters('&') ? pastReference(endOf(sign), to) : 0
      if (reference > 0) setSpan(sign, at, reference)
      else if (code === letters('&') || isFragment || (isPathParameter && isOneOf(code, letters(';?')))) break
    }
    if (code !== letters('=')) isPadding = false
  }
  setSpan(secret, start, at)
  return !isPadding
}

/** Given the end of an `&`, gives the end of a reference to some other character, such as `&#43;` for `+`, or 0. */
function pastReference(from: i32, to: i32): i32 {
  if (byteAt(from) !== letters('#') || pastEntity(from, to) > from) return 0
  let at = from + 1
  while (at < to && isLetterOrDigit(byteAt(at))) at++
  return at < to && byteAt(at) === letters(';') ? at + 1 : 0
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

/** Finds the userinfo that a sign ends or lies in. In any case, `secret` ends where the search has. */
function findUserinfo(from: i32, atSign: i32, around: i32, sign: i32, secret: i32): boolean {
  setSpan(secret, atSign, atSign + 1)
  const isInKnown = atSign < endOf(around)
  const start = authorityBefore(from, atSign, isInKnown, sign)
  if (start === 0) return false
  const depth = wordAt(sign + Sign.Depth)
  // An escaped `://` may be a part of a password.
  let outer = depth > 0 ? start : 0
  while (outer > 0 && wordAt(sign + Sign.Depth) >= depth)
    outer = authorityBefore(from, outer - 1, isInKnown, sign)
  if (outer > 0 && readUserinfo(outer, wordAt(sign + Sign.Depth), atSign, around, sign, secret)) return true
  return readUserinfo(start, depth, atSign, around, sign, secret)
}

/** The end of the last `://` before `to`, or 0. In a text, a URL holds no space, but one that is known may. */
function authorityBefore(from: i32, to: i32, isInKnown: boolean, sign: i32): i32 {
  let start = 0
  for (let at = to - 1; at > from && start === 0 && (isInKnown || byteAt(at) > SPACE); at--)
    if (isOneOf(byteAt(at), letters(':%'))) start = authorityStart(at, to, sign)
  return start
}

function readUserinfo(start: i32, depth: i32, atSign: i32, around: i32, sign: i32, secret: i32): boolean {
  surround(start, around)
  if (start < startOf(around)) return false

  let end = start
  /** Where a port would start, or -1 in an IPv6 address. If there is none at the authority's end, a password holds the sign that seems to end it. */
  let port = 0
  let at = start
  for (; at < endOf(around); at = endOf(sign)) {
    const isEscapedAt = spells(at, letters('&#')) && readReference(at, endOf(around), sign) === letters('@')
    const code = isEscapedAt ? letters('@') : readSign(at, endOf(around), sign)
    const own = wordAt(sign + Sign.Depth)
    if (code === letters('&') && own < depth) break
    if (own > depth) continue
    if (isOneOf(code, letters('/?#')) && (end > start || at > atSign || !isPassword(port, at))) break
    if (code === letters('@')) end = at
    if (code === letters('[') && at === start) port = -1
    if (code === letters(':') && port === 0) port = endOf(sign)
  }
  const isFound = end > start && end >= atSign
  setSpan(secret, start, isFound ? end : at > atSign ? at : atSign + 1)
  if (isFound) setWord(Edits.Userinfos, wordAt(Edits.Userinfos) + 1)
  return isFound
}

/** Whether what follows the first colon of an authority is no port. */
function isPassword(port: i32, to: i32): boolean {
  if (port <= 0) return false
  for (let at = port; at < to && at - port < 6; at++) if (!isDigit(byteAt(at))) return true
  return to - port > 5
}
