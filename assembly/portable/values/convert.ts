// Encodes or decodes a value, in as many passes as are asked for. A function that writes returns the end of its output,
// or FAILED. A value may be converted in pieces, if it is cut where no escape or character is split.
import { convertInCharset } from '../../twins/callbacks'
import { encodeBytes } from '../../twins/loops'
import { areEqual, copy, copyPlain, isPlain, least, setWord, wordAt } from '../../twins/primitives'
import { isUtf8 } from '../../twins/validate'
import { decode } from '../bytes/decode'
import { escapeAt, isKept } from '../bytes/escapes'
import { FAILED, Fault, fail } from '../bytes/faults'
import { endOf, startOf } from '../bytes/frames'
import { Kernel, RULE_FLAGS } from '../bytes/layout'
import { pastDraft, reserve, reserveEscapes } from '../bytes/output'
import { Conversion, Mode, RULE_STRIDE, RULES, RuleId } from './layout'

// @inline
export function hasMode(mode: Mode): boolean {
  return (wordAt(Conversion.Modes) & mode) !== 0
}

// @inline
export function ruleAt(rule: RuleId): i32 {
  return RULES + rule * RULE_STRIDE
}

// @inline
export function flagsOf(rule: RuleId): i32 {
  return wordAt(ruleAt(rule) + RULE_FLAGS)
}

/** True if converting would certainly leave the value as it is. It may be false for such a value too. */
// @inline
export function staysAsItIs(from: i32, to: i32): boolean {
  return !hasMode(Mode.Encodes) && isPlain(from, to, flagsOf(RuleId.Value))
}

/** Whether the result at `out` is the same text as the value. */
// @inline
export function isUnchanged(from: i32, to: i32, out: i32, written: i32): boolean {
  return written - out === to - from && areEqual(from, out, to - from)
}

// @inline
export function convert(from: i32, to: i32, out: i32): i32 {
  return hasMode(Mode.Encodes) ? encodeValue(from, to, out) : decodeValue(from, to, out, RuleId.Value)
}

// @inline
export function encodeValue(from: i32, to: i32, out: i32): i32 {
  const needsCheck = hasMode(Mode.ChecksInput) && to > wordAt(Conversion.CheckedTo)
  if (hasMode(Mode.InCharset) || (needsCheck && !isUtf8(from, to)))
    return convertText(from, to, out, RuleId.Value)
  return encodeAsItIs(from, to, out, RuleId.Value)
}

/** Encodes bytes without asking whether they are UTF-8. */
// @inline
export function encodeAsItIs(from: i32, to: i32, out: i32, rule: RuleId): i32 {
  return encodeBytes(from, to, reserveEscapes(out, to - from), ruleAt(rule), flagsOf(rule))
}

/** Decodes a value in all its passes. `rule` is for the last pass. */
// @inline
export function decodeValue(from: i32, to: i32, out: i32, rule: RuleId): i32 {
  const plain = copyPlain(from, to, reserve(out, to - from), flagsOf(rule))
  return plain === to - from ? out + plain : decodeFromPass(from + plain, to, out + plain, rule, 1)
}

/** Copies a value without decoding its escapes. Raw bytes that are not UTF-8 follow the policy for bad input. */
export function copyText(from: i32, to: i32, out: i32): i32 {
  const plain = copyPlain(from, to, reserve(out, to - from), 0)
  return plain === to - from ? out + plain : decodeOnce(from, to, out, RuleId.Text)
}

function decodeFromPass(from: i32, to: i32, out: i32, rule: RuleId, pass: i32): i32 {
  if (pass === wordAt(Conversion.Passes)) {
    if (pass > 1) rule += RuleId.LastPass
    const isLegacy = hasMode(Mode.InCharset) || (hasMode(Mode.FallsBack) && !decodesToUtf8(from, to, out))
    return isLegacy ? convertText(from, to, out, rule) : decodeOnce(from, to, out, rule)
  }
  const early = pass === 1 ? RuleId.FirstPass : RuleId.MiddlePass
  const decoded = decodeOnce(from, to, out, early)
  if (decoded === FAILED) return FAILED
  const draft = pastDraft(decoded)
  const end = decodeFromPass(out, decoded, draft, rule, pass + 1)
  if (end !== FAILED) return copy(draft, end, out)
  setWord(Kernel.FaultAt, placeBeforePass(from, to, wordAt(Kernel.FaultAt) - out, early))
  return FAILED
}

function decodesToUtf8(from: i32, to: i32, out: i32): boolean {
  return decode(from, to, reserve(out, to - from), ruleAt(RuleId.Probe), flagsOf(RuleId.Probe)) >= 0
}

/** Maps an offset in the output of an earlier pass back to the address in that pass's input. */
function placeBeforePass(from: i32, to: i32, offset: i32, rule: RuleId): i32 {
  for (; offset > 0 && from < to; offset--) {
    const byte = escapeAt(from, to, 1)
    from += byte < 0 || isKept(ruleAt(rule), flagsOf(rule), byte) ? 1 : 3
  }
  return from
}

/** Runs the last pass in two steps: it first makes the value valid UTF-8, and then converts that. */
function convertText(from: i32, to: i32, out: i32, rule: RuleId): i32 {
  const text = decodeOnce(from, to, out, RuleId.Text)
  if (text === FAILED) return FAILED
  const draft = pastDraft(text)
  const end = hasMode(Mode.InCharset | Mode.FallsBack)
    ? convertInCharset(out, text, draft, rule)
    : encodeAsItIs(out, text, draft, rule)
  // Only a strict rule fails, and such a rule has copied the value unchanged, so the offsets match.
  return end === FAILED ? fail(Fault.InCallback, from + wordAt(Kernel.FaultAt) - out) : copy(draft, end, out)
}

// @inline
function decodeOnce(from: i32, to: i32, out: i32, rule: RuleId): i32 {
  const end = decode(from, to, reserveEscapes(out, to - from), ruleAt(rule), flagsOf(rule))
  return end >= 0 ? end : failToDecode(~end, to)
}

function failToDecode(at: i32, to: i32): i32 {
  setWord(Kernel.FaultDetail, wordAt(at) & (escapeAt(at, to, 1) < 0 ? 0xff : 0xffffff))
  return fail(Fault.Undecodable, at)
}

/** Converts a part of a value. A `+` is a space only in the span `query`, which covers it all if decoding can fail. */
export function convertNearQuery(from: i32, to: i32, query: i32, out: i32): i32 {
  if (hasMode(Mode.Encodes)) return encodeValue(from, to, out)
  for (let stop = from; from < to; from = stop) {
    const isInQuery = from >= startOf(query) && from < endOf(query)
    stop = from >= endOf(query) ? to : least(isInQuery ? endOf(query) : startOf(query), to)
    out = decodeValue(from, stop, out, isInQuery ? RuleId.Value : RuleId.NoPlus)
  }
  return out
}
