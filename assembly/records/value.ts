// One value through the codec's own loops. Each function returns the end of its output, or DECLINED.
import { decodeChecked } from '../checked'
import { encodeBytes } from '../encode'
import { PLUS } from '../flags'
import { DECLINED } from '../layout'
import { isUtf8 } from '../validate'
import { ENCODES, FORMAT_JSON, FORMAT_LOG, FORMAT_TABLE, NO_FORMULAS, VERBATIM } from './flags'
import { DRAFT_A, DRAFT_B, PASS_SIZE, PASSES, SPECIAL, UNQUOTED } from './layout'
import { doubleQuotes, escapeJson, undoubleQuotes, unescapeJson } from './quoting'
import { areEqual, BACKSLASH, byteAt, copy, findBefore, holdsAny, isPlain, put, QUOTE, SPACE } from './search'
import { BARE, ESCAPED, Job, LITERAL } from './state'

const LAST_PASS = PASSES + 2 * PASS_SIZE

/** Whether decoding would leave the value as it is. False is no promise. */
@inline export function staysAsItIs(from: i32, to: i32): bool {
  return !(Job.traits & ENCODES) && isPlain(from, to, load<i32>(LAST_PASS, 16) & PLUS ? 0x2b : 0x25)
}

@inline export function encode(from: i32, to: i32, out: i32): i32 {
  return encodeBytes(from, to, out, load<i32>(LAST_PASS, 16), v128.load(LAST_PASS))
}

/** Whether `rewrite` comes to no more than `encode`, for a value with no escapes of its format. */
@inline export function isEncodingAll(): bool {
  return (Job.traits & (ENCODES | VERBATIM | NO_FORMULAS)) == (ENCODES | VERBATIM) && !Job.checksValues
}

export function convert(from: i32, to: i32, out: i32): i32 {
  if (from == to) return out
  if (Job.traits & ENCODES) {
    if (Job.checksValues && !isUtf8(from, to)) return DECLINED
    return encode(from, to, out)
  }
  for (let pass = 1; pass < Job.passes; pass++) {
    const rule = pass == 1 ? PASSES : PASSES + PASS_SIZE
    const draft = pass & 1 ? DRAFT_A : DRAFT_B
    to = decodeChecked(from, to, draft, load<i32>(rule, 16), v128.load(rule))
    if (to == DECLINED) return DECLINED
    from = draft
  }
  return decodeChecked(from, to, out, load<i32>(LAST_PASS, 16), v128.load(LAST_PASS))
}

@inline export function holdsSpecial(from: i32, to: i32): bool {
  return !(Job.traits & VERBATIM) && holdsAny(from, to, v128.load(SPECIAL))
}

/** To UNQUOTED. */
export function unquote(from: i32, to: i32): i32 {
  return Job.format == FORMAT_JSON ? unescapeJson(from, to, UNQUOTED) : undoubleQuotes(from, to, UNQUOTED)
}

/** Whether a result's first byte could make it a formula, a comment or a bracketed field. */
@inline function startsBadly(first: i32, kind: i32): bool {
  if (Job.format == FORMAT_LOG) return kind <= LITERAL && (first == 0x23 || first == 0x5b)
  if (!(Job.traits & NO_FORMULAS)) return false
  return first <= SPACE || first == 0x3d || first == 0x2b || first == 0x2d || first == 0x40 || first == 0xef
}

/** Writes what takes the place of a field's span. A value that stays the same keeps its spelling too. */
export function rewrite(start: i32, end: i32, kind: i32, out: i32): i32 {
  const from = kind == ESCAPED ? UNQUOTED : start
  const to = kind == ESCAPED ? unquote(start, end) : end
  const written = to == DECLINED ? DECLINED : convert(from, to, out)
  if (written == DECLINED) return DECLINED
  const isDoubtful = startsBadly(byteAt(out), kind)
  const isSpecial = kind != LITERAL && holdsSpecial(out, written)
  if (!isDoubtful && !isSpecial && kind != ESCAPED) return written
  if (written - out == to - from && areEqual(from, out, to - from)) return copy(start, end, out)
  if (isDoubtful) return DECLINED
  if (!isSpecial) return written

  const draftEnd = copy(out, written, DRAFT_A)
  if (Job.format == FORMAT_JSON) return escapeJson(DRAFT_A, draftEnd, out)
  if (Job.format != FORMAT_TABLE && findBefore(DRAFT_A, draftEnd, QUOTE, BACKSLASH) < draftEnd) return DECLINED
  if (kind != BARE) return doubleQuotes(DRAFT_A, draftEnd, out)
  return put(doubleQuotes(DRAFT_A, draftEnd, put(out, QUOTE)), QUOTE)
}
