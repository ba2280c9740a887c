import { hexPair, PERCENT, PLUS_SIGN, SPACE, writeEscape, writeEscapedPoint } from '../../ascii.ts'
import { Fault } from '../../fault.ts'
import { DISPLAY, LITERAL, PLUS, REPLACE, STRICT } from '../../flags.ts'
import { isHidden, isLayout, isUnsafeRaw } from '../../hidden.ts'
import { GUARDED, MEMBER, type Rule } from '../../rule.ts'

/**
 * Decodes to UTF-16 under every policy: this is the definition that the vector kernels shortcut.
 * With `rawBytes`, each unit of input is a byte of UTF-8; without, it is text and stays as it is.
 * Returns the number of units written.
 */
export function decodeUnits(
  units: Uint16Array,
  start: number,
  to: number,
  target: number,
  rule: Rule,
  rawBytes: boolean,
): number | Fault {
  const { members, flags } = rule
  const plus = flags & PLUS ? SPACE : PLUS_SIGN
  const percent = flags & LITERAL ? -1 : PERCENT
  let from = start
  let out = target
  while (from < to) {
    let lead = units[from]
    let next = from + 1
    if (lead === percent) {
      lead = escapeAt(units, from, to)
      if (lead < 0 || members[lead] === MEMBER) {
        if (lead < 0 && rule.refusesStrays) return new Fault(from - start)
        units[out++] = PERCENT
        from = next
        continue
      }
      next = from + 3
      if (lead < 0x80) {
        if (members[lead] === GUARDED) return new Fault(from - start)
        units[out++] = lead
        from = next
        continue
      }
    } else if (lead < 0x80 || !rawBytes) {
      if (flags & DISPLAY && isUnsafeRaw(lead) && !isLayout(lead, next < to ? units[next] : -1)) {
        out = writeEscapedPoint(units, out, lead)
      } else {
        units[out++] = lead === PLUS_SIGN ? plus : lead
      }
      from = next
      continue
    }

    // https://encoding.spec.whatwg.org/#utf-8-decoder
    const trailing = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1
    let missing = trailing
    let point = lead & (0x3f >> trailing)
    if (lead >= 0xc2 && lead <= 0xf4) {
      let lowest = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80
      let highest = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf
      for (; missing > 0 && next < to; missing--) {
        const escaped = units[next] === percent
        const byte = escaped ? escapeAt(units, next, to) : rawBytes ? units[next] : -1
        if (byte < lowest || byte > highest) break
        point = (point << 6) | (byte & 0x3f)
        next += escaped ? 3 : 1
        lowest = 0x80
        highest = 0xbf
      }
    }

    if (missing > 0 && flags & STRICT) return new Fault(from - start)
    const allRaw = next - from === trailing + 1
    if (missing > 0 && flags & REPLACE) {
      units[out++] = 0xfffd
    } else if (missing > 0 || (flags & DISPLAY && (allRaw ? isUnsafeRaw(point) : isHidden(point)))) {
      for (; from < next; from++) {
        if (units[from] < 0x80) units[out++] = units[from]
        else out = writeEscape(units, out, units[from])
      }
    } else if (point > 0xffff) {
      units[out++] = 0xd7c0 + (point >> 10)
      units[out++] = 0xdc00 | (point & 0x3ff)
    } else {
      units[out++] = point
    }
    from = next
  }
  return out - target
}

function escapeAt(units: Uint16Array, at: number, to: number): number {
  return at + 2 < to ? hexPair(units[at + 1], units[at + 2]) : -1
}
