// Short strings are encoded in a plain loop: a trip through the engine would cost more.
import { Memory } from '../../engine/memory.ts'
import type { Rule } from '../../engine/rule.ts'

export const SHORT_TO_ENCODE = 32

/** The highest position at which `write` may start. */
export const SCRATCH_FULL = 4096

export const shortEncoder = /* @__PURE__ */ createEncoder()

/**
 * V8 treats what a closure captures as constant, so the loop reaches its memory directly. It captures `charCodeAt` too:
 * once V8 has seen strings stored in five different ways, it looks that method up anew for each character.
 */
function createEncoder() {
  const scratch = new Memory(new ArrayBuffer(SCRATCH_FULL + SHORT_TO_ENCODE * 10))
  const { view, bytes: b } = scratch
  const { charCodeAt } = String.prototype
  /** A copy of the current rule's table, so that it is a constant too. */
  const expansions = new Int32Array(256)
  let current: Rule | undefined

  /** Returns where the output ends, or -1 at a lone surrogate. It does not honour KEEP_ESCAPES. */
  function write(text: string, out: number, rule: Rule): number {
    if (rule !== current) {
      current = rule
      expansions.set(rule.expansions)
    }
    const length = text.length | 0
    for (let i = 0; i < length; i++) {
      let code = charCodeAt.call(text, i)
      if (code >= 0x80) {
        if (code < 0x800) {
          view.setInt32(out, expansions[0xc0 | (code >> 6)], true)
          out += 3
        } else if ((code & 0xf800) !== 0xd800) {
          view.setInt32(out, expansions[0xe0 | (code >> 12)], true)
          view.setInt32(out + 3, expansions[0x80 | ((code >> 6) & 0x3f)], true)
          out += 6
        } else {
          const high = code
          code = ++i < length ? charCodeAt.call(text, i) : 0
          if (!startPair(high, code, out)) return -1
          out += 9
        }
        code = 0x80 | (code & 0x3f)
      }
      const expansion = expansions[code & 0xff]
      view.setInt32(out, expansion, true)
      out = (out + (expansion >> 24)) | 0
    }
    return out
  }

  /** Writes the first three escapes of a surrogate pair, if these units are one. */
  function startPair(high: number, low: number, out: number): boolean {
    if (high >= 0xdc00 || (low & 0xfc00) !== 0xdc00) return false
    const point = ((high - 0xd7c0) << 10) | (low & 0x3ff)
    view.setInt32(out, expansions[0xf0 | (point >> 18)], true)
    view.setInt32(out + 3, expansions[0x80 | ((point >> 12) & 0x3f)], true)
    view.setInt32(out + 6, expansions[0x80 | ((point >> 6) & 0x3f)], true)
    return true
  }

  function read(length: number): string {
    if (length > 24) return scratch.readAscii(0, length)
    // With a fixed number of arguments, V8 makes the string without a call into its runtime.
    // biome-ignore format: eight to a row
    return String.fromCharCode(
      b[0], b[1], b[2], b[3], b[4], b[5], b[6], b[7],
      b[8], b[9], b[10], b[11], b[12], b[13], b[14], b[15],
      b[16], b[17], b[18], b[19], b[20], b[21], b[22], b[23],
    ).slice(0, length)
  }

  return { bytes: b, write, read }
}
