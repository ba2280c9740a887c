// Short strings are decoded in a plain loop: a trip through the engine would cost more.

import { hexPair, PERCENT, PLUS_SIGN, SPACE } from '../../engine/ascii.ts'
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
  const { units, words } = scratch
  const { charCodeAt } = String.prototype
  const byteAfter = (text: string, at: number) =>
    hexPair(charCodeAt.call(text, at + 1), charCodeAt.call(text, at + 2))
  return (text, { flags, members }) => {
    if (flags & (DISPLAY | GUARD)) return undefined
    const { length } = text
    const plus = flags & PLUS ? SPACE : PLUS_SIGN
    // `readUnits` reads past the end of a short result. A stale wide character there would make V8 store the string at
    // two bytes a character.
    for (let i = 0; i < SHORT_READ / 2; i++) words[i] = 0
    let out = 0
    for (let i = 0; i < length; ) {
      let code = charCodeAt.call(text, i)
      if (code !== PERCENT) {
        units[out++] = code === PLUS_SIGN ? plus : code
        i++
        continue
      }
      code = i + 2 < length ? byteAfter(text, i) : -1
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
          if (i + 2 >= length || charCodeAt.call(text, i) !== PERCENT) return undefined
          const bits = byteAfter(text, i) ^ 0x80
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
    return out === length && !(flags & PLUS) ? text : scratch.readUnits(0, out)
  }
}
