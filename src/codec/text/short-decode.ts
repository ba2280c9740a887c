// Short strings are decoded in a plain loop: a trip through the engine would cost more.

import { HEX_VALUES, PERCENT, PLUS_SIGN, SPACE } from '../../engine/ascii.ts'
import { DISPLAY, GUARD, KEEP_SET, PLUS } from '../../engine/flags.ts'
import { Memory, SHORT_READ } from '../../engine/memory.ts'
import { MEMBER, type Rule } from '../../engine/rule.ts'

export const SHORT_TO_DECODE = 32

/** Returns undefined for what it leaves to the engine: bad input, `display`, and a rule that guards separators. */
export const decodeShort = /* @__PURE__ */ shortDecoder()

/** The lowest code point that needs this many bytes after its first. A longer spelling is not UTF-8. */
const LOWEST = [0, 0x80, 0x800, 0x10000]

/** A closure, for the reasons that short-encode.ts gives. */
function shortDecoder(): (text: string, rule: Rule) => string | undefined {
  const scratch = new Memory(new ArrayBuffer(SHORT_TO_DECODE * 2))
  const { units } = scratch
  const { charCodeAt } = String.prototype
  const hexValues = HEX_VALUES
  /** The byte of the escape that starts here, or a negative number. */
  function escapeAt(text: string, at: number, length: number): number {
    if (at + 2 >= length || charCodeAt.call(text, at) !== PERCENT) return -1
    const high = charCodeAt.call(text, at + 1)
    const low = charCodeAt.call(text, at + 2)
    return (high | low) > 0xff ? -1 : (hexValues[high & 0xff] << 4) | hexValues[low & 0xff]
  }
  return (text, { flags, members }) => {
    if (flags & (DISPLAY | GUARD)) return undefined
    const length = text.length | 0
    const plus = flags & PLUS ? SPACE : PLUS_SIGN
    let out = 0
    for (let i = 0; i < length; ) {
      let code = charCodeAt.call(text, i)
      if (code !== PERCENT) {
        units[out++] = code === PLUS_SIGN ? plus : code
        i++
        continue
      }
      code = escapeAt(text, i, length)
      if (code < 0) return undefined
      if (flags & KEEP_SET && members[code] === MEMBER) {
        units[out++] = PERCENT
        i++
        continue
      }
      i += 3
      if (code >= 0x80) {
        if (code < 0xc2 || code > 0xf4) return undefined
        const more = code < 0xe0 ? 1 : code < 0xf0 ? 2 : 3
        code &= 0x3f >> more
        for (let left = more; left > 0; left--, i += 3) {
          const bits = escapeAt(text, i, length) ^ 0x80
          if (bits >>> 6) return undefined
          code = (code << 6) | bits
        }
        if (code < LOWEST[more] || code > 0x10ffff || code >> 11 === 0x1b) return undefined
        if (more === 3) {
          units[out++] = 0xd7c0 + (code >> 10)
          code = 0xdc00 | (code & 0x3ff)
        }
      }
      units[out++] = code
    }
    if (out === length && !(flags & PLUS)) return text
    // `readUnits` reads past the end of a short result. A stale wide character there would make V8 store the string at
    // two bytes a character.
    for (let i = out; i < (out > 16 ? SHORT_READ : 16); i++) units[i] = 0
    return scratch.readUnits(0, out)
  }
}
