// Encodes or decodes one value, in as many passes as the job asks for. A function that writes returns the end of its
// output, or FAILED.
import { convertInCharset, isUtf8 } from '../../twins/host'
import { encodeBytes } from '../../twins/loops'
import { areEqual, byteAt, copy, copyPlain, isPlain, setWord, wordAt } from '../../twins/primitives'
import { CR, LF, PERCENT } from '../ascii'
import { decode } from '../codec/decode'
import { escapeAt, isKept } from '../codec/escapes'
import {
  CHECKS_INPUT,
  ENCODES,
  FAILED,
  FALLS_BACK,
  FAULT_ESCAPES_NOT_UTF8,
  FAULT_SPLITS_AT_NUL,
  FAULT_SPLITS_FIELD,
  FAULT_SPLITS_LINE,
  FAULT_STRAY_PERCENT,
  FAULT_TEXT_NOT_UTF8,
  FIRST_PASS_RULE,
  IN_CHARSET,
  MIDDLE_PASS_RULE,
  PROBE_RULE,
  TEXT_RULE,
  VALUE_RULE,
} from './codes'
import { fail, flagsOf, hasTrait, ruleAt } from './job'
import { CHECKED_TO, FAULT, FAULT_AT, JOB_PASSES } from './layout'
import { pastDraft, reserve, reserveEscapes } from './output'

/** True if converting would certainly leave the value as it is. It may be false for such a value too. */
// @inline
export function staysAsItIs(from: i32, to: i32): boolean {
  return !hasTrait(ENCODES) && isPlain(from, to, flagsOf(VALUE_RULE))
}

/** Whether the result at `out` is the same text as the value. */
// @inline
export function isUnchanged(from: i32, to: i32, out: i32, written: i32): boolean {
  return written - out === to - from && areEqual(from, out, to - from)
}

// @inline
export function convert(from: i32, to: i32, out: i32): i32 {
  return hasTrait(ENCODES) ? encodeValue(from, to, out) : decodeValue(from, to, out, VALUE_RULE)
}

// @inline
export function encodeValue(from: i32, to: i32, out: i32): i32 {
  const needsCheck = hasTrait(CHECKS_INPUT) && to > wordAt(CHECKED_TO)
  if (hasTrait(IN_CHARSET) || (needsCheck && !isUtf8(from, to))) return convertText(from, to, out, VALUE_RULE)
  return encodeBytes(from, to, reserveEscapes(out, to - from), ruleAt(VALUE_RULE), flagsOf(VALUE_RULE))
}

/** Decodes a value in all its passes. `rule` is the index of the rule for the last pass. */
// @inline
export function decodeValue(from: i32, to: i32, out: i32, rule: i32): i32 {
  const plain = copyPlain(from, to, reserve(out, to - from), flagsOf(rule))
  return plain === to - from ? out + plain : decodeFromPass(from, to, out, rule, 1)
}

/** Copies a value without decoding its escapes. Raw bytes that are not UTF-8 follow the job's policy. */
export function copyText(from: i32, to: i32, out: i32): i32 {
  const plain = copyPlain(from, to, reserve(out, to - from), 0)
  return plain === to - from ? out + plain : decodeOnce(from, to, out, TEXT_RULE)
}

function decodeFromPass(from: i32, to: i32, out: i32, rule: i32, pass: i32): i32 {
  if (pass === wordAt(JOB_PASSES)) {
    const isLegacy = hasTrait(IN_CHARSET) || (hasTrait(FALLS_BACK) && !decodesToUtf8(from, to, out))
    return isLegacy ? convertText(from, to, out, rule) : decodeOnce(from, to, out, rule)
  }
  const early = pass === 1 ? FIRST_PASS_RULE : MIDDLE_PASS_RULE
  const decoded = decodeOnce(from, to, out, early)
  if (decoded === FAILED) return FAILED
  const draft = pastDraft(decoded)
  const end = decodeFromPass(out, decoded, draft, rule, pass + 1)
  if (end !== FAILED) return copy(draft, end, out)
  setWord(FAULT_AT, placeBeforePass(from, to, wordAt(FAULT_AT) - out, early))
  return FAILED
}

function decodesToUtf8(from: i32, to: i32, out: i32): boolean {
  return decode(from, to, reserve(out, to - from), ruleAt(PROBE_RULE), flagsOf(PROBE_RULE)) >= 0
}

/** Maps an offset in the output of an earlier pass back to the address in that pass's input. */
function placeBeforePass(from: i32, to: i32, offset: i32, rule: i32): i32 {
  for (; offset > 0 && from < to; offset--) {
    const byte = escapeAt(from, to, 1)
    from += byte < 0 || isKept(ruleAt(rule), flagsOf(rule), byte) ? 1 : 3
  }
  return from
}

/** Runs the last pass in two steps: it first makes the value valid UTF-8, and then converts that. */
function convertText(from: i32, to: i32, out: i32, rule: i32): i32 {
  const text = decodeOnce(from, to, out, TEXT_RULE)
  if (text === FAILED) return FAILED
  const draft = pastDraft(text)
  const end = hasTrait(IN_CHARSET | FALLS_BACK)
    ? convertInCharset(out, text, draft, rule)
    : encodeBytes(out, text, reserveEscapes(draft, text - out), ruleAt(rule), flagsOf(rule))
  if (end !== FAILED) return copy(draft, end, out)
  // Only a strict rule fails, and such a rule has copied the value unchanged, so the offsets match.
  return fail(wordAt(FAULT), from + wordAt(FAULT_AT) - out)
}

// @inline
function decodeOnce(from: i32, to: i32, out: i32, rule: i32): i32 {
  const end = decode(from, to, reserveEscapes(out, to - from), ruleAt(rule), flagsOf(rule))
  return end >= 0 ? end : failToDecode(~end, to)
}

function failToDecode(at: i32, to: i32): i32 {
  const byte = escapeAt(at, to, 1)
  if (byteAt(at) !== PERCENT) return fail(FAULT_TEXT_NOT_UTF8, at)
  if (byte < 0) return fail(FAULT_STRAY_PERCENT, at)
  if (byte >= 0x80) return fail(FAULT_ESCAPES_NOT_UTF8, at)
  if (byte === 0) return fail(FAULT_SPLITS_AT_NUL, at)
  return fail(byte === LF || byte === CR ? FAULT_SPLITS_LINE : FAULT_SPLITS_FIELD, at)
}
