// Short, sound strings are converted in a plain loop: a trip through the engine would cost more.
// Both functions return undefined for whatever they leave to it.
import { DISPLAY, KEEP_ESCAPES, KEEP_SET, PLUS } from '../../assembly/layout.ts'
import { hexPair, PERCENT, PLUS_SIGN, SPACE } from '../engine/ascii.ts'
import { Memory } from '../engine/memory.ts'
import type { Rule } from '../engine/rule.ts'

export const SHORT_TO_ENCODE = 32
export const SHORT_TO_DECODE = 48

type Convert = (text: string, rule: Rule) => string | undefined

// Each loop closes over its own scratch memory, whose address V8 can then compile in.
export const encodeShort = /* @__PURE__ */ shortEncoder()
export const decodeShort = /* @__PURE__ */ shortDecoder()

function shortEncoder(): Convert {
  const scratch = new Memory(new ArrayBuffer(SHORT_TO_ENCODE * 10))
  const { view, bytes: b } = scratch
  return (text, { expansions, flags }) => {
    let out = 0
    let changed = 0
    for (let i = 0; i < text.length; i++) {
      let code = text.charCodeAt(i)
      if (code >= 0x80) {
        if (code < 0x800) {
          view.setInt32(out, expansions[0xc0 | (code >> 6)], true)
          out += 3
        } else {
          if ((code & 0xf800) === 0xd800) return undefined
          view.setInt32(out, expansions[0xe0 | (code >> 12)], true)
          view.setInt32(out + 3, expansions[0x80 | ((code >> 6) & 0x3f)], true)
          out += 6
        }
        code = 0x80 | (code & 0x3f)
      }
      const expansion = expansions[code]
      view.setInt32(out, expansion, true)
      out = (out + (expansion >> 24)) | 0
      changed |= expansion ^ code
    }
    if (changed === 1 << 24) return text
    if (flags & KEEP_ESCAPES && text.includes('%')) return undefined
    if (out > 24) return scratch.readAscii(0, out)
    // With a fixed number of arguments, this stays within compiled code.
    // biome-ignore format: eight to a row
    return String.fromCharCode(
        b[0], b[1], b[2], b[3], b[4], b[5], b[6], b[7],
        b[8], b[9], b[10], b[11], b[12], b[13], b[14], b[15],
        b[16], b[17], b[18], b[19], b[20], b[21], b[22], b[23],
      ).slice(0, out)
  }
}

function shortDecoder(): Convert {
  const scratch = new Memory(new ArrayBuffer(SHORT_TO_DECODE * 4))
  const { units } = scratch
  return (text, { flags }) => {
    if (flags & (KEEP_SET | DISPLAY)) return undefined
    const plus = flags & PLUS ? SPACE : PLUS_SIGN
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

function escapeAt(text: string, at: number): number {
  if (at + 2 >= text.length || text.charCodeAt(at) !== PERCENT) return -1
  return hexPair(text.charCodeAt(at + 1), text.charCodeAt(at + 2))
}
