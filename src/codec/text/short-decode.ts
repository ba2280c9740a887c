// Short strings are decoded in a plain loop: a trip through the engine would cost more.

import { hexPair, PERCENT, PLUS_SIGN, SPACE } from '../../engine/ascii.ts'
import { DISPLAY, KEEP_SET, PLUS } from '../../engine/flags.ts'
import { Memory, SHORT_READ } from '../../engine/memory.ts'
import type { Rule } from '../../engine/rule.ts'

export const SHORT_TO_DECODE = 48

/** Returns undefined for what it leaves to the engine: bad input, four-byte characters and kept escapes. */
export const decodeShort = /* @__PURE__ */ shortDecoder()

/** The loop closes over its scratch memory, whose address V8 can then compile in. */
function shortDecoder(): (text: string, rule: Rule) => string | undefined {
  const scratch = new Memory(new ArrayBuffer(SHORT_TO_DECODE * 2))
  const { units, words } = scratch
  return (text, { flags }) => {
    if (flags & (KEEP_SET | DISPLAY)) return undefined
    const plus = flags & PLUS ? SPACE : PLUS_SIGN
    // A wide unit left from the last call would give this result two bytes to the character.
    for (let i = 0; i < SHORT_READ / 2; i++) words[i] = 0
    let out = 0
    for (let i = 0; i < text.length; ) {
      let code = text.charCodeAt(i)
      if (code !== PERCENT) {
        units[out++] = code === PLUS_SIGN ? plus : code
        i++
        continue
      }
      code = escapeAt(text, i)
      i += 3
      if (code < 0) return undefined
      if (code >= 0x80) {
        const second = escapeAt(text, i) ^ 0x80
        i += 3
        if (code < 0xc2 || code >= 0xf0 || second >>> 6) return undefined
        if (code < 0xe0) {
          code = ((code & 0x1f) << 6) | second
        } else {
          const third = escapeAt(text, i) ^ 0x80
          i += 3
          code = ((code & 0x0f) << 12) | (second << 6) | third
          if (third >>> 6 || code < 0x800 || (code & 0xf800) === 0xd800) return undefined
        }
      }
      units[out++] = code
    }
    return out === text.length && !(flags & PLUS) ? text : scratch.readUnits(0, out)
  }
}

/** As in source.ts, but compiled for strings alone. */
function escapeAt(text: string, at: number): number {
  if (at + 2 >= text.length || text.charCodeAt(at) !== PERCENT) return -1
  return hexPair(text.charCodeAt(at + 1), text.charCodeAt(at + 2))
}
