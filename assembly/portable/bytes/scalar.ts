// The complete decoder, with every policy for bad input. The vector loops are short cuts, and must give its results.
import { codeAt, copyPlain, hexPairAt, putCode } from '../../twins/primitives'
import { PERCENT, PLUS_SIGN, SPACE } from './ascii'
import { isKept, isMember, putEscape } from './escapes'
import {
  DISPLAY,
  FROM_UNITS,
  GUARD,
  KEEP_SET,
  KEEP_STRAYS,
  LITERAL,
  PLUS,
  REPLACE,
  STRICT,
  TO_UNITS,
  UTF8,
} from './flags'
import { isHidden, isLayout, isUnsafeRaw } from './hidden'
import { RULE_GUARD } from './layout'
import { putPoint, trailingBytes } from './utf8'

/** Returns the end of the output, or `~address` of a fault. */
export function decodeScalar(from: i32, to: i32, out: i32, rule: i32, flags: i32): i32 {
  return decodeWidths(from, to, out, rule, flags, flags & FROM_UNITS ? 2 : 1, flags & TO_UNITS ? 2 : 1)
}

/** The record kernels call this only on bytes, and the widths are arguments so that `asc` can fold them in there. */
export function decodeWidths(
  from: i32,
  to: i32,
  out: i32,
  rule: i32,
  flags: i32,
  width: i32,
  outWidth: i32,
): i32 {
  const escapeWidth = 3 * width
  const makesText = (flags & (UTF8 | DISPLAY | TO_UNITS)) !== 0
  const rawIsText = width === 2 || !makesText
  const percent = flags & LITERAL ? -1 : PERCENT
  const plus = flags & PLUS ? SPACE : PLUS_SIGN
  while (from < to) {
    let lead = codeAt(from, width)
    let next = from + width
    if (lead === percent) {
      lead = from + escapeWidth <= to ? hexPairAt(next, width) : -1
      if (lead < 0 || (flags & KEEP_SET && isKept(rule, flags, lead))) {
        if (lead < 0 && (flags & (STRICT | KEEP_STRAYS)) === STRICT) return ~from
        out = putCode(out, PERCENT, outWidth)
        from = next
        continue
      }
      next = from + escapeWidth
      if (lead < 0x80 || !makesText) {
        if (flags & GUARD && isMember(rule + RULE_GUARD, lead)) return ~from
        out = putCode(out, lead, outWidth)
        from = next
        continue
      }
    } else if (lead < 0x80 || rawIsText) {
      const isUnsafe = (flags & DISPLAY) !== 0 && isUnsafeRaw(lead)
      if (isUnsafe && !isLayout(lead, next < to ? codeAt(next, width) : -1))
        out = putEscapes(out, lead, outWidth)
      else out = putCode(out, lead === PLUS_SIGN ? plus : lead, outWidth)
      const plain = outWidth === 1 ? copyPlain(next, to, out, flags) : copyToUnits(next, to, out, width)
      from = next + plain * width
      out += plain * outWidth
      continue
    }

    // https://encoding.spec.whatwg.org/#utf-8-decoder
    const trailing = trailingBytes(lead)
    let missing = trailing
    let point = lead & (0x3f >> trailing)
    if (lead >= 0xc2 && lead <= 0xf4) {
      let lowest = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80
      let highest = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf
      for (; missing > 0 && next < to; missing--) {
        const code = codeAt(next, width)
        const isEscape = code === percent && next + escapeWidth <= to
        const byte = isEscape ? hexPairAt(next + width, width) : rawIsText ? -1 : code
        if (byte < lowest || byte > highest) break
        point = (point << 6) | (byte & 0x3f)
        next += isEscape ? escapeWidth : 1
        lowest = 0x80
        highest = 0xbf
      }
    }

    if (missing > 0) {
      if (flags & STRICT) return ~from
      point = flags & REPLACE ? 0xfffd : -1
    } else if (flags & DISPLAY) {
      const isRaw = next - from === trailing + 1
      if (isRaw ? isUnsafeRaw(point) : isHidden(point)) point = -1
    }
    if (point < 0) out = putAsWritten(from, next, out, width, outWidth)
    else if (outWidth === 1) out = putPoint(out, point)
    else out = point > 0xffff ? putPair(out, point) : putCode(out, point, 2)
    from = next
  }
  return out
}

/** As `copyPlain`, for a result in UTF-16. It stops at a `+` too. */
function copyToUnits(from: i32, to: i32, out: i32, width: i32): i32 {
  let count = 0
  for (; from < to; from += width, count++) {
    const code = codeAt(from, width)
    const isSign = code === PERCENT || code === PLUS_SIGN
    if (code < SPACE || code > 0x7e || isSign) break
    out = putCode(out, code, 2)
  }
  return count
}

function putPair(out: i32, point: i32): i32 {
  return putCode(putCode(out, 0xd7c0 + (point >> 10), 2), 0xdc00 | (point & 0x3ff), 2)
}

/** Copies input without decoding it. A raw byte beyond ASCII becomes an escape, so that the result is valid text. */
function putAsWritten(from: i32, to: i32, out: i32, width: i32, outWidth: i32): i32 {
  for (; from < to; from += width) {
    const code = codeAt(from, width)
    out = code < 0x80 ? putCode(out, code, outWidth) : putEscape(out, code, outWidth)
  }
  return out
}

/** Writes a UTF-16 unit as the escapes of its UTF-8 bytes. */
function putEscapes(out: i32, unit: i32, width: i32): i32 {
  // The bytes are put just past the room for three escapes.
  const bytes = out + 18
  for (let at = bytes, end = putPoint(bytes, unit); at < end; at++) out = putEscape(out, codeAt(at, 1), width)
  return out
}
